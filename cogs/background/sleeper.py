"""The timer's sleep."""

from collections.abc import Callable, Coroutine
from typing import Any

from discord.ext import tasks


class Sleeper:
    """Calls a function once, after a delay. It sleeps through discord.py, as a simulator needs."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        self._loop: tasks.Loop[Callable[[], Coroutine[Any, Any, None]]] | None = None

    def set(self, seconds: float) -> None:
        async def tick() -> None:
            if loop.current_loop:  # a loop's first turn comes at once
                loop.stop()
                self._loop = None
                self._wake()

        self.cancel()
        self._loop = loop = tasks.loop(seconds=seconds)(tick)
        loop.start()

    def cancel(self) -> None:
        if self._loop:
            self._loop.cancel()
            self._loop = None
