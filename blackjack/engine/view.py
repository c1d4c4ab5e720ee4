"""What anyone at the table may see. Text, pictures and hints are made from this alone."""

from enum import StrEnum
from typing import NamedTuple

from blackjack.engine.cards import Card

INSURANCE_PAYS = 2


class Outcome(StrEnum):
    """How a hand ended."""

    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    TIE = "tie"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"

    @property
    def sign(self) -> int:
        """1 for a win, 0 for a draw and -1 for a loss."""
        if self in (Outcome.BLACKJACK, Outcome.WIN):
            return 1
        return 0 if self in (Outcome.PUSH, Outcome.TIE) else -1


class HandView(NamedTuple):
    cards: tuple[Card, ...]
    total: int
    soft: bool = False
    face_down: int = 0
    fixed_values: tuple[int, ...] = ()  # solo only: what each card counted
    stake: int = 0
    active: bool = False
    stayed: bool = False
    has_newest_card: bool = False
    outcome: Outcome | None = None
    is_blackjack: bool = False  # from the deal on, while `outcome` may still be open, or a push


class SeatView(NamedTuple):
    hands: tuple[HandView, ...]
    insurance: int = 0


class Turn(NamedTuple):
    """One decision at a `table`: a hit and its card, or a stay and None."""

    seat: int
    card: Card | None
    total: int


class View(NamedTuple):
    seats: tuple[SeatView, ...]
    dealer: HandView | None
    waiting: tuple[int, ...]
    insuring: bool = False
    turns: tuple[Turn, ...] = ()

    def visible_cards(self) -> list[Card]:
        cards = [card for seat in self.seats for hand in seat.hands for card in hand.cards]
        return [*cards, *self.dealer.cards] if self.dealer else cards

    def insurance_gain(self, seat: int) -> int | None:
        """What a seat's insurance has won or lost. None if it has none, or that is still open."""
        insurance = self.seats[seat].insurance
        dealer = self.dealer
        if not (insurance and dealer) or self.insuring or len(dealer.cards) + dealer.face_down < 2:
            return None
        has_won = dealer.outcome is Outcome.BLACKJACK
        return insurance * INSURANCE_PAYS if has_won else -insurance

    def active_hand(self, seat: int) -> HandView:
        """The hand that a seat decides on: the one on turn, or before its turn its only one."""
        hands = self.seats[seat].hands
        return next((hand for hand in hands if hand.active), hands[0])
