"""Opening the database for a bot."""

import logging
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from blackjack.house.discord_clock import DiscordClock
from blackjack.house.operating.restoring import end_games_if_restored
from blackjack.house.operating.upgrade import upgrade
from blackjack.house.transaction import House
from blackjack.store import moves
from blackjack.store.database import Database
from blackjack.store.migrate import stored_revision
from blackjack.store.worker import Worker

log = logging.getLogger(__name__)


@contextmanager
def open_house(database_url: str, clock: Callable[[], float]) -> Iterator[House]:
    """Claim the database, bring it up to date, and serve it until the block ends."""
    with Database(database_url) as database:
        database.claim()
        is_new = stored_revision(database) is None
        if not is_new:
            with database.reading() as db:
                moves.refuse_if_moved(db)
        upgrade(database)
        if ended := end_games_if_restored(database):
            log.warning("This database was restored, so its games are ended: %d", ended)
        with database.reading() as db:
            discord_clock = DiscordClock.as_stored(db)
        with closing(Worker(database)) as worker:
            yield House(worker, clock, discord_clock, is_new=is_new)
