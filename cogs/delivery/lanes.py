"""Keeping one game's edits in order, since requests to Discord can overtake each other."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from blackjack.house.games.snapshot import Snapshot


@dataclass
class Lane:
    """Whoever holds the lock may edit the game's message, and only with the newest state."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    shown: tuple[int, int] | None = None  # the version and the message of the last good edit
    users: int = 0  # who hold the lock, wait for it, or may yet ask for it
    _newest: Snapshot | None = None

    def newest(self, known: Snapshot) -> Snapshot:
        """`known`, unless a later state has come through the lane."""
        if self._newest is None or self._newest.version <= known.version:
            self._newest = known
        return self._newest


class Lanes:
    """A game has a lane only while something is being done about it."""

    def __init__(self) -> None:
        self._lanes: dict[int, Lane] = {}

    @contextmanager
    def enter(self, game_id: int) -> Iterator[Lane]:
        lane = self._lanes.setdefault(game_id, Lane())
        lane.users += 1
        try:
            yield lane
        finally:
            lane.users -= 1
            if not lane.users:
                del self._lanes[game_id]
