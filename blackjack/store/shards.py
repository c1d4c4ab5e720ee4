from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, literal_column


class Shards(NamedTuple):
    """The share of Discord's servers that one process looks after. DMs belong to shard 0."""

    total: int = 1
    ids: tuple[int, ...] = (0,)

    def hold(self, guild_id: ColumnElement[Any]) -> ColumnElement[bool]:
        return (guild_id.bitwise_rshift(literal_column("22")) % self.total).in_(self.ids)
