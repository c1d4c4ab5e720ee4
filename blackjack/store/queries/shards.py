"""The condition that keeps a query to one process's servers."""

from typing import Any

from sqlalchemy import ColumnElement, literal_column

from blackjack.values.shards import TIMESTAMP_SHIFT, Shards


def in_shards(shards: Shards, guild_id: ColumnElement[Any]) -> ColumnElement[bool]:
    shifted = guild_id.bitwise_rshift(literal_column(str(TIMESTAMP_SHIFT)))
    return (shifted % shards.total).in_(shards.ids)
