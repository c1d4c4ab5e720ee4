"""The parts that outlive a connection to Discord: the database and the coach."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, ExitStack, closing
from dataclasses import dataclass, field
from typing import Any, TypeVar

import discord

from blackjack.errors import DatabaseUnavailableError
from blackjack.house.operating.starting import open_house
from blackjack.house.transaction import House
from blackjack.odds.coach import Coach

from .metrics import Metrics

log = logging.getLogger(__name__)

T = TypeVar("T")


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

    async def cancel_tasks(self) -> None:
        while self.tasks:  # one may start another as it ends
            for task in self.tasks:
                task.cancel()
            await asyncio.wait(self.tasks)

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


async def open_services(stack: AsyncExitStack, database_url: str) -> Services:
    """Open the database and the coach. Closing the stack stops every task, thread and process."""
    resources = ExitStack()
    stack.push_async_callback(_off_the_loop, resources.close)
    house = await _off_the_loop(lambda: resources.enter_context(open_house(database_url, now)))
    services = Services(house, resources.enter_context(closing(Coach())))
    stack.push_async_callback(services.cancel_tasks)
    return services


async def _off_the_loop(work: Callable[[], T]) -> T:
    """Run slow work, such as a migration, to its end on a thread that does not outlive it."""
    with ThreadPoolExecutor(1) as thread:
        return await asyncio.get_running_loop().run_in_executor(thread, work)
