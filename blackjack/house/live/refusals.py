"""Why a button on any game's message can never work again."""

from dataclasses import dataclass

from blackjack.house.refusal import Refusal


class GameOver(Refusal):
    """The game no longer exists, so no button on the pressed message can work again."""


@dataclass
class RolledBack(Refusal):
    """The button is from the game's future, so the database has been put back to an older state."""

    game_id: int


@dataclass
class PostingTooOften(Refusal):
    again_at: float


class MessageIsBlocked(Refusal):
    """The server's AutoMod will not have the game's message, and it cannot go private."""
