"""Why chips were not moved. Amounts are in tenths of a chip."""

from dataclasses import dataclass

from msgspec import Struct

from blackjack.house.refusal import Refusal


# Games store these three under their class names, so never rename one.
class BelowMinimum(Struct, frozen=True, tag=True):
    min_bet: int
    balance: int


class OutsideLimits(Struct, frozen=True, tag=True):
    bet: int
    min_bet: int
    max_bet: int


class AboveBalance(Struct, frozen=True, tag=True):
    bet: int
    balance: int


BetProblem = BelowMinimum | OutsideLimits | AboveBalance


@dataclass
class BetRefused(Refusal):
    problem: BetProblem


@dataclass
class BetTooLong(Refusal):
    most_characters: int


class BetNegative(Refusal): ...


class BetNotANumber(Refusal): ...


class BetHasStrayComma(Refusal): ...


class BetHasAmbiguousDot(Refusal): ...


class BetNotWhole(Refusal): ...


class ShareOutOfRange(Refusal): ...


@dataclass
class NoGiftYet(Refusal):
    next_daily_at: float | None  # None where the server gives no daily chips
    next_rescue_at: float | None  # None for a member who is not broke


@dataclass
class AmountOutOfRange(Refusal):
    most: int


@dataclass
class TakingTooMuch(Refusal):
    balance: int


class BotsHoldNoChips(Refusal): ...
