"""When a streak of days goes on. `/daily` and `/challenge` share the rule."""

from blackjack.house.chips.bank import HOUR

STREAK_SECONDS = 48 * HOUR  # so that the hour of the day, and the time zone, do not matter


def lapses_at(last_at: float | None, now: float) -> float | None:
    """When a streak that last grew at `last_at` ends. None if it has ended."""
    if last_at is None or now >= last_at + STREAK_SECONDS:
        return None
    return last_at + STREAK_SECONDS
