"""After a restore, no game goes on: members may since have seen its seeds."""

import time
from datetime import UTC, datetime

from blackjack.house.operating.upgrade import upgrade
from blackjack.house.tables.voiding import void_game
from blackjack.house.transaction import Transaction
from blackjack.store import Connection, moves, restores
from blackjack.store.database import Database, wait_for_lock
from blackjack.store.leases import while_no_bot_runs
from blackjack.store.queries import books


def put_back_in_use(database: Database) -> int:
    """Make an older copy, or a moved database, fit to serve. Return how many games that ended."""
    with while_no_bot_runs(database) as db:
        moves.clear(db)
        restores.mark(db)
    upgrade(database)
    return end_games_if_restored(database)


def contents(db: Connection) -> str:
    """Describe the data, so that an operator can tell an old or empty copy from the right one."""
    members, last_round_at = books.extent(db)
    last = datetime.fromtimestamp(last_round_at, UTC) if last_round_at else None
    return f"{members:,} accounts, last round {f'{last:%Y-%m-%d %H:%M} UTC' if last else 'never'}"


def end_games_if_restored(database: Database) -> int:
    """End a restored database's games, return their stakes, and count them.

    Their messages are left alone, as those show what came later.
    """
    with database.connect() as db:
        wait_for_lock(db, restores.RESTORE_LOCK)  # as every process does, before it serves
        stale = restores.stale_games(db)
        for guild_id, game_id in stale:
            void_game(Transaction(db, guild_id, time.time()), game_id)
        restores.clear(db)
        restores.note_origin(db)
        db.commit()
    return len(stale)
