"""Data that has been kept for long enough.

A server's data goes a month after the bot is removed from it. A server that installed only the
commands never shows as joined or left, so its data goes after a year without use.

A machine's clock can be years off, so ages are counted only as far as Discord's clock agrees.
"""

from collections.abc import Set

from blackjack.house.chips import activity, periods
from blackjack.house.chips.bank import DAY, HOUR, TOMBSTONE_DAYS
from blackjack.house.transaction import Transaction
from blackjack.store.queries import (
    accounts,
    days,
    guilds,
    imports,
    learning,
    moderation,
    pruning,
    receipts,
    scores,
    stacks,
    tournaments,
)
from blackjack.store.schema import AnyRow
from blackjack.values.shards import Shards

DAYS_AFTER_REMOVAL = 30
DAYS_UNUSED = 365
DAYS_RANKED = 90  # after a member's last use
DAYS_LOGGED = 365
DAYS_UNCLAIMED = 365  # for an imported balance whose member has never come


def note_use(tx: Transaction, *, is_member: bool) -> None:
    """Note that a server uses the bot, even after a removal: the commands are still there."""
    guilds.get(tx.db, tx.guild_id)
    guilds.change(tx.db, tx.guild_id, used_at=_latest(tx), left_at=None, is_member=is_member)


def note_membership(tx: Transaction, *, is_member: bool) -> None:
    left_at = None if is_member else _latest(tx)
    guilds.change(tx.db, tx.guild_id, is_member=is_member, left_at=left_at)


def servers_to_erase(tx: Transaction, shards: Shards, joined: Set[int]) -> list[int]:
    """Note the comings and goings that the bot has missed, and list the servers that are due."""
    for server in guilds.presences(tx.db, shards):
        if server.is_member != (server.id in joined):
            note_membership(tx.in_guild(server.id), is_member=server.id in joined)
        if server.used_at is None:
            guilds.change(tx.db, server.id, used_at=_latest(tx))
    return [server.id for server in guilds.presences(tx.db, shards) if _is_due(tx, server)]


def erase_server(tx: Transaction) -> bool:
    """Erase one batch of a server's data, if it is still due to go. Return whether more is left."""
    if not _is_due(tx, guilds.get(tx.db, tx.guild_id)):
        return False
    if stacks.drop_of_guild(tx.db, tx.guild_id):  # before the rounds that the audit holds them to
        return True
    if pruning.prune_guild(tx.db, tx.guild_id, tx.now):
        return True
    return guilds.erase_some(tx.db, tx.guild_id)


def prune(tx: Transaction, shards: Shards, keep_days: int) -> bool:
    """Prune one batch. Return whether more may be left."""
    now = tx.surely_past
    before = now - keep_days * DAY
    if (
        stacks.drop(tx.db, shards, before, pruning.BATCH)  # first, as its rounds wait for it
        or pruning.prune(tx.db, shards, before)
        or scores.drop(tx.db, shards, now - periods.LONGEST_SECONDS, pruning.BATCH)
        or accounts.unrank_unused(tx.db, shards, now - DAYS_RANKED * DAY, pruning.BATCH)
        or imports.drop_unclaimed(tx.db, shards, now - DAYS_UNCLAIMED * DAY, pruning.BATCH)
    ):
        return True
    moderation.drop_expired(tx.db, shards, now - DAYS_LOGGED * DAY, now)
    accounts.drop_tombstones(tx.db, now - TOMBSTONE_DAYS * DAY)
    learning.drop_challenges(tx.db, shards, int(now // DAY) - keep_days)
    tournaments.drop(tx.db, shards, before)
    days.drop(tx.db, shards, activity.day_of(now) - max(activity.SPANS))
    receipts.drop(tx.db, now - HOUR)
    return False


def _latest(tx: Transaction) -> float:
    """Return the later clock's time, so that a slow clock makes nothing seem old."""
    return max(tx.now, tx.discord_time)


def _is_due(tx: Transaction, server: AnyRow) -> bool:
    now = tx.surely_past
    if server.is_member:
        return False
    if server.left_at is not None:
        return bool(now - server.left_at >= DAYS_AFTER_REMOVAL * DAY)
    return server.used_at is not None and bool(now - server.used_at >= DAYS_UNUSED * DAY)
