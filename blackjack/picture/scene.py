"""What a picture is to show. Every word in it is given here, so the drawing knows no language."""

from typing import NamedTuple

from blackjack.engine.view import HandView


class LabelledHand(NamedTuple):
    hand: HandView
    badge: str = ""  # its total and result
    stake: str = ""
    note: str = ""  # under the stake, such as what became of insurance


class Place(NamedTuple):
    name: str
    hands: tuple[LabelledHand, ...] = ()
    caption: str = ""
    sign: int = 0  # colours the caption as a gain or a loss
    on_turn: bool = False
    is_open: bool = False
    undrawable_name: str = "?"  # stands in for a name that the font lacks


class Scene(NamedTuple):
    motto: str
    places: tuple[Place, ...]
    dealer: LabelledHand | None = None

    def words(self) -> set[str]:
        """All its text but the names, which have a way back of their own."""
        words = {self.motto, self.dealer.badge if self.dealer else ""}
        for place in self.places:
            words.update((place.caption, place.undrawable_name))
            for hand in place.hands:
                words.update((hand.badge, hand.stake, hand.note))
        return words


class Step(NamedTuple):
    """One finalist's place on a podium."""

    place: int  # from 1; those who tie share one
    name: str
    caption: str
    undrawable_name: str = "?"


class Podium(NamedTuple):
    motto: str
    steps: tuple[Step, ...]  # best first

    def words(self) -> set[str]:
        return {self.motto}.union(*((step.caption, step.undrawable_name) for step in self.steps))
