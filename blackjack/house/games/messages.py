"""What a game knows of its message, as Discord reports it."""

from blackjack.house.games import persistence
from blackjack.house.games.clock import Wait
from blackjack.house.games.snapshot import Snapshot, take_snapshot
from blackjack.house.transaction import Transaction
from blackjack.store import games

RETRY_SECONDS = 15


def current(tx: Transaction, game_id: int) -> Snapshot | None:
    game = persistence.load_if_readable(tx, game_id)
    return take_snapshot(tx, game) if game else None


def posted(tx: Transaction, shown: Snapshot, message_id: int) -> int | None:
    """Record a game's new message. Returns the message that is to be retired, if any."""
    row = games.get(tx.db, tx.guild_id, shown.game_id)
    if row is None:
        return message_id
    if row.message_id is not None and row.message_id >= message_id:
        # A press on it, or a later `/blackjack`, was quicker than this.
        return message_id if row.message_id > message_id else shown.message_id
    is_behind = row.version != shown.version or row.status == games.Status.CLOSED
    redraw_at = tx.now if is_behind else None
    games.change(tx.db, row.id, message_id=message_id, reachable=True, redraw_at=redraw_at)
    tx.changed_games.add(row.id)
    old_id: int | None = row.message_id
    return old_id


def out_of_reach(tx: Transaction, shown: Snapshot, *, gone: bool) -> None:
    """Stop editing until a member next presses or asks. The game itself goes on."""
    row = games.get(tx.db, tx.guild_id, shown.game_id)
    if row is None or row.message_id != shown.message_id:
        return
    if row.status == games.Status.CLOSED:
        games.remove(tx.db, row.id)
    else:
        message_id = None if gone else row.message_id
        games.change(tx.db, row.id, message_id=message_id, reachable=False, redraw_at=None)


def retry_later(tx: Transaction, game_id: int) -> None:
    tx.changed_games.add(game_id)
    games.change(tx.db, game_id, redraw_at=tx.now + RETRY_SECONDS)


def reminder_sent(tx: Transaction, game_id: int, turn: Wait, reminder_id: int) -> int | None:
    """Record a reminder. Returns one that is to be deleted: this one, if its turn has ended."""
    game = persistence.load(tx, game_id)
    if game is None or game.clock.wait != turn:
        return reminder_id
    games.change(tx.db, game_id, reminder_id=reminder_id)
    return game.message.reminder_id


def reminder_deleted(tx: Transaction, game_id: int, reminder_id: int) -> None:
    row = games.get(tx.db, tx.guild_id, game_id)
    if row and row.reminder_id == reminder_id:
        games.change(tx.db, game_id, reminder_id=None)
