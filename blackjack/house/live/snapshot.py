"""What delivery needs to know of any game's state."""

from typing import Any

from msgspec import Struct

from blackjack.house.live.message import LiveMessage
from blackjack.house.options import Options
from blackjack.house.transaction import Transaction


class Snapshot(Struct, frozen=True, kw_only=True):
    """A game as its message shows it. It holds no hidden card, seed or token."""

    game_id: int
    guild_id: int
    channel_id: int
    version: int
    message_id: int | None  # of the live post, if it is known
    has_older_posts: bool
    has_channel: bool
    is_private: bool
    was_made_private: bool
    locale: str
    with_picture: bool
    deadline: float
    allowed_seconds: float  # for the whole of the wait that ends then
    spent_reminder_id: int | None
    seconds_between_edits: float = 0


def snapshot_fields(tx: Transaction, message: LiveMessage, options: Options) -> dict[str, Any]:
    """The fields of `Snapshot`, for a game's own subclass of it."""
    return {
        "game_id": message.game_id,
        "guild_id": tx.guild_id,
        "channel_id": message.channel_id,
        "version": message.version,
        "message_id": message.id,
        "has_older_posts": len(message.posts) > 1,
        "has_channel": message.has_channel,
        "is_private": message.is_private,
        "was_made_private": message.was_made_private,
        "locale": message.locale if message.is_private else options.language or message.locale,
        "with_picture": message.may_attach and options.pictures,
        "deadline": message.clock.deadline_to_show(tx.now),
        "allowed_seconds": message.clock.allowance.seconds if message.clock.allowance else 0,
        "spent_reminder_id": None if message.clock.reminded else message.reminder_id,
    }
