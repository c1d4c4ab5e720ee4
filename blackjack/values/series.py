"""A tournament that is held every week."""

from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo


@dataclass(slots=True)
class Series:
    id: int
    guild_id: int
    channel_id: int
    opener_id: int  # an account's
    locale: str
    may_attach: bool
    rounds: int
    prize: int
    timezone: str
    local_start: str  # by the zone's clocks, so that a week later is the same time of day
    unplayed: int = 0
    opens_at: float = 0.0

    @property
    def start(self) -> datetime:
        """The start of the next tournament whose sign-up is yet to open."""
        return datetime.fromisoformat(self.local_start).replace(tzinfo=ZoneInfo(self.timezone))
