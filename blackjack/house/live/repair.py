"""Recording what Discord made of a game's posts, so that the next try can do better."""

from typing import NamedTuple

from blackjack.house.live import storage
from blackjack.house.live.message import LiveMessage, Post
from blackjack.house.live.snapshot import Snapshot
from blackjack.house.transaction import Transaction
from blackjack.store.queries import games
from blackjack.values.due import Shown


class Destination(NamedTuple):
    """A game's newest state, and its posts. Their tokens are why those are not in the snapshot."""

    game: Snapshot
    posts: list[Post]

    @property
    def live(self) -> Post:
        return self.posts[-1]


class Posted(NamedTuple):
    """Discord has told the id of a post."""

    key: int
    message_id: int
    is_the_answer: bool = True  # or else it was sent through the channel
    is_private: bool = False


def note_posted(tx: Transaction, message: LiveMessage, posted: Posted) -> None:
    is_forced_private = posted.is_private and not message.is_private
    if is_forced_private and not message.become_private():
        message.forget(posted.key)  # the others go on at the post that they have
    else:
        message.identify(posted.key, posted.message_id, posted.is_the_answer)
    storage.save(tx, message, visible=is_forced_private, answering=True)


def is_behind(tx: Transaction, game_id: int, shown: Shown | None) -> bool:
    """Whether a redraw is pending. `shown` is a confirmation that is not yet written down."""
    row = games.get(tx.db, tx.guild_id, game_id)
    if row is None or row.redraw_at is None:
        return False
    if shown is None or shown.redraw_at is not None:
        return True
    return (shown.version, shown.message_id) != (row.version, row.message_id)


def could_not_show(tx: Transaction, tried: Destination, *, gone: bool) -> None:
    """Fall back on an older post. With none, pause the game until a member presses or asks."""
    message = _load(tx, tried.game.game_id)
    if message is None or (message.version, message.posts) != (tried.game.version, tried.posts):
        return  # a press has come since, with a token that was not tried
    if gone or len(tried.posts) > 1 or tried.live.id is None:
        message.forget(tried.live.key)
        message.reachable = message.reachable and not message.posts[-1].is_worn_out
    else:
        message.reachable = False
    message.clock.lose_message(tx.now, message.version + 1)
    storage.save(tx, message, answering=True)


def replace_post(tx: Transaction, tried: Destination) -> None:
    """Have a new post sent, as Discord takes no more edits of the live one."""
    message = _load(tx, tried.game.game_id)
    if message and message.id is not None and message.id == tried.live.id:
        message.posts[-1].is_worn_out = True
        message.move_down()
        storage.save(tx, message, answering=True)


def forget_post(tx: Transaction, game_id: int, key: int) -> None:
    """Drop one of several posts, which has been retired or was never sent."""
    message = _load(tx, game_id)
    if message and len(message.posts) > 1:
        message.forget(key)
        storage.save(tx, message, visible=False)


def retry_later(tx: Transaction, game_id: int, seconds: float) -> None:
    tx.news.changed_games.add(game_id)
    games.change(tx.db, game_id, redraw_at=tx.now + seconds)


def note_failed_edit(tx: Transaction, game_id: int, retry_in: float) -> None:
    """Stop the clock until the message has been shown again, as members' presses may fail too."""
    if message := _load(tx, game_id):
        message.clock.lose_message(tx.now, message.version + 1)
        storage.save(tx, message)
    retry_later(tx, game_id, retry_in)


def _load(tx: Transaction, game_id: int) -> LiveMessage | None:
    return storage.if_readable(storage.load, tx, game_id)
