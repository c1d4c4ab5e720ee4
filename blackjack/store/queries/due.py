"""The timer's queries, over many games at once. `house/live/clock.py` explains the columns."""

from collections.abc import Mapping
from functools import lru_cache
from math import inf
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, bindparam, case, delete, select, update

from blackjack.store.queries.games import Status
from blackjack.store.queries.shards import in_shards
from blackjack.store.schema import games
from blackjack.values.due import DueGame, Shown
from blackjack.values.shards import Shards

_RUNS = (games.c.status == Status.OPEN, games.c.stopped_with.is_(None))
_ON_THAT_MESSAGE = (games.c.id == bindparam("game"), games.c.message_id == bindparam("post"))
_IS_NEWEST = games.c.version == bindparam("shown")
_START_CLOCK = (
    update(games)
    .where(*_ON_THAT_MESSAGE, games.c.status == Status.OPEN)
    .where(games.c.stopped_with.is_not(None), games.c.shown_from <= bindparam("shown"))
    .values(
        wake_at=games.c.stopped_with + bindparam("now"),
        stopped_with=None,
        counted_to=bindparam("now"),
    )
)
_CALL_OFF_REDRAW = (
    update(games).where(*_ON_THAT_MESSAGE, _IS_NEWEST).values(redraw_at=bindparam("again_at"))
)
_DROP_CLOSED = delete(games).where(
    *_ON_THAT_MESSAGE, _IS_NEWEST, games.c.status == Status.CLOSED, games.c.redraw_at.is_(None)
)


def mark_shown(db: Connection, shown: Mapping[int, Shown], now: float) -> None:
    """Start those clocks, call off those redraws, and drop the games that now show as closed."""
    if not shown:
        return
    free = _unlocked(games.c.id.in_(shown))  # the rest are redrawn again
    statuses = {row.id: row.status for row in db.execute(free.add_columns(games.c.status))}
    rows: list[dict[str, Any]] = [
        {"game": game_id, "shown": version, "post": message_id, "again_at": again_at, "now": now}
        for game_id, (version, message_id, _, again_at) in shown.items()
        if game_id in statuses
    ]
    if rows:
        for statement in (_START_CLOCK, _CALL_OFF_REDRAW):
            db.execute(statement, rows)
        if closed := [row for row in rows if statuses[row["game"]] == Status.CLOSED]:
            db.execute(_DROP_CLOSED, closed)


def credit_shard(db: Connection, shards: Shards, since: float, now: float) -> set[int]:
    """Give back an outage on a shard. Return the servers still owed it, as a game was locked."""
    return _credit(db, in_shards(shards, games.c.guild_id), since, now)


def credit_guild(db: Connection, guild_id: int, since: float, now: float) -> set[int]:
    return _credit(db, games.c.guild_id == guild_id, since, now)


def hasten_redraws(db: Connection, shards: Shards, now: float) -> None:
    """Make the pending redraws due now, as after an outage no confirmation is on its way."""
    pending = _unlocked(games.c.redraw_at > now, in_shards(shards, games.c.guild_id))
    db.execute(update(games).where(games.c.id.in_(pending)).values(redraw_at=now))


def to_wake(db: Connection, shards: Shards, until: float, limit: int) -> list[DueGame]:
    return _first(db, "wake_at", shards, until, limit)


def claim_redraws(
    db: Connection, shards: Shards, now: float, until: float, limit: int
) -> list[DueGame]:
    """List the redraws that are due, and put them off `until`, so that others get their turn."""
    claimed = _first(db, "redraw_at", shards, now, limit)
    if claimed:
        ids = [each.game_id for each in claimed]
        those = _unlocked(games.c.id.in_(ids), games.c.redraw_at <= now)
        db.execute(update(games).where(games.c.id.in_(those)).values(redraw_at=until))
    return claimed


def earliest(db: Connection, shards: Shards) -> float:
    """When the next game is to be woken or redrawn; inf if none is."""
    firsts = (_first(db, column, shards, inf, 1) for column in ("wake_at", "redraw_at"))
    return min((due.at for first in firsts for due in first), default=inf)


def any_clock_runs(db: Connection, shards: Shards) -> bool:
    return db.scalar(_a_running_game(shards)) is not None


def _credit(db: Connection, which: ColumnElement[bool], since: float, now: float) -> set[int]:
    """Owe each running clock the time from `since`, but none that it did not run or is owed."""
    start = case((games.c.counted_to > since, games.c.counted_to), else_=since)
    is_owed = (which, *_RUNS, games.c.counted_to < now)
    owed = update(games).where(games.c.id.in_(_unlocked(*is_owed)))
    db.execute(owed.values(downtime=games.c.downtime + now - start, counted_to=now))
    return set(db.scalars(select(games.c.guild_id).where(*is_owed).distinct()))


def _unlocked(*which: ColumnElement[bool]) -> Select[int]:
    """Those games, less any that a transaction holds: one server must not hold up the timer."""
    return select(games.c.id).where(*which).with_for_update(skip_locked=True).correlate(None)


def _first(db: Connection, column: str, shards: Shards, until: float, limit: int) -> list[DueGame]:
    return [DueGame(*row) for row in db.execute(_in_order(column, shards, limit), {"until": until})]


# These are built once for each set of shards: building one costs more than running it.
@lru_cache(maxsize=64)
def _in_order(column: str, shards: Shards, limit: int) -> Select[int, int, int, float]:
    when = games.c[column]
    found = select(games.c.guild_id, games.c.channel_id, games.c.id, when)
    due = found.where(when <= bindparam("until"), in_shards(shards, games.c.guild_id))
    return due.order_by(when).limit(limit)


@lru_cache(maxsize=16)
def _a_running_game(shards: Shards) -> Select[int]:
    return select(games.c.id).where(in_shards(shards, games.c.guild_id), *_RUNS).limit(1)
