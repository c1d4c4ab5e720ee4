"""Keeping one game's edits in order, since requests to Discord can overtake each other."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from blackjack.store.due import Shown

WAIT_SECONDS = 0.8  # with the database's own limit, still inside Discord's three seconds


@dataclass
class Lane:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    users: int = 0
    overtaken: bool = False
    shown: Shown | None = None  # by the last edit, if that went through


class Lanes:
    """A press waits briefly for the edit before it. If that is stuck, the press goes ahead."""

    def __init__(self, on_empty: Callable[[int, int, Lane], None]) -> None:
        self._lanes: dict[int, Lane] = {}
        self._on_empty = on_empty

    def __contains__(self, game_id: int) -> bool:
        return game_id in self._lanes

    @asynccontextmanager
    async def enter(self, guild_id: int, game_id: int) -> AsyncIterator[Lane]:
        lane = self._lanes.setdefault(game_id, Lane())
        lane.users += 1
        has_lock = False
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(WAIT_SECONDS if lane.users > 1 else None):
                    has_lock = await lane.lock.acquire()
            lane.overtaken |= not has_lock
            yield lane
        finally:
            if has_lock:
                lane.lock.release()
            lane.users -= 1
            if not lane.users:
                del self._lanes[game_id]
                self._on_empty(guild_id, game_id, lane)
