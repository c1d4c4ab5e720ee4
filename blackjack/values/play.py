"""A line of a member's history."""

from typing import NamedTuple

from blackjack.engine.record import Record


class Play(NamedTuple):
    """One member's part in one finished round."""

    round_id: int
    seat: int
    account_id: int
    guild_id: int
    ended_at: float
    mode: str
    wallet: str
    record: Record
    is_simulated: bool = False
    chose_at: int | None = None  # the decision on show as its first move was chosen, if earlier
    is_private: bool = False
