"""Hourly chores, and the notes of which servers still use the bot that those go by."""

import logging

import discord
from discord.ext import commands, tasks

from blackjack.errors import DatabaseUnavailableError
from blackjack.house.chips import bank
from blackjack.house.chips.bank import DAY
from blackjack.house.operating.chores import do_chores
from blackjack.house.privacy import retention
from blackjack.values.shards import NO_GUILD, Shards
from cogs.dispatch.interactions import guild_of
from cogs.services import Services

log = logging.getLogger(__name__)


class Housekeeping(commands.Cog):
    def __init__(
        self, bot: commands.AutoShardedBot, services: Services, retention_days: int
    ) -> None:
        self._bot = bot
        self._house = services.house.with_long_timeout
        self._spawn = services.spawn
        self._retention_days = retention_days
        self._today = 0.0
        self._noted: dict[int, set[int]] = {}  # by server: the members whose use today is stored

    async def cog_unload(self) -> None:
        self._chores.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._chores.is_running():
            self._chores.start()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._house.run(guild.id, retention.note_membership, is_member=True)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._noted.pop(guild.id, None)
        await self._house.run(guild.id, retention.note_membership, is_member=False)

    def note_use(self, interaction: discord.Interaction) -> None:
        """Write down, once a day, that the server and the member use the bot."""
        guild_id, member_id = guild_of(interaction), interaction.user.id
        if (today := self._house.clock() // DAY) != self._today:
            self._today, self._noted = today, {}
        if guild_id == NO_GUILD or member_id in self._noted.get(guild_id, ()):
            return
        is_first = guild_id not in self._noted
        self._noted.setdefault(guild_id, set()).add(member_id)
        self._spawn(self._store_use(guild_id, member_id, is_first))

    async def _store_use(self, guild_id: int, member_id: int, is_first: bool) -> None:
        try:
            if is_first:
                is_member = self._bot.get_guild(guild_id) is not None
                await self._house.run(guild_id, retention.note_use, is_member=is_member)
            await self._house.run(guild_id, bank.note_use, member_id)
        except DatabaseUnavailableError:
            self._noted.pop(guild_id, None)

    @tasks.loop(hours=1)
    async def _chores(self) -> None:
        shards = Shards(self._bot.shard_count or 1, tuple(self._bot.shards))
        joined = {guild.id for guild in self._bot.guilds}  # those in an outage included
        try:
            await do_chores(self._house, shards, joined, self._retention_days)
        except DatabaseUnavailableError as error:
            log.warning("Housekeeping runs again in an hour, as the database is away: %s", error)
        except Exception:
            log.exception("Housekeeping failed; it runs again in an hour")
