"""Telling Discord about the slash commands, when they have changed."""

import hashlib
import json
import logging

import discord
from discord.ext import commands

from blackjack.house.transaction import House, Transaction
from blackjack.store import key_values
from blackjack.store.guilds import NO_GUILD
from cogs.dispatch.failures import DISCORD_FAILURES
from cogs.dispatch.replies import in_time

log = logging.getLogger(__name__)

SYNC_SECONDS = 30


async def sync_commands(bot: commands.AutoShardedBot, house: House, guild_id: int | None) -> None:
    """Discord allows only 200 command creations a day, which a crash loop would use up."""
    guild = discord.Object(guild_id) if guild_id else None
    if guild:
        bot.tree.copy_global_to(guild=guild)
    ours = [command.to_dict(bot.tree) for command in bot.tree.get_commands(guild=guild)]
    digest = hashlib.sha256(json.dumps(ours, sort_keys=True).encode()).hexdigest()
    fact = f"commands {bot.application_id} {guild_id}"
    where = f"to server {guild_id}" if guild else "globally"
    try:
        if await house.run(NO_GUILD, _recall, fact) == digest:
            theirs = await in_time(bot.tree.fetch_commands(guild=guild), SYNC_SECONDS)
            if {command.name for command in theirs} == {command["name"] for command in ours}:
                return
        await in_time(bot.tree.sync(guild=guild), SYNC_SECONDS)
    except discord.Forbidden:
        log.error(
            "Cannot sync commands %s: check DISCORD_GUILD_ID, and invite the bot there", where
        )
    except DISCORD_FAILURES as error:
        log.error("Could not sync commands %s; restart to try again: %r", where, error)
    else:
        await house.run(NO_GUILD, _remember, fact, digest)
        log.info("Synced %d commands %s", len(ours), where)


def _recall(tx: Transaction, fact: str) -> str | None:
    return key_values.get(tx.db, fact)


def _remember(tx: Transaction, fact: str, value: str) -> None:
    key_values.put(tx.db, fact, value)
