"""A decision as the coach is shown it, and the coach's answer."""

from collections.abc import Iterable
from typing import NamedTuple

from blackjack.engine.cards import ACE, DECK, TEN, TWENTY_ONE, Card, hard_total
from blackjack.engine.round import Mode, Move
from blackjack.engine.rules import Rules
from blackjack.engine.view import View

POINTS = range(1, 11)
COMPLETES_BLACKJACK = {ACE: TEN, TEN: ACE}
NEAR_TIE = 0.01  # of the stake

# How many cards there are of each worth, aces first and tens last.
Counts = tuple[int, ...]


def count_points(points: Iterable[int]) -> Counts:
    counts = [0] * len(POINTS)
    for worth in points:
        counts[worth - 1] += 1
    return tuple(counts)


def with_card(counts: Counts, points: int, copies: int = 1) -> Counts:
    return (*counts[: points - 1], counts[points - 1] + copies, *counts[points:])


def sum_points(counts: Counts) -> int:
    return sum(points * count for points, count in zip(POINTS, counts, strict=True))


ONE_DECK = count_points(card.points for card in DECK)


def unseen_counts(decks: int, seen: Iterable[Card]) -> Counts:
    gone = count_points(card.points for card in seen)
    return tuple(each * decks - out for each, out in zip(ONE_DECK, gone, strict=True))


class Position(NamedTuple):
    mode: Mode
    rules: Rules | None
    hand: Counts
    total: int
    upcard: int  # its points, or 0 where the dealer shows none
    unseen: Counts  # the hole card is among them
    moves: tuple[Move, ...]
    hands_at_seat: int = 1


class Advice(NamedTuple):
    values: dict[Move, float]  # the expected gain of each move, per opening stake
    bust_chance: float  # on the next card
    exact: bool = True
    dealer_bust_chance: float = 0.0  # if the hand stays
    by_the_chart: Move | None = None  # what `/strategy` says, where that was asked for

    @property
    def best(self) -> Move:
        return max(self.values, key=self.values.__getitem__)

    @property
    def runner_up(self) -> Move:
        """The second best move, or the only one."""
        return sorted(self.values, key=self.values.__getitem__, reverse=True)[:2][-1]

    def loss(self, move: Move) -> float:
        """What `move` gives away beside the best one."""
        loss = self.values[self.best] - self.values[move]
        return loss if loss > 1e-12 else 0.0

    def mistake(self, move: Move) -> float:
        """`loss`, but zero for a near tie or for following the chart."""
        loss = self.loss(move)
        return 0.0 if loss < NEAR_TIE or move is self.by_the_chart else loss


def position_of(
    view: View, seat: int, mode: Mode, rules: Rules | None, moves: tuple[Move, ...]
) -> Position:
    """A seat's decision, built from a `View` alone so that no hidden card can reach the coach."""
    hand = view.active_hand(seat)
    return Position(
        mode,
        rules,
        count_points(card.points for card in hand.cards),
        hand.total,
        view.dealer.cards[0].points if view.dealer and view.dealer.cards else 0,
        unseen_counts(rules.decks if rules else 1, view.visible_cards()),
        moves,
        len(view.seats[seat].hands),
    )


def blackjack_chance(position: Position) -> float:
    """The chance that an unseen card makes a blackjack with the dealer's."""
    needed = COMPLETES_BLACKJACK.get(position.upcard)
    return position.unseen[needed - 1] / sum(position.unseen) if needed else 0.0


def blackjack_to_come(position: Position) -> float:
    """The chance that the dealer will yet make a blackjack. With a hole card, that is past."""
    return 0.0 if position.rules is None or position.rules.hole_card else blackjack_chance(position)


def table_bust_chance(view: View, seat: int) -> float:
    room = TWENTY_ONE - hard_total(view.active_hand(seat).cards)
    unseen = unseen_counts(1, view.visible_cards())
    return sum(unseen[room:]) / sum(unseen)
