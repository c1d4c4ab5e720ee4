"""Which process looks after which servers."""

from typing import NamedTuple

NO_GUILD = 0  # stands for DMs, and for servers where only a member has installed the app
TIMESTAMP_SHIFT = 22


def shard_of(guild_id: int, total: int) -> int:
    return (guild_id >> TIMESTAMP_SHIFT) % total


class Shards(NamedTuple):
    """The share of Discord's servers that one process looks after. DMs belong to shard 0."""

    total: int = 1
    ids: tuple[int, ...] = (0,)

    def may_overlap(self, other: "Shards") -> bool:
        """Whether a server could be in both. Under different totals, any could."""
        return self.total != other.total or not set(self.ids).isdisjoint(other.ids)
