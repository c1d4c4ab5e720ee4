"""Weekly series of tournaments."""

from collections.abc import Sequence
from dataclasses import asdict

from sqlalchemy import Connection, select

from blackjack.store.queries.rows import Rows
from blackjack.store.queries.shards import in_shards
from blackjack.store.schema import series
from blackjack.values.series import Series
from blackjack.values.shards import Shards

_rows = Rows(series)


def of_guild(db: Connection, guild_id: int) -> list[Series]:
    its = select(series).where(series.c.guild_id == guild_id)
    return [Series(*row) for row in db.execute(its.order_by(series.c.channel_id))]


def get(db: Connection, guild_id: int, series_id: int | None) -> Series | None:
    row = _rows.get(db, series_id) if series_id else None
    return Series(*row) if row and row.guild_id == guild_id else None


def put(db: Connection, each: Series) -> None:
    values = asdict(each)
    _rows.put(db, values.pop("id"), **values)


def remove(db: Connection, series_id: int) -> None:
    _rows.remove(db, series_id)


def guilds_with_one_due(db: Connection, shards: Shards, now: float) -> Sequence[int]:
    is_due = (series.c.opens_at <= now, in_shards(shards, series.c.guild_id))
    return db.scalars(select(series.c.guild_id).where(*is_due).distinct()).all()
