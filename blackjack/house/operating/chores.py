"""The chores: each hour unfinished resets and old data, and each minute what is scheduled."""

import logging
from collections.abc import Iterator, Set
from contextlib import contextmanager

from blackjack.errors import DatabaseUnavailableError
from blackjack.house import discord_clock
from blackjack.house.admin import reset
from blackjack.house.admin.imports import applying
from blackjack.house.privacy import retention
from blackjack.house.tournaments import schedule
from blackjack.house.transaction import House, Transaction
from blackjack.store.backups import drop_old_safety_copies
from blackjack.values.shards import NO_GUILD, Shards

log = logging.getLogger(__name__)


async def do_chores(house: House, shards: Shards, joined: Set[int], keep_days: int) -> None:
    """Do the chores, in short transactions. `joined` has the servers that the bot is in."""
    surely_past = await house.run(NO_GUILD, _note_the_time)
    drop_old_safety_copies(house.worker.database, surely_past)
    for guild_id in await house.run(NO_GUILD, reset.unfinished, shards):
        while await house.run(guild_id, reset.carry_on):
            pass
    for guild_id in await house.run(NO_GUILD, retention.servers_to_erase, shards, joined):
        while await house.run(guild_id, retention.erase_server):
            pass
        log.info("Erased the data of server %d, which no longer uses the bot", guild_id)
    while await house.run(NO_GUILD, retention.prune, shards, keep_days):
        pass


async def keep_appointments(house: House, shards: Shards) -> None:
    """Open the weekly tournaments that are due, and finish any import that was cut short."""
    looking = house.apart("schedule")
    for guild_id in await looking.run(NO_GUILD, schedule.servers_due, shards):
        with _failing_alone(guild_id):
            await house.run(guild_id, schedule.open_what_is_due)
    for guild_id in await looking.run(NO_GUILD, applying.unfinished, shards):
        with _failing_alone(guild_id):
            while await house.run(guild_id, applying.carry_on):
                pass


@contextmanager
def _failing_alone(guild_id: int) -> Iterator[None]:
    """Keep one server's failure from holding up the others."""
    try:
        yield
    except DatabaseUnavailableError:
        raise
    except Exception:
        log.exception("Scheduled work failed in server %d", guild_id)


def _note_the_time(tx: Transaction) -> float:
    discord_clock.store(tx.db, tx.discord_time)
    return tx.surely_past
