"""The time by Discord's clock, for what must not rest on this machine's alone."""

import time
from typing import Self

from blackjack.store import Connection
from blackjack.store.queries import facts

_FACT = "Discord's time"


class DiscordClock:
    """Counts on from the last time that Discord gave, so it is behind the truth if anything."""

    def __init__(self, known: float) -> None:
        self.set(known)

    @classmethod
    def as_stored(cls, db: Connection) -> Self:
        return cls(_stored(db))

    def __call__(self) -> float:
        return self._known + time.monotonic() - self._known_since

    def set(self, known: float) -> None:
        self._known, self._known_since = known, time.monotonic()


def store(db: Connection, discord_time: float) -> None:
    """Keep Discord's time for the next start, which may see no interaction for long."""
    facts.put(db, _FACT, repr(max(discord_time, _stored(db))))


def _stored(db: Connection) -> float:
    return float(facts.get(db, _FACT) or 0)
