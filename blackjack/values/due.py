"""What the timer and the database tell each other."""

from typing import NamedTuple


class DueGame(NamedTuple):
    guild_id: int
    channel_id: int
    game_id: int
    at: float


class Shown(NamedTuple):
    """Discord has confirmed that this message shows this version of its game."""

    version: int
    message_id: int
    at: float
    redraw_at: float | None = None  # if the game's messages still need attention
