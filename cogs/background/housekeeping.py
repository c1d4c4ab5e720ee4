"""Hourly chores: old rounds, old safety copies, and the data of servers that the bot has left."""

import logging

import discord
from discord.ext import commands, tasks

from blackjack.house.privacy import retention
from blackjack.house.transaction import House
from blackjack.store.backups import drop_old_safety_copies
from blackjack.store.guilds import NO_GUILD
from blackjack.store.shards import Shards

log = logging.getLogger(__name__)


class Housekeeping(commands.Cog):
    def __init__(self, bot: commands.AutoShardedBot, house: House, retention_days: int) -> None:
        self._bot = bot
        self._house = house.with_long_timeout
        self._retention_days = retention_days

    async def cog_unload(self) -> None:
        self._chores.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._chores.is_running():
            self._chores.start()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._house.run(guild.id, retention.note_presence, present=True)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._house.run(guild.id, retention.note_presence, present=False)

    @tasks.loop(hours=1)
    async def _chores(self) -> None:
        shards = Shards(self._bot.shard_count or 1, tuple(self._bot.shards))
        present = {guild.id for guild in self._bot.guilds}  # those in an outage included
        try:
            drop_old_safety_copies(self._house.worker.database, self._house.clock())
            for guild_id in await self._house.run(
                NO_GUILD, retention.note_departures, shards, present
            ):
                while await self._house.run(guild_id, retention.erase_server):
                    pass
                log.info("Erased the data of server %d, which the bot has left", guild_id)
            while await self._house.run(NO_GUILD, retention.prune, shards, self._retention_days):
                pass
        except Exception:
            log.exception("Housekeeping failed; it runs again in an hour")
