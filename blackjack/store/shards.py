from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, literal_column

_TIMESTAMP_SHIFT = 22


def shard_of(guild_id: int, total: int) -> int:
    return (guild_id >> _TIMESTAMP_SHIFT) % total


class Shards(NamedTuple):
    """The share of Discord's servers that one process looks after. DMs belong to shard 0."""

    total: int = 1
    ids: tuple[int, ...] = (0,)

    def hold(self, guild_id: ColumnElement[Any]) -> ColumnElement[bool]:
        """`shard_of`, as a condition in SQL."""
        shifted = guild_id.bitwise_rshift(literal_column(str(_TIMESTAMP_SHIFT)))
        return (shifted % self.total).in_(self.ids)

    def may_overlap(self, other: "Shards") -> bool:
        """Servers are shared out anew under another total, so then any two may overlap."""
        return self.total != other.total or not set(self.ids).isdisjoint(other.ids)
