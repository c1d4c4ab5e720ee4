"""What a table's message announces. Nothing that changes a seat, bet, hand or role is silent."""

from enum import StrEnum

from msgspec import Struct

from blackjack.house.chips import bank
from blackjack.house.chips.refusals import BetProblem
from blackjack.house.tables.players import ERASED_ID, Player
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import accounts

MAX_EVENTS = 8


class EventKind(StrEnum):
    """What happened. The values are stored, and a mode may have kinds of its own."""

    LEFT = "left"
    LEFT_A_HAND = "left a hand"
    MOVED_AWAY = "moved away"
    MOVED_HERE = "moved here"
    REMOVED = "removed"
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
    CHIPS_RESET = "chips reset"


class Event(Struct, frozen=True, omit_defaults=True):
    """Something that happened. `store/queries/tables.py` searches for its `who` and `by`."""

    what: str
    at: float
    who: int = 0
    by: int = 0
    amount: int = 0
    problem: BetProblem | None = None


def reference_to(tx: Transaction, member: Member | None) -> int:
    """The number by which an event names somebody: zero for nobody, and below zero for a bot.

    A member is named by their account, so deleting their data only has the table redrawn.
    """
    if member is None:
        return 0
    return member.id if member.id <= ERASED_ID else bank.identity_of(tx, member).id


def players_named(tx: Transaction, events: list[Event]) -> dict[int, Player]:
    """Whoever these events refer to, by their reference."""
    references = {reference for event in events for reference in (event.who, event.by)}
    named = {bot_id: Player(bot_id) for bot_id in references if bot_id < 0}
    if account_ids := [reference for reference in references if reference > 0]:
        for account in accounts.by_ids(tx.db, account_ids):
            named[account.id] = Player(account.user_id or ERASED_ID, account.name)
    return named
