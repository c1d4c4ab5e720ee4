"""The time by Discord's clock, for what must not rest on this machine's alone."""

import time


class DiscordClock:
    """Counts on from the last time that Discord gave, so it is behind the truth if anything."""

    def __init__(self, known: float) -> None:
        self.set(known)

    def __call__(self) -> float:
        return self._known + time.monotonic() - self._known_since

    def set(self, known: float) -> None:
        self._known, self._known_since = known, time.monotonic()
