"""One process for each shard, on PostgreSQL. A SQLite file has a lock of its own."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from uuid import uuid4

from blackjack.errors import DatabaseInUseError, DatabaseUnavailableError
from blackjack.house.transaction import House
from blackjack.store import leases
from blackjack.store.leases import LEASE_LOCK, LEASE_SECONDS, WAIT_SECONDS
from blackjack.values.shards import Shards

log = logging.getLogger(__name__)

RENEW_SECONDS = LEASE_SECONDS / 4
RELEASE_SECONDS = 2  # the lease runs out anyway, so a stop does not wait longer


class Lease:
    def __init__(self, house: House, shards: Shards | None) -> None:
        """`shards` is None for a process that serves them all."""
        self._worker = house.worker
        self._process = uuid4().hex
        self._shards = shards

    async def take(self) -> None:
        for waited in range(WAIT_SECONDS):
            try:
                if await self._hold():
                    return
            except DatabaseUnavailableError:  # a process that has stalled may hold the lock
                if waited == WAIT_SECONDS - 1:
                    raise
            if not waited:
                log.info(
                    "Waiting up to %d s for another process to give up these shards", WAIT_SECONDS
                )
            await asyncio.sleep(1)
        raise DatabaseInUseError(
            "Another bot process is serving these shards. Stop that one, or change SHARD_IDS."
        )

    async def keep(self) -> None:
        """Renew the lease until it is lost, which takes a stall longer than the lease."""
        while True:
            await asyncio.sleep(RENEW_SECONDS)
            with suppress(DatabaseUnavailableError):  # then nothing else is being served either
                if not await self._hold():
                    raise DatabaseInUseError("Another bot process has taken over these shards.")

    async def give_up(self) -> None:
        with suppress(DatabaseUnavailableError):
            release = partial(leases.release, process=self._process)
            await self._worker.run(LEASE_LOCK, release, RELEASE_SECONDS)

    async def _hold(self) -> bool:
        hold = partial(leases.hold, process=self._process, shards=self._shards)
        return await self._worker.run(LEASE_LOCK, hold, LEASE_SECONDS / 2)


async def wait_for_login_turn(house: House, lane: int) -> bool:
    """Wait until a shard may log in, after other processes' shards. False if that is unknown."""
    book = partial(leases.book_login, lane=lane)
    try:
        while (seconds := await house.worker.run(LEASE_LOCK, book)) is None:  # noqa: ASYNC110
            await asyncio.sleep(leases.LOGIN_SECONDS)
    except DatabaseUnavailableError:
        return False
    await asyncio.sleep(seconds)
    return True
