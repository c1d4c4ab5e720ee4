"""Servers: their options, and when the bot left them."""

from collections.abc import Iterable

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from blackjack.store.schema import AnyRow, accounts, games, guilds, ledger, rounds, stats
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


def departures(db: Connection, shards: Shards) -> dict[int, float | None]:
    """For every server of these shards, when the bot left it, if it has."""
    known = select(guilds.c.id, guilds.c.left_at).where(
        shards.hold(guilds.c.id), guilds.c.id != NO_GUILD
    )
    return {row.id: row.left_at for row in db.execute(known)}


def set_left_at(db: Connection, guild_ids: Iterable[int], left_at: float | None) -> None:
    for guild_id in guild_ids:
        change(db, guild_id, left_at=left_at)


def erase(db: Connection, guild_id: int) -> None:
    its_accounts = select(accounts.c.id).where(accounts.c.guild_id == guild_id)
    db.execute(delete(games).where(games.c.guild_id == guild_id))
    db.execute(delete(ledger).where(ledger.c.account_id.in_(its_accounts)))
    db.execute(delete(stats).where(stats.c.account_id.in_(its_accounts)))
    db.execute(delete(rounds).where(rounds.c.guild_id == guild_id))
    db.execute(delete(accounts).where(accounts.c.guild_id == guild_id))
    db.execute(delete(guilds).where(guilds.c.id == guild_id))
