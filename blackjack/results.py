"""What a bot that loads the extension is told of each round. Amounts are in chips."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal


@dataclass(frozen=True)
class PlayerResult:
    """One member's part in a round."""

    member_id: int
    outcome: Literal["win", "draw", "loss"]
    staked: Decimal  # of the server's chips, so nothing in solo, at a `table` or in a tournament
    net: Decimal  # the change in their balance


@dataclass(frozen=True)
class RoundResult:
    """The argument of `on_blackjack_result`."""

    round_id: int
    guild_id: int | None  # None in a DM, or where only a member has installed the app
    channel_id: int
    mode: str
    is_private: bool
    players: tuple[PlayerResult, ...]  # none if the round was simulated, or practice
