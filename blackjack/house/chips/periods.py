"""The weeks and months of the leaderboards, in UTC. A week starts on Monday."""

from datetime import UTC, datetime, timedelta
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from blackjack.house.chips.bank import DAY

LONGEST_SECONDS = 31 * DAY


class Span(NamedTuple):
    key: str  # as it is stored, such as "week 2026-12-21"
    starts_at: float
    ends_at: float


class Period(StrEnum):
    """The choices of `/leaderboard period:`."""

    ALL = "all"
    WEEK = "week"
    MONTH = "month"

    def span(self, at: float) -> Span:
        """The week or month that holds that time."""
        return _span(self, int(at // DAY))


def running(now: float) -> dict[str, float]:
    """When this week and this month end, by their keys."""
    return {span.key: span.ends_at for span in (Period.WEEK.span(now), Period.MONTH.span(now))}


@lru_cache(maxsize=8)
def _span(period: Period, day: int) -> Span:
    midnight = datetime.fromtimestamp(day * DAY, UTC)
    if period is Period.WEEK:
        start = midnight - timedelta(days=midnight.weekday())
        end = start + timedelta(weeks=1)
    else:
        start = midnight.replace(day=1)
        end = (start + timedelta(seconds=LONGEST_SECONDS)).replace(day=1)
    return Span(f"{period} {start.date()}", start.timestamp(), end.timestamp())
