"""Servers: their options, and whether the bot is still wanted there."""

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from blackjack.store.schema import (
    PERSONAL_TABLES,
    AnyRow,
    accounts,
    challenges,
    games,
    guilds,
    ledger,
    rounds,
)
from blackjack.store.shards import Shards

NO_GUILD = 0

_GET = select(guilds).where(guilds.c.id == bindparam("id"))


def get(db: Connection, guild_id: int) -> AnyRow:
    """The server's row, made on first use."""
    if row := db.execute(_GET, {"id": guild_id}).first():
        return row
    return db.execute(insert(guilds).values(id=guild_id).returning(guilds)).one()


def change(db: Connection, guild_id: int, **values: object) -> None:
    db.execute(update(guilds).where(guilds.c.id == guild_id).values(**values))


def presences(db: Connection, shards: Shards) -> list[AnyRow]:
    """What is known of the bot's place in each server of these shards."""
    known = select(guilds.c.id, guilds.c.is_member, guilds.c.left_at, guilds.c.used_at)
    return list(db.execute(known.where(shards.hold(guilds.c.id), guilds.c.id != NO_GUILD)))


def erase(db: Connection, guild_id: int) -> None:
    its_accounts = select(accounts.c.id).where(accounts.c.guild_id == guild_id)
    db.execute(delete(games).where(games.c.guild_id == guild_id))
    for table in (ledger, *PERSONAL_TABLES):
        db.execute(delete(table).where(table.c.account_id.in_(its_accounts)))
    db.execute(delete(challenges).where(challenges.c.guild_id == guild_id))
    db.execute(delete(rounds).where(rounds.c.guild_id == guild_id))
    db.execute(delete(accounts).where(accounts.c.guild_id == guild_id))
    db.execute(delete(guilds).where(guilds.c.id == guild_id))
