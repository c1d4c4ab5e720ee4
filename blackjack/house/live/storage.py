"""Loading and saving live messages, and setting aside the games that cannot be read."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import msgspec

from blackjack.house.live.clock import Allowance, Clock
from blackjack.house.live.message import LiveMessage, Post
from blackjack.house.transaction import Transaction
from blackjack.store.queries import games
from blackjack.store.queries.games import Status
from blackjack.store.schema import AnyRow

log = logging.getLogger(__name__)

T = TypeVar("T")

# If the answer to a press has not been confirmed by then, the timer redraws the message.
ANSWER_SECONDS = 6
RETRY_UNREADABLE_SECONDS = 600


class UnreadableGameError(Exception):
    pass


class _Stored(msgspec.Struct):
    """The `message` column: the parts of a live message that no query looks at."""

    posts: list[Post]
    locale: str
    is_private: bool
    is_user_install: bool
    has_one_player: bool
    may_attach: bool
    allowance: Allowance | None
    after_alarm: float
    reminded: bool
    announced: float
    was_made_private: bool = False


_decode = msgspec.json.Decoder(_Stored).decode


def load(tx: Transaction, game_id: int) -> LiveMessage | None:
    """The game's message, or None if there is no such game. Raises `UnreadableGameError`."""
    row = games.get(tx.db, tx.guild_id, game_id)
    return from_row(tx, row) if row else None


def from_row(tx: Transaction, row: AnyRow) -> LiveMessage:
    if row.options is not None:
        tx.guild = row  # it has the server's settings too, which saves a press a statement
    with decoding(row.id):
        stored = _decode(row.message)
    clock = Clock(
        allowance=stored.allowance,
        wake_at=row.wake_at,
        stopped_with=row.stopped_with,
        after_alarm=stored.after_alarm,
        downtime=row.downtime,
        shown_from=row.shown_from,
        reminded=stored.reminded,
        announced=stored.announced,
    )
    message = LiveMessage(
        channel_id=row.channel_id,
        mode=row.mode,
        game_id=row.id,
        status=Status(row.status),
        version=row.version,
        clock=clock,
        posts=stored.posts,
        reachable=row.reachable,
        locale=stored.locale,
        is_private=stored.is_private,
        was_made_private=stored.was_made_private,
        is_user_install=stored.is_user_install,
        has_one_player=stored.has_one_player,
        may_attach=stored.may_attach,
        reminder_id=row.reminder_id,
    )
    message.drop_expired_tokens(tx.now)
    return message


def save(
    tx: Transaction,
    message: LiveMessage,
    *,
    answering: bool = False,
    visible: bool = True,
    **game_columns: object,
) -> None:
    """Store a change. Unless the caller is `answering` with it, the timer shows it at once.

    A game may keep columns of its own in the same row, so that a press writes only one.
    """
    tx.news.changed_games.add(message.game_id)
    is_new = message.version == 0
    if visible:
        message.version += 1
    if message.status is Status.CLOSED and not message.reachable:
        games.remove(tx.db, message.game_id)
        return
    values = _columns(message) | game_columns
    if visible:
        delay = ANSWER_SECONDS if answering else 0
        values["redraw_at"] = tx.now + delay if message.reachable else None
    if is_new:
        place = {"guild_id": tx.guild_id, "channel_id": message.channel_id, "mode": message.mode}
        games.add(tx.db, message.game_id, counted_to=tx.now, **place, **values)
    else:
        games.change(tx.db, message.game_id, **values)


@contextmanager
def decoding(game_id: int) -> Iterator[None]:
    """Turn the errors that damaged data causes in the block into `UnreadableGameError`."""
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError, msgspec.DecodeError) as error:
        raise UnreadableGameError(f"game {game_id} cannot be read") from error


def if_readable(
    load_game: Callable[[Transaction, int], T | None], tx: Transaction, game_id: int | None
) -> T | None:
    """Load a game for work that it must not stop: an unreadable one is set aside, and is None."""
    if game_id is None:
        return None
    try:
        return load_game(tx, game_id)
    except UnreadableGameError:
        log.exception("Setting game %d aside", game_id)
        set_aside(tx, game_id)
        return None


def set_aside(tx: Transaction, game_id: int) -> None:
    games.set_aside(tx.db, game_id, tx.now, tx.now + RETRY_UNREADABLE_SECONDS)


def _columns(message: LiveMessage) -> dict[str, object]:
    clock = message.clock
    stored = _Stored(
        posts=message.posts,
        locale=message.locale,
        is_private=message.is_private,
        was_made_private=message.was_made_private,
        is_user_install=message.is_user_install,
        has_one_player=message.has_one_player,
        may_attach=message.may_attach,
        allowance=clock.allowance,
        after_alarm=clock.after_alarm,
        reminded=clock.reminded,
        announced=clock.announced,
    )
    return {
        "status": message.status,
        "version": message.version,
        "message": msgspec.json.encode(stored).decode(),
        "message_id": message.id,
        "reachable": message.reachable,
        "reminder_id": message.reminder_id,
        "wake_at": clock.wake_at,
        "stopped_with": clock.stopped_with,
        "shown_from": clock.shown_from,
        "downtime": clock.downtime,
    }
