"""After a restore, no game goes on: members may since have seen its seeds."""

import logging
import time

from blackjack.house.games.voiding import void_game
from blackjack.house.transaction import Transaction
from blackjack.store import games, restores
from blackjack.store.database import Database, wait_for_lock

log = logging.getLogger(__name__)


def end_games_if_restored(database: Database) -> None:
    """Stakes in play are returned. Messages are left alone, as they show what came later."""
    with database.connect() as db:
        wait_for_lock(db, restores.RESTORE_LOCK)  # as every process does, before it serves
        if restores.is_restored(db):
            stale = games.everywhere(db)
            for guild_id, game_id in stale:
                void_game(Transaction(db, guild_id, time.time()), game_id)
            restores.clear(db)
            log.warning("This database was restored, so its games are ended: %d", len(stale))
        restores.note_origin(db)
        db.commit()
