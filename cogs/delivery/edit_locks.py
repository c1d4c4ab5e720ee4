"""Keeping one game's edits in order, since requests to Discord can overtake each other."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from blackjack.house.live.snapshot import Snapshot


@dataclass
class EditLock:
    """The right to edit one game's message. Whoever holds `mutex` must send the newest state."""

    mutex: asyncio.Lock = field(default_factory=asyncio.Lock)
    shown: tuple[int, int] | None = None  # the version and the message of the last good edit
    users: int = 0  # who hold the lock, wait for it, or may yet ask for it
    _newest: Snapshot | None = None

    def newest(self, known: Snapshot) -> Snapshot:
        """Note a state, and return the newest that this lock's users have seen."""
        if self._newest is None or self._newest.version <= known.version:
            self._newest = known
        return self._newest


class EditLocks:
    """The games' edit locks. Each is kept only while it is in use."""

    def __init__(self) -> None:
        self._locks: dict[int, EditLock] = {}

    @contextmanager
    def enter(self, game_id: int) -> Iterator[EditLock]:
        edit_lock = self._locks.setdefault(game_id, EditLock())
        edit_lock.users += 1
        try:
            yield edit_lock
        finally:
            edit_lock.users -= 1
            if not edit_lock.users:
                del self._locks[game_id]
