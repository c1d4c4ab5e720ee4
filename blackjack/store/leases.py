"""Keeping processes on one PostgreSQL off each other's shards, and their logins apart.

A lease is a row that its process renews, by the database's clock. A session's advisory lock would
be simpler, but behind a transaction pooler a process has no session of its own.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, delete, insert, inspect, select, text

from blackjack.errors import DatabaseInUseError
from blackjack.store import moves
from blackjack.store.database import Database
from blackjack.store.queries import facts
from blackjack.store.schema import leases
from blackjack.values.shards import Shards

LEASE_LOCK = -2  # no guild has this id
LEASE_SECONDS = 10
WAIT_SECONDS = 60  # for the old process of an overlapping deploy to stop
LOGIN_SECONDS = 5.5  # Discord takes one login in 5 s in each lane
LONGEST_LOGIN_WAIT = 30  # discord.py gives up after 60 s, which would waste a later turn


def hold(db: Connection, process: str, shards: Shards | None) -> bool:
    """Take or renew the lease on `shards`, or on all for None. False if another process has one."""
    moves.refuse_if_moved(db)
    now = _now(db)
    db.execute(delete(leases).where((leases.c.expires_at < now) | (leases.c.process == process)))
    for held in db.scalars(select(leases.c.shards)):
        theirs = json.loads(held)
        if shards is None or theirs is None or shards.may_overlap(Shards(*theirs)):
            return False
    lease = {"process": process, "shards": json.dumps(shards), "expires_at": now + LEASE_SECONDS}
    db.execute(insert(leases), lease)
    return True


def release(db: Connection, process: str) -> None:
    db.execute(delete(leases).where(leases.c.process == process))


def book_login(db: Connection, lane: int) -> float | None:
    """Take the next free turn to log a shard in. Return the seconds until then, if it is near."""
    name, now = f"next login {lane}", _now(db)
    turn_at = max(now, float(facts.get(db, name) or 0))
    if turn_at - now > LONGEST_LOGIN_WAIT:
        return None
    facts.put(db, name, repr(turn_at + LOGIN_SECONDS))
    return turn_at - now


@contextmanager
def while_no_bot_runs(database: Database) -> Iterator[Connection]:
    """Begin a transaction during which no bot can start, or refuse if one is running."""
    database.claim()
    with database.transaction(LEASE_LOCK) as db:
        if not database.path and is_anyone_serving(db):
            raise DatabaseInUseError(f"A bot is using {database}. Stop that one first.")
        yield db


def is_anyone_serving(db: Connection) -> bool:
    """Whether any process holds a lease."""
    if not inspect(db).has_table(leases.name):  # a format from before leases
        return False
    return db.scalar(select(leases.c.process).where(leases.c.expires_at > _now(db))) is not None


def _now(db: Connection) -> float:
    return float(db.execute(text("SELECT extract(epoch FROM clock_timestamp())")).scalar_one())
