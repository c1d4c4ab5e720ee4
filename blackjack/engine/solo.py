"""Solo: one player against the dealer, with aces fixed when dealt."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from blackjack.engine.cards import TWENTY_ONE, Card, best_total
from blackjack.engine.round import DEALER_STAYS_AT, Move, Result, Round, showdown
from blackjack.engine.view import HandView, Outcome, SeatView, View


class _Hand:
    def __init__(self) -> None:
        self.cards: list[Card] = []
        self.values: list[int] = []
        self.total = 0

    def add(self, card: Card) -> None:
        self.cards.append(card)
        self.values.append(card.value(self.total))
        self.total += self.values[-1]

    def view(self, *, newest: bool, outcome: Outcome | None, active: bool = False) -> HandView:
        return HandView(
            tuple(self.cards),
            self.total,
            fixed_values=tuple(self.values),
            has_newest_card=newest,
            outcome=outcome,
            active=active,
        )


class Solo(Round):
    def __init__(self, cards: Iterator[Card]) -> None:
        self._cards = cards
        self.drawn = []
        self.player = _Hand()
        self.dealer = _Hand()
        self.outcome: Outcome | None = None
        self._apply(0, Move.HIT)

    @property
    def waiting(self) -> tuple[int, ...]:
        return () if self.outcome else (0,)

    def results(self) -> list[Result]:
        return [Result(self.outcome.sign)] if self.outcome else []

    def view(self) -> View:
        dealer_drew = bool(self.dealer.cards)
        dealer_outcome = Outcome.BUST if self.dealer.total > TWENTY_ONE else None
        hand = self.player.view(
            newest=not dealer_drew, outcome=self.outcome, active=self.outcome is None
        )
        dealer = self.dealer.view(newest=dealer_drew, outcome=dealer_outcome)
        return View((SeatView((hand,)),), dealer, self.waiting)

    def _apply(self, seat: int, move: Move) -> None:
        if move is Move.HIT:
            self._draw(self.player)
            self.outcome = outcome_at_once(self.player.total)
            return
        while self.dealer.total < DEALER_STAYS_AT:
            self._draw(self.dealer)
        self.outcome = showdown(self.player.total, self.dealer.total)

    def _draw(self, hand: _Hand) -> None:
        self.drawn.append(next(self._cards))
        hand.add(self.drawn[-1])


def outcome_at_once(total: int) -> Outcome | None:
    """The result of reaching `total`, if it ends the game before the dealer draws."""
    if total < TWENTY_ONE:
        return None
    return Outcome.WIN if total == TWENTY_ONE else Outcome.BUST


class Ending(Enum):
    BUST = auto()
    TWENTY_ONE = auto()
    DEALER_BUST = auto()
    SHOWDOWN = auto()


class Verdict(NamedTuple):
    ending: Ending
    sign: int
    total: int
    dealer_total: int
    fixed_ace_decided: bool = False  # the bust hand would have stood if its ace could drop to 1


def verdict(view: View) -> Verdict:
    """How a finished game ended."""
    hand, dealer = view.seats[0].hands[0], view.dealer
    if hand.outcome is None or dealer is None:
        raise ValueError("that is not a finished solo game")
    scores = (hand.outcome.sign, hand.total, dealer.total)
    for ending, bust in ((Ending.BUST, hand), (Ending.DEALER_BUST, dealer)):
        if bust.outcome is Outcome.BUST:
            return Verdict(ending, *scores, best_total(bust.cards) <= TWENTY_ONE)
    return Verdict(Ending.SHOWDOWN if dealer.cards else Ending.TWENTY_ONE, *scores)
