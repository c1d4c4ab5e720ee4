"""What a game is waiting for, and how much time is left. These are stored."""

from enum import StrEnum

from msgspec import Struct


class Awaited(StrEnum):
    ACTIVITY = "activity"  # anything at all, or the game closes
    BETS = "bets"  # the countdown, once somebody is ready
    INSURANCE = "insurance"
    MOVE = "move"


class Wait(Struct, frozen=True):
    """One wait. A game whose wait differs from its clock's gets a new clock."""

    awaited: Awaited
    round_number: int
    decision: int = 0


class Clock(Struct):
    wait: Wait | None = None
    deadline: float = 0.0
    remind_at: float | None = None
    reminded: bool = False
    downtime: float = 0.0
