"""Mentions of the members whom a game is waiting for.

A reminder is for a slow turn, and is deleted when the wait ends. A summons tells of a start. It
stays, and is tried again until Discord has taken it or refused it.
"""

from typing import NamedTuple

from blackjack.house.live import storage
from blackjack.house.live.clock import Wait
from blackjack.house.live.message import Token
from blackjack.house.live.snapshot import Snapshot
from blackjack.house.transaction import Transaction
from blackjack.store.queries import games


class Reminder(NamedTuple):
    game: Snapshot
    member_ids: list[int]
    wait: Wait | None


class Summons(NamedTuple):
    game: Snapshot
    member_ids: list[int]
    wait: Wait | None
    tokens: tuple[Token, ...]  # for a channel that the bot may not post in


def note_summoned(tx: Transaction, summons: Summons) -> None:
    message = storage.load(tx, summons.game.game_id)
    if message and message.clock.wait == summons.wait:
        message.clock.reminded = True
        storage.save(tx, message, visible=False)


def note_sent(tx: Transaction, reminder: Reminder, reminder_id: int) -> int | None:
    """Record a reminder's id. Return the id of one to delete: this one, if its wait has ended."""
    message = storage.load(tx, reminder.game.game_id)
    if message is None or message.clock.wait != reminder.wait:
        return reminder_id
    games.change(tx.db, message.game_id, reminder_id=reminder_id)
    return message.reminder_id


def note_deleted(tx: Transaction, game_id: int, reminder_id: int) -> None:
    row = games.get(tx.db, tx.guild_id, game_id)
    if row and row.reminder_id == reminder_id:
        games.change(tx.db, game_id, reminder_id=None)
