"""Why chips were not moved. Amounts are in tenths of a chip."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from msgspec import Struct

from blackjack.house.refusal import Refusal


# A table's events store these under their class names.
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


class Lapsed(Struct, frozen=True, tag=True):
    """The deal was held up for so long that the member may have gone."""


class Withdrawn(Struct, frozen=True, tag=True):
    """Its member has taken a break since, which is nobody else's business."""


BetProblem = BelowMinimum | OutsideLimits | AboveBalance | Lapsed | Withdrawn


class Refill(Enum):
    """How a member who is short of the minimum bet can get more."""

    NONE = auto()
    NOW = auto()
    LATER = auto()


@dataclass
class BetRefused(Refusal):
    problem: BetProblem
    refill: Refill = Refill.NONE
    refill_at: float = 0.0


@dataclass
class BetTooLong(Refusal):
    most_characters: int


class BetNegative(Refusal): ...


class BetNotANumber(Refusal): ...


class BetHasAmbiguousLetter(Refusal): ...


class BetHasStrayComma(Refusal): ...


class BetHasAmbiguousDot(Refusal): ...


class BetNotWhole(Refusal): ...


class ShareOutOfRange(Refusal): ...


@dataclass
class NoGiftYet(Refusal):
    next_daily_at: float
    streak_lapses_at: float | None  # None for a member without a streak
    rescue: int  # 0 for a member who is not broke
    rescue_at: float


class NoDailyChips(Refusal): ...


@dataclass
class AmountOutOfRange(Refusal):
    most: int


@dataclass
class TakingTooMuch(Refusal):
    balance: int


class BotsHoldNoChips(Refusal): ...


class Banned(Refusal): ...


@dataclass
class OnABreak(Refusal):
    until: float


RoleProblem = Literal[
    "gone",
    "everyone",
    "managed",
    "powerful",
    "bot lacks permission",
    "above the bot",
    "admin lacks permission",
    "above the admin",
]


@dataclass
class RoleCannotBeOffered(Refusal):
    problem: RoleProblem


class RoleCannotBeBought(Refusal): ...


class NotOnOffer(Refusal): ...


@dataclass
class TooManyRewards(Refusal):
    most: int


class OfferHasChanged(Refusal): ...


class PurchaseUnderWay(Refusal): ...


class HasTheRole(Refusal): ...


@dataclass
class RewardTooDear(Refusal):
    price: int
    balance: int
