"""Data that has been kept for long enough."""

from collections.abc import Set

from blackjack.house.chips.bank import DAY, TOMBSTONE_DAYS
from blackjack.house.transaction import Transaction
from blackjack.store import accounts, guilds, pruning
from blackjack.store.shards import Shards

DAYS_AFTER_REMOVAL = 30


def note_departures(tx: Transaction, shards: Shards, present: Set[int]) -> list[int]:
    """Note which servers the bot has left or is back in. Returns those that are due to go."""
    known = guilds.departures(tx.db, shards)
    absent = {guild: left_at for guild, left_at in known.items() if guild not in present}
    guilds.set_left_at(tx.db, (guild for guild in absent if absent[guild] is None), tx.now)
    guilds.set_left_at(tx.db, (guild for guild in present if known.get(guild) is not None), None)
    cutoff = tx.now - DAYS_AFTER_REMOVAL * DAY
    return [guild for guild, left_at in absent.items() if left_at is not None and left_at <= cutoff]


def note_presence(tx: Transaction, *, present: bool) -> None:
    guilds.set_left_at(tx.db, [tx.guild_id], None if present else tx.now)


def erase_server(tx: Transaction) -> bool:
    """Erase one batch of a departed server's data. Says whether more is left."""
    if guilds.get(tx.db, tx.guild_id).left_at is None:
        return False
    if pruning.prune_guild(tx.db, tx.guild_id, tx.now):
        return True
    guilds.erase(tx.db, tx.guild_id)
    return False


def prune(tx: Transaction, shards: Shards, keep_days: int) -> bool:
    """Prune one batch. Says whether more may be left."""
    if pruning.prune(tx.db, shards, tx.now - keep_days * DAY):
        return True
    accounts.drop_tombstones(tx.db, tx.now - TOMBSTONE_DAYS * DAY)
    return False
