"""Each server's sums by day, so that reading them never touches a round."""

from dataclasses import fields

from sqlalchemy import Connection, delete, func, select

from blackjack.store.queries.shards import in_shards
from blackjack.store.queries.upserts import add_up
from blackjack.store.schema import accounts, days
from blackjack.values.day_sums import DaySums
from blackjack.values.shards import Shards

_SUMS = tuple(field.name for field in fields(DaySums))


def add(db: Connection, guild_id: int, day: int, more: DaySums) -> None:
    add_up(db, days, _SUMS, [{"guild_id": guild_id, "day": day, **vars(more)}])


def sums_since(db: Connection, guild_id: int, day: int) -> DaySums:
    sums = select(*(func.coalesce(func.sum(days.c[name]), 0) for name in _SUMS))
    rounds, *rest = db.execute(sums.where(days.c.guild_id == guild_id, days.c.day >= day)).one()
    return DaySums(int(rounds), *map(float, rest))


def players_since(db: Connection, guild_id: int, day: int) -> int:
    played = (accounts.c.guild_id == guild_id, accounts.c.played_on >= day)
    return db.execute(select(func.count()).where(*played)).scalar_one()


def drop(db: Connection, shards: Shards, before_day: int) -> None:
    db.execute(delete(days).where(days.c.day < before_day, in_shards(shards, days.c.guild_id)))
