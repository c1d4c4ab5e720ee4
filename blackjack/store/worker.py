"""Transactions on worker threads, with an outcome in bounded time whatever the database does."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import Connection, exc

from blackjack.errors import DatabaseUnavailableError, OutcomeUnknownError
from blackjack.store.database import TIMEOUT_SECONDS, Database

T = TypeVar("T")

MAX_QUEUED = 256
COMMIT_GRACE_SECONDS = 5


class Worker:
    def __init__(self, database: Database) -> None:
        self.queued = 0
        self.database = database
        self._threads = ThreadPoolExecutor(database.writers, thread_name_prefix="database")
        self._turns = WeakValueDictionary[int | str, asyncio.Lock]()
        self._reader = ThreadPoolExecutor(1, thread_name_prefix="reader")

    async def run(
        self,
        turn: int | str,
        work: Callable[[Connection], T],
        seconds_allowed: float = TIMEOUT_SECONDS,
        when_done: Callable[[bool], None] = lambda _: None,
    ) -> T:
        """Commit `work` within `seconds_allowed`, or see to it that it never is committed.

        Those with one `turn` run one at a time: a number among all processes, a name in this one.
        `when_done` is told whether it was, once the thread has finished, even if that is later.
        """
        if self.queued >= MAX_QUEUED:
            raise DatabaseUnavailableError(f"{MAX_QUEUED} transactions are already waiting")
        # Whoever takes this first decides: the thread to commit, or this task to give up.
        decision = threading.Lock()
        key = turn if isinstance(turn, int) else None
        future = self._start(turn, partial(self._transact, key, work, decision))
        self.queued += 1
        future.add_done_callback(partial(self._finished, when_done))
        await asyncio.wait([future], timeout=seconds_allowed)
        if not future.done():
            if decision.acquire(blocking=False):
                raise DatabaseUnavailableError(f"no answer within {seconds_allowed} s")
            await asyncio.wait([future], timeout=COMMIT_GRACE_SECONDS)
            if not future.done():
                raise OutcomeUnknownError("a commit is taking too long")
        return future.result()

    async def read(self, work: Callable[[Connection], T]) -> T:
        """A long read, on a thread of its own so that no move waits for it."""

        def read() -> T:
            with self.database.reading() as connection:
                return work(connection)

        return await asyncio.get_running_loop().run_in_executor(self._reader, read)

    async def empty_log(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._threads, self.database.empty_log)

    def close(self) -> None:
        self._reader.shutdown(cancel_futures=True)
        self._threads.shutdown(cancel_futures=True)

    def _start(self, turn: int | str, transact: Callable[[], T]) -> asyncio.Future[T]:
        """Queue a transaction. A turn uses one thread at a time, so none holds them all."""
        on_a_thread = partial(asyncio.get_running_loop().run_in_executor, self._threads, transact)
        if self.database.writers == 1:
            return on_a_thread()

        async def in_turn() -> T:
            async with self._turns.setdefault(turn, asyncio.Lock()):
                return await on_a_thread()

        return asyncio.create_task(in_turn())

    def _transact(
        self, key: int | None, work: Callable[[Connection], T], decision: threading.Lock
    ) -> T:
        if decision.locked():
            raise DatabaseUnavailableError("given up while it was queued")
        with self.database.transaction(key) as connection:
            result = work(connection)
            if not decision.acquire(blocking=False):
                raise DatabaseUnavailableError("given up while it ran")
            try:
                connection.commit()
            except exc.DBAPIError as error:
                if error.connection_invalidated:
                    raise OutcomeUnknownError("the connection broke during a commit") from error
                raise
            return result

    def _finished(self, when_done: Callable[[bool], None], future: asyncio.Future[T]) -> None:
        self.queued -= 1
        when_done(not future.cancelled() and future.exception() is None)
