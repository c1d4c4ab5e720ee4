"""A member's account in one server. Chips are in tenths."""

from dataclasses import dataclass

DECISIONS_TO_RANK = 100
FULL_ACCURACY = 10_000


@dataclass(slots=True)
class Account:
    id: int
    guild_id: int
    user_id: int | None
    name: str
    balance: int
    in_play: int
    net: int
    peak: int
    wins: int
    streak: int
    daily_at: float | None
    rescue_at: float | None
    held: int
    used_at: float
    is_ranked: bool
    is_banned: bool
    break_until: float | None
    resets: int
    trophies: int
    decisions: int
    best_decisions: int
    accuracy: int | None
    has_played: bool  # a round that counts
    is_open: bool  # or else the row only names somebody
    played_on: int | None
