"""The parts that outlive a connection to Discord: the database and the coach."""

import asyncio
import logging
from collections.abc import Coroutine, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from typing import Any

import discord

from blackjack.errors import DatabaseUnavailableError
from blackjack.house.operating.starting import open_house
from blackjack.house.transaction import House
from blackjack.odds.coach import Coach
from cogs.metrics import Metrics

log = logging.getLogger(__name__)


@dataclass
class Services:
    house: House
    coach: Coach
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
def open_services(database_url: str) -> Iterator[Services]:
    with open_house(database_url, now) as house, closing(Coach()) as coach:
        yield Services(house, coach)
