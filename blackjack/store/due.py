"""What the timer has to do: games to wake, and messages that are behind their games."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, case, delete, select, update

from blackjack.store.games import Status
from blackjack.store.schema import games
from blackjack.store.shards import Shards


class DueGame(NamedTuple):
    guild_id: int
    game_id: int
    at: float


class Shown(NamedTuple):
    """Discord has confirmed that this message shows this version of its game."""

    version: int
    message_id: int


_AS_SHOWN = (
    games.c.id == bindparam("game"),
    games.c.version == bindparam("shown"),
    games.c.message_id == bindparam("message"),
)
_MARK_SHOWN = update(games).where(*_AS_SHOWN).values(redraw_at=None)
_DROP_SHOWN = delete(games).where(*_AS_SHOWN, games.c.status == Status.CLOSED)


def next_to_wake(db: Connection, shards: Shards, until: float, limit: int) -> list[DueGame]:
    return _earliest(db, games.c.wake_at, shards, until, limit)


def next_to_redraw(db: Connection, shards: Shards, until: float, limit: int) -> list[DueGame]:
    return _earliest(db, games.c.redraw_at, shards, until, limit)


def any_games(db: Connection, shards: Shards) -> bool:
    return db.scalar(select(games.c.id).where(shards.hold(games.c.guild_id)).limit(1)) is not None


def mark_shown(db: Connection, shown: Mapping[int, Shown]) -> None:
    """Call off those redraws, and drop the closed games whose messages now say so."""
    rows = [
        {"game": game_id, "shown": version, "message": message_id}
        for game_id, (version, message_id) in sorted(shown.items())
    ]
    if rows:
        db.execute(_MARK_SHOWN, rows)
        db.execute(_DROP_SHOWN, rows)


def credit_downtime(db: Connection, shards: Shards, since: float, now: float) -> None:
    """Owe every waiting game the time from `since`, or from its last change if that is later."""
    start = case((games.c.changed_at > since, games.c.changed_at), else_=since)
    waiting = update(games).where(shards.hold(games.c.guild_id), games.c.changed_at < now)
    db.execute(waiting.values(downtime=games.c.downtime + now - start, changed_at=now))


def _earliest(
    db: Connection, when: ColumnElement[Any], shards: Shards, until: float, limit: int
) -> list[DueGame]:
    due = select(games.c.guild_id, games.c.id, when).where(
        when <= until, shards.hold(games.c.guild_id)
    )
    return [DueGame(*row) for row in db.execute(due.order_by(when).limit(limit))]
