"""The one mention of a member whom a game is waiting for. It is deleted when the wait ends."""

from typing import NamedTuple

from blackjack.house.live import storage
from blackjack.house.live.clock import Wait
from blackjack.house.live.snapshot import Snapshot
from blackjack.house.transaction import Transaction
from blackjack.store.queries import games


class Reminder(NamedTuple):
    game: Snapshot
    member_ids: list[int]
    wait: Wait | None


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
