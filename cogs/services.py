"""The parts that outlive a connection to Discord: the database and the coach."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from typing import Any

import discord

from blackjack.house.privacy.retention import stored_discord_time
from blackjack.house.restoring import end_games_if_restored
from blackjack.house.transaction import House
from blackjack.house.upgrade import upgrade
from blackjack.odds.coach import Coach
from blackjack.store import moves
from blackjack.store.database import Database
from blackjack.store.errors import DatabaseUnavailableError
from blackjack.store.migrate import stored_revision
from blackjack.store.worker import Worker
from cogs.discord_clock import DiscordClock
from cogs.metrics import Metrics

log = logging.getLogger(__name__)


@dataclass
class Services:
    house: House
    coach: Coach
    discord_clock: DiscordClock
    metrics: Metrics = field(default_factory=Metrics)
    tasks: set[asyncio.Task[None]] = field(default_factory=set)

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run `work` in the background, and log its failure."""
        task = asyncio.create_task(work, name=getattr(work, "__qualname__", None))
        self.tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[None]) -> None:
        self.tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, DatabaseUnavailableError):
            log.warning("%s: the database is unavailable: %s", task.get_name(), error)
        elif error:
            log.error("%s failed", task.get_name(), exc_info=error)


def now() -> float:
    # Through discord.py, so that the simulator's clock moves it.
    return discord.utils.utcnow().timestamp()


@contextmanager
def open_services(
    database_url: str, prepare: Callable[[Database], None] = upgrade
) -> Iterator[Services]:
    with Database(database_url) as database:
        database.claim()
        if stored_revision(database):
            with database.reading() as db:
                moves.refuse_if_moved(db)
        prepare(database)
        if ended := end_games_if_restored(database):
            log.warning("This database was restored, so its games are ended: %d", ended)
        with database.reading() as db:
            discord_clock = DiscordClock(stored_discord_time(db))
        with (
            closing(Worker(database)) as worker,
            closing(Coach()) as coach,
        ):
            yield Services(House(worker, now, discord_clock), coach, discord_clock)
