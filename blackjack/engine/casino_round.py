"""A casino round for programs, in whole chips and plain words."""

import hashlib
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from blackjack.engine.cards import Card
from blackjack.engine.casino import Casino
from blackjack.engine.chips import TENTHS, in_chips
from blackjack.engine.round import Move
from blackjack.engine.rules import Rules, checked_rules
from blackjack.engine.shuffle import SEED_BYTES, new_seed, shuffled


class SeatResult(NamedTuple):
    """How one seat did, in chips."""

    staked: Decimal  # with doubles, splits and insurance
    returned: Decimal
    net: Decimal
    outcomes: tuple[str, ...]  # one for each hand


class CasinoRound:
    """One round, from a fresh shoe. `bets` is one seat's whole chips, or those of up to four.

    The same seed, rules, bets and moves always give the same round.
    """

    def __init__(
        self, bets: int | Sequence[int], *, rules: Rules = Rules(), seed: int | bytes | None = None
    ) -> None:
        each_bet = list(bets) if isinstance(bets, list | tuple) else [bets]
        stakes = [_in_tenths(bet) for bet in each_bet]
        self._game = Casino(shuffled(_as_bytes(seed), checked_rules(rules).decks), rules, stakes)

    @property
    def is_over(self) -> bool:
        return not self._game.waiting

    @property
    def seat(self) -> int | None:
        """The seat that is to move, counted from 0. None once the round is over."""
        return next(iter(self._game.waiting), None)

    @property
    def hand(self) -> tuple[Card, ...]:
        """The cards of the hand that is to move. Empty once the round is over."""
        return () if self.seat is None else self._game.view().active_hand(self.seat).cards

    @property
    def hands(self) -> list[list[tuple[Card, ...]]]:
        """Each seat's hands."""
        return [[hand.cards for hand in seat.hands] for seat in self._game.view().seats]

    @property
    def dealer(self) -> tuple[Card, ...]:
        """The dealer's cards that are face up."""
        dealer = self._game.view().dealer
        return dealer.cards if dealer else ()

    def legal_moves(self) -> list[str]:
        return [] if self.seat is None else [m.value for m in self._game.legal_moves(self.seat)]

    def play(self, move: str) -> None:
        """Make one of `legal_moves` for the seat that is to move."""
        if self.seat is None:
            raise ValueError(f"{move!r} cannot be played: the round is over")
        if move not in self.legal_moves():
            raise ValueError(f"{move!r} cannot be played now: use one of {self.legal_moves()}")
        self._game.play(self.seat, Move(move))

    def results(self) -> list[SeatResult]:
        """One result for each seat. Raises `ValueError` until the round is over."""
        if not self.is_over:
            raise ValueError(f"the round is not over: seat {self.seat} is to move")
        return [
            SeatResult(
                in_chips(result.staked),
                in_chips(result.returned),
                in_chips(result.returned - result.staked),
                tuple(str(hand.outcome) for hand in seat.hands),
            )
            for result, seat in zip(self._game.results(), self._game.view().seats, strict=True)
        ]


def _in_tenths(bet: object) -> int:
    if type(bet) is not int or bet < 1:
        raise ValueError(f"a bet must be an int, in whole chips from 1, not {bet!r}")
    return bet * TENTHS


def _as_bytes(seed: object) -> bytes:
    if seed is None:
        return new_seed()
    if type(seed) is int:
        return hashlib.sha256(str(seed).encode()).digest()
    if isinstance(seed, bytes) and len(seed) == SEED_BYTES:
        return seed
    raise ValueError(f"a seed must be a whole number or {SEED_BYTES} bytes, not {seed!r}")
