"""Which shards a bot serves, whether it is a `Bot` or an `AutoShardedBot`."""

import discord

from blackjack.values.shards import Shards


def given_shards(client: discord.Client) -> Shards | None:
    """The shards that this process was given, or None if it serves them all."""
    if isinstance(client, discord.AutoShardedClient):
        ids = tuple(client.shard_ids or ())
    else:
        ids = () if client.shard_id is None else (client.shard_id,)
    return Shards(client.shard_count, ids) if client.shard_count and ids else None


def own_shards(client: discord.Client) -> Shards:
    """The shards of a client that has connected."""
    total = client.shard_count or 1
    return given_shards(client) or Shards(total, tuple(range(total)))
