"""Challenges, members' attempts at them, their practice and their progress."""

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

_lessons = schema.progress.c
_OF_ACCOUNT = _lessons.account_id == bindparam("account")
_TIMES = select(_lessons.lesson, _lessons.seen_at).where(_OF_ACCOUNT)
_SLIPS = select(_lessons.lesson, _lessons.slips).where(_OF_ACCOUNT)
_SHAKY = _SLIPS.where(_lessons.is_shaky).order_by(_lessons.lesson)
_DUE = _SLIPS.where(_lessons.due_at <= bindparam("now")).order_by(_lessons.due_at, _lessons.lesson)


def times(db: Connection, account_id: int) -> list[AnyRow]:
    return list(db.execute(_TIMES, {"account": account_id}))


def shaky(db: Connection, account_id: int) -> list[AnyRow]:
    return list(db.execute(_SHAKY, {"account": account_id}))


def due(db: Connection, account_id: int, now: float) -> list[AnyRow]:
    return list(db.execute(_DUE, {"account": account_id, "now": now}))


def drop_challenges(db: Connection, shards: Shards, before_day: int) -> None:
    table = schema.challenges
    db.execute(delete(table).where(table.c.day < before_day, in_shards(shards, table.c.guild_id)))
