"""The one interface through which all three games are played, a decision at a time."""

from abc import ABC, abstractmethod
from enum import StrEnum
from typing import ClassVar, NamedTuple

from blackjack.engine.cards import TWENTY_ONE, Card
from blackjack.engine.view import Outcome, View

MAX_SEATS = 4
DEALER_STAYS_AT = 17


class Mode(StrEnum):
    SOLO = "solo"
    TABLE = "table"
    CASINO = "casino"


class Move(StrEnum):
    """What a seat can do on its turn."""

    HIT = "hit"
    STAY = "stay"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insurance"
    DECLINE = "no-insurance"


HIT_OR_STAY = (Move.HIT, Move.STAY)
INSURANCE_MOVES = (Move.INSURE, Move.DECLINE)


class IllegalMoveError(ValueError):
    pass


class Result(NamedTuple):
    """How one seat did. Amounts are in tenths of a chip."""

    sign: int
    staked: int = 0
    returned: int = 0


class Round(ABC):
    """One round, from the deal to the result."""

    drawn: list[Card]  # every card so far, in order, hidden ones included
    has_early_moves: ClassVar[bool] = False  # a seat may choose before those ahead of it have

    @property
    @abstractmethod
    def waiting(self) -> tuple[int, ...]:
        """The seats that owe a decision; none once the round is over."""

    @abstractmethod
    def view(self) -> View:
        """What may be seen now."""

    @abstractmethod
    def results(self) -> list[Result]:
        """One result a seat, once the round is over."""

    @abstractmethod
    def _apply(self, seat: int, move: Move) -> None:
        """Carry out a move that is known to be legal."""

    def legal_moves(self, seat: int) -> tuple[Move, ...]:
        return HIT_OR_STAY if seat in self.waiting else ()

    def early_moves(self, seat: int) -> tuple[Move, ...]:
        """The moves that will be legal when its first turn comes, for a seat that awaits that."""
        return ()

    def idle_move(self, seat: int) -> Move:
        """What is played for a seat that does not answer."""
        return Move.STAY

    def cost(self, seat: int, move: Move) -> int:
        """The further stake that a legal or an early move needs."""
        return 0

    def play(self, seat: int, move: Move) -> None:
        if move not in self.legal_moves(seat):
            raise IllegalMoveError(f"seat {seat} cannot play {move} now")
        self._apply(seat, move)


def check_seat_count(count: int) -> None:
    if not 1 <= count <= MAX_SEATS:
        raise ValueError(f"a table seats 1 to {MAX_SEATS} players, not {count}")


def showdown(total: int, dealer_total: int) -> Outcome:
    """A hand that stayed, against the dealer's finished hand."""
    if dealer_total > TWENTY_ONE or total > dealer_total:
        return Outcome.WIN
    return Outcome.PUSH if total == dealer_total else Outcome.LOSE
