"""Where a game is to be shown, and what Discord made of that."""

from typing import NamedTuple

from blackjack.house.games import persistence
from blackjack.house.games.clock import LEAST_AFTER_A_STOP, Wait
from blackjack.house.games.posts import Post
from blackjack.house.games.snapshot import Snapshot, take_snapshot
from blackjack.house.transaction import Transaction
from blackjack.store.queries import games
from blackjack.values.due import Shown


class Destination(NamedTuple):
    """A game's newest state, and its messages. Their tokens are why this is not a `Snapshot`."""

    game: Snapshot
    posts: list[Post]

    @property
    def live(self) -> Post:
        return self.posts[-1]


class Posted(NamedTuple):
    key: int
    message_id: int
    is_the_answer: bool = True  # or else it was sent through the channel
    is_private: bool = False


def destination(tx: Transaction, game_id: int, posted: Posted | None = None) -> Destination | None:
    """None for a game that cannot be shown. `posted` is recorded first."""
    game = persistence.load_if_readable(tx, game_id)
    if game and posted:
        is_forced_private = posted.is_private and not game.is_private
        if is_forced_private and not game.become_private():
            game.message.forget(posted.key)  # the others go on at the message that they have
        else:
            game.message.identify(posted.key, posted.message_id, posted.is_the_answer)
        persistence.save(tx, game, visible=is_forced_private, answering=True)
    if game is None or not game.message.reachable:
        return None
    return Destination(take_snapshot(tx, game), game.message.posts)


def is_behind(tx: Transaction, game_id: int, shown: Shown | None) -> bool:
    """Whether a redraw is pending. `shown` is a confirmation that is not yet written down."""
    row = games.get(tx.db, tx.guild_id, game_id)
    if row is None or row.redraw_at is None:
        return False
    if shown is None or shown.redraw_at is not None:
        return True
    return (shown.version, shown.message_id) != (row.version, row.message_id)


def could_not_show(tx: Transaction, tried: Destination, *, gone: bool) -> None:
    """Fall back on an older message. With none, pause the game until a member presses or asks."""
    game = persistence.load_if_readable(tx, tried.game.game_id)
    if game is None or (game.version, game.message.posts) != (tried.game.version, tried.posts):
        return  # a press has come since, with a token that was not tried
    message = game.message
    if gone or len(tried.posts) > 1 or tried.live.id is None:
        message.forget(tried.live.key)
        message.reachable = message.reachable and not message.posts[-1].is_worn_out
    else:
        message.reachable = False
    if not game.is_a_board:
        game.clock.wait = None  # nobody knows for how long it was unseen, so the wait starts anew
    elif game.its_tournament.stage.is_timed:
        game.clock.stop(tx.now, game.version + 1, LEAST_AFTER_A_STOP)
    persistence.save(tx, game, answering=True)


def replace_message(tx: Transaction, tried: Destination) -> None:
    """Have a new message posted, as Discord takes no more edits of this one."""
    game = persistence.load_if_readable(tx, tried.game.game_id)
    if game and game.message.id is not None and game.message.id == tried.live.id:
        game.message.posts[-1].is_worn_out = True
        game.message.expect(game.message.id + 1)
        persistence.save(tx, game, answering=True)


def forget_post(tx: Transaction, game_id: int, key: int) -> None:
    """For one of several messages, which is retired or was never sent."""
    game = persistence.load_if_readable(tx, game_id)
    if game and len(game.message.posts) > 1:
        game.message.forget(key)
        persistence.save(tx, game, visible=False)


def retry_later(tx: Transaction, game_id: int, seconds: float) -> None:
    tx.changed_games.add(game_id)
    games.change(tx.db, game_id, redraw_at=tx.now + seconds)


def reminder_sent(tx: Transaction, game_id: int, turn: Wait, reminder_id: int) -> int | None:
    """Record a reminder. Returns one that is to be deleted: this one, if its turn has ended."""
    game = persistence.load(tx, game_id)
    if game is None or game.clock.wait != turn:
        return reminder_id
    games.change(tx.db, game_id, reminder_id=reminder_id)
    return game.message.reminder_id


def reminder_deleted(tx: Transaction, game_id: int, reminder_id: int) -> None:
    row = games.get(tx.db, tx.guild_id, game_id)
    if row and row.reminder_id == reminder_id:
        games.change(tx.db, game_id, reminder_id=None)
