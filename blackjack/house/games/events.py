"""What a game's message announces. Nothing that changes a seat, bet, hand or role is silent."""

from enum import StrEnum

from msgspec import Struct

from blackjack.house.chips.refusals import BetProblem

FRESH_SECONDS = 60
MAX_EVENTS = 8


class Happening(StrEnum):
    """The values are stored: never change one."""

    LEFT = "left"
    LEFT_A_HAND = "left a hand"
    MOVED_AWAY = "moved away"
    MOVED_HERE = "moved here"
    REMOVED = "removed"
    TO_BE_REMOVED = "to be removed"
    BOT_GAVE_WAY = "bot gave way"
    NEW_HOST = "new host"
    LOCKED = "locked"
    UNLOCKED = "unlocked"
    CLOSING = "closing"
    CLOSED = "closed"
    CLOSED_WHEN_IDLE = "closed when idle"
    TIMED_OUT = "timed out"
    INSURANCE_TIMED_OUT = "insurance timed out"
    ONE_TURN_FROM_LOSING_SEAT = "one turn from losing seat"
    MISSED_TOO_MANY_TURNS = "missed too many turns"
    NOT_DEALT_IN = "not dealt in"
    ONE_DEAL_FROM_LOSING_SEAT = "one deal from losing seat"
    SAT_OUT_TOO_OFTEN = "sat out too often"
    BET_KEPT = "bet kept"
    PLAYED_FOR_FROM_NOW = "played for from now"
    WITHDREW = "withdrew"
    STAGE_IS_OVER = "stage is over"
    CHIPS_RESET = "chips reset"


class Event(Struct, frozen=True, omit_defaults=True):
    """Members are named by their accounts' ids, so deleting their data only has these redrawn.

    `store/games.py` finds them by the names `who` and `by`.
    A bot is named by its seat's id, which is below zero, and nobody in particular by zero.
    """

    what: Happening
    at: float
    who: int = 0
    by: int = 0
    amount: int = 0
    problem: BetProblem | None = None
