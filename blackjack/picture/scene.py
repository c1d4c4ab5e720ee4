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


class Figure(NamedTuple):
    value: str
    caption: str


class Plot(NamedTuple):
    """Lines over the same x, from 0 to 1. Their heights are in any one unit."""

    xs: tuple[float, ...]
    actual: tuple[float, ...]
    expected: tuple[float, ...]
    band: tuple[tuple[float, float], ...]
    top_label: str  # the figures at the plot's edges
    bottom_label: str
    reach: tuple[float, float]  # the heights of its bottom and top
    legend: tuple[str, str, str]  # for the actual line, the expected one and the band


class StatsCard(NamedTuple):
    name: str
    undrawable_name: str
    headline: str
    sign: int  # colours the headline as a gain or a loss
    figures: tuple[Figure, ...]
    plot: Plot | None = None

    def words(self) -> set[str]:
        words = {self.undrawable_name, self.headline}.union(*self.figures)
        if self.plot:
            words.update((self.plot.top_label, self.plot.bottom_label, *self.plot.legend))
        return words
