"""The record of what a server's admins have done."""

import json
from enum import StrEnum
from typing import Any, NamedTuple

from blackjack.house.chips import bank
from blackjack.house.refusal import NoSuchPage
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import moderation
from blackjack.values.account import Account

PAGE_SIZE = 8


class AdminAction(StrEnum):
    """What an admin did. The values are stored."""

    SET = "set"
    GRANT = "grant"
    TAKE = "take"
    RESET = "reset"
    BAN = "ban"
    UNBAN = "unban"
    SET_BALANCE = "set balance"
    IMPORT = "import"
    OFFER = "offer"  # a role
    WITHDRAW_OFFER = "withdraw offer"
    PRIZE = "prize"
    CANCEL = "cancel"  # a tournament
    START_SERIES = "start series"
    END_SERIES = "end series"
    # What befell a series. Its actor is whoever started it.
    SERIES_UNPLAYED = "series unplayed"
    SERIES_OUT_OF_REACH = "series out of reach"
    NIGHT_MISSED = "night missed"
    NIGHT_DISPLACED = "night displaced"


class Entry(NamedTuple):
    at: float
    action: AdminAction
    actor: str  # a name is empty once its member has deleted their data
    subject: str
    details: dict[str, Any]  # the changed settings, or an `amount` in tenths and the like


class LogPage(NamedTuple):
    page: int
    entries: list[Entry]
    has_more: bool


def note(
    tx: Transaction,
    actor: Member,
    action: AdminAction,
    subject: Account | None = None,
    **details: object,
) -> None:
    note_for_account(tx, bank.identity_of(tx, actor).id, action, subject, **details)


def note_for_account(
    tx: Transaction,
    actor_id: int,
    action: AdminAction,
    subject: Account | None = None,
    **details: object,
) -> None:
    moderation.add_to_log(
        tx.db,
        guild_id=tx.guild_id,
        at=tx.now,
        deed=action,
        actor_id=actor_id,
        subject_id=subject and subject.id,
        details=json.dumps(details),
    )


def read(tx: Transaction, page: int) -> LogPage:
    """One page of the log, counted from 1."""
    rows = moderation.log_page(tx.db, tx.guild_id, (page - 1) * PAGE_SIZE, PAGE_SIZE + 1)
    if not rows and page > 1:
        raise NoSuchPage(page)
    entries = [
        Entry(row.at, AdminAction(row.deed), row.actor, row.subject or "", json.loads(row.details))
        for row in rows[:PAGE_SIZE]
    ]
    return LogPage(page, entries, len(rows) > PAGE_SIZE)
