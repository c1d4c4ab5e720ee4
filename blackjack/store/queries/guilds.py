"""Servers: their options, and whether the bot is still wanted there."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from blackjack.store.queries.shards import in_shards
from blackjack.store.schema import (
    AnyRow,
    accounts,
    adjustments,
    admin_log,
    challenges,
    days,
    exclusions,
    games,
    guilds,
    import_batches,
    ledger,
    metadata,
    purchases,
    rewards,
    rounds,
    series,
    tournaments,
)
from blackjack.values.shards import NO_GUILD, Shards

_ACCOUNTS_AT_ONCE = 200
_BY_ACCOUNT = [table for table in metadata.tables.values() if "account_id" in table.c]
_GET = select(guilds).where(guilds.c.id == bindparam("id"))


def get(db: Connection, guild_id: int) -> AnyRow:
    """The server's row, made on first use."""
    if row := db.execute(_GET, {"id": guild_id}).first():
        return row
    db.execute(insert(guilds).values(id=guild_id))
    return db.execute(_GET, {"id": guild_id}).one()


def change(db: Connection, guild_id: int, **values: object) -> None:
    db.execute(update(guilds).where(guilds.c.id == guild_id).values(**values))


def presences(db: Connection, shards: Shards) -> list[AnyRow]:
    """What is known of the bot's place in each server of these shards."""
    known = select(guilds.c.id, guilds.c.is_member, guilds.c.left_at, guilds.c.used_at)
    return list(db.execute(known.where(in_shards(shards, guilds.c.id), guilds.c.id != NO_GUILD)))


def forget_memberships(db: Connection) -> None:
    """Count each server that had the bot as one that has only its commands, and used them today."""
    db.execute(update(guilds).where(guilds.c.is_member).values(is_member=False, used_at=None))


def being_reset(db: Connection, shards: Shards) -> Sequence[int]:
    unfinished = select(guilds.c.id).where(guilds.c.reset_to.is_not(None))
    return db.scalars(unfinished.where(in_shards(shards, guilds.c.id))).all()


def erase_some(db: Connection, guild_id: int) -> bool:
    """Erase a batch of accounts, and after the last the server. Return whether more is left."""
    for table in (games, admin_log, tournaments, series, purchases, import_batches):
        db.execute(delete(table).where(table.c.guild_id == guild_id))
    its_rounds = select(rounds.c.id).where(rounds.c.guild_id == guild_id)
    db.execute(delete(ledger).where(ledger.c.round_id.in_(its_rounds)))
    db.execute(delete(rounds).where(rounds.c.guild_id == guild_id))
    its_accounts = select(accounts.c.id).where(accounts.c.guild_id == guild_id)
    if ids := db.scalars(its_accounts.limit(_ACCOUNTS_AT_ONCE)).all():
        for table in _BY_ACCOUNT:
            db.execute(delete(table).where(table.c.account_id.in_(ids)))
        db.execute(delete(accounts).where(accounts.c.id.in_(ids)))
        return True
    for table in (adjustments, challenges, days, exclusions, rewards):
        db.execute(delete(table).where(table.c.guild_id == guild_id))
    db.execute(delete(guilds).where(guilds.c.id == guild_id))
    return False
