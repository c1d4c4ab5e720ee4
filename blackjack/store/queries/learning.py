"""Challenges, members' attempts at them, their practice and their progress."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, delete, select

from blackjack.store import schema
from blackjack.store.queries.rows import Rows
from blackjack.store.queries.shards import in_shards
from blackjack.store.schema import AnyRow
from blackjack.values.shards import Shards

attempts = Rows(schema.attempts)
challenges = Rows(schema.challenges)
practices = Rows(schema.practices)
progress = Rows(schema.progress)

_cells = schema.progress.c
_OF_ACCOUNT = _cells.account_id == bindparam("account")
_ALL_PROGRESS = select(schema.progress).where(_OF_ACCOUNT).order_by(_cells.cell)
_TIMES = select(_cells.cell, _cells.seen_at, _cells.due_at, _cells.is_shaky).where(_OF_ACCOUNT)
_COSTLIEST = (
    select(schema.progress)
    .where(_OF_ACCOUNT, _cells.is_shaky)
    .order_by(_cells.cost.desc(), _cells.cell)
)


def all_progress(db: Connection, account_id: int) -> Sequence[AnyRow]:
    return db.execute(_ALL_PROGRESS, {"account": account_id}).all()


def times(db: Connection, account_id: int) -> Sequence[AnyRow]:
    """The few columns of `all_progress` that choosing a question needs."""
    return db.execute(_TIMES, {"account": account_id}).all()


def costliest_shaky(db: Connection, account_id: int, limit: int) -> Sequence[AnyRow]:
    return db.execute(_COSTLIEST.limit(limit), {"account": account_id}).all()


def drop_challenges(db: Connection, shards: Shards, before_day: int) -> None:
    table = schema.challenges
    db.execute(delete(table).where(table.c.day < before_day, in_shards(shards, table.c.guild_id)))
