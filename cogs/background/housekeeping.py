"""Regular chores, and the notes of which servers still use the bot that those go by."""

import asyncio
import logging
from collections.abc import Callable

import discord
from discord.ext import tasks

from blackjack.errors import DatabaseUnavailableError, UnusableDatabaseError
from blackjack.house.chips import bank
from blackjack.house.chips.bank import DAY
from blackjack.house.operating import application
from blackjack.house.operating.chores import do_chores, keep_appointments
from blackjack.house.privacy import retention
from blackjack.house.transaction import Member
from blackjack.values.shards import NO_GUILD

from ..delivery.roles import Roles
from ..dispatch.interactions import guild_of, member_of
from ..services import Services
from .shards import own_shards

log = logging.getLogger(__name__)


class Housekeeping:
    def __init__(
        self,
        client: discord.Client,
        services: Services,
        roles: Roles,
        retention_days: int,
        give_up: Callable[[Exception], None],
    ) -> None:
        self._client = client
        self._house = services.house
        self._roles = roles
        self._spawn = services.spawn
        self._retention_days = retention_days
        self._give_up = give_up
        self._today = 0.0
        # By server and member: the name under which their use today is stored.
        self._noted: dict[int, dict[int, str]] = {}

    def start(self) -> None:
        for loop in (self._chores, self._appointments):
            if not loop.is_running():
                loop.start()

    async def stop(self) -> None:
        for loop in (self._chores, self._appointments):
            if task := loop.get_task():
                loop.cancel()
                await asyncio.wait([task])

    async def claim_database(self) -> None:
        """Raise `UnusableDatabaseError` if the data is another application's."""
        assert self._client.application_id is not None
        await self._house.run(NO_GUILD, application.claim, self._client.application_id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._house.run(guild.id, retention.note_membership, is_member=True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._noted.pop(guild.id, None)
        await self._house.run(guild.id, retention.note_membership, is_member=False)

    def note_use(self, interaction: discord.Interaction) -> None:
        """Write down, once a day and for a new name, that the server and the member use the bot."""
        guild_id, member = guild_of(interaction), member_of(interaction)
        if (today := self._house.clock() // DAY) != self._today:
            self._today, self._noted = today, {}
        if guild_id == NO_GUILD or self._noted.get(guild_id, {}).get(member.id) == member.name:
            return
        is_first = guild_id not in self._noted
        self._noted.setdefault(guild_id, {})[member.id] = member.name
        self._spawn(self._store_use(guild_id, member, is_first))

    async def _store_use(self, guild_id: int, member: Member, is_first: bool) -> None:
        try:
            if is_first:
                is_member = self._client.get_guild(guild_id) is not None
                await self._house.run(guild_id, retention.note_use, is_member=is_member)
            await self._house.run(guild_id, bank.note_use, member)
        except DatabaseUnavailableError:
            self._noted.pop(guild_id, None)

    @tasks.loop(hours=1)
    async def _chores(self) -> None:
        joined = {guild.id for guild in self._client.guilds}  # those in an outage included
        try:
            await self.claim_database()  # a host may have loaded the extension before its login
            await do_chores(self._house, own_shards(self._client), joined, self._retention_days)
        except UnusableDatabaseError as error:
            self._give_up(error)
        except DatabaseUnavailableError as error:
            log.warning("Housekeeping runs again in an hour, as the database is away: %s", error)
        except Exception:
            log.exception("Housekeeping failed; it runs again in an hour")

    @tasks.loop(minutes=1)
    async def _appointments(self) -> None:
        try:
            await keep_appointments(self._house, own_shards(self._client))
            await self._roles.settle_what_is_due(own_shards(self._client))
        except DatabaseUnavailableError as error:
            log.warning("Scheduled work waits a minute, as the database is away: %s", error)
        except Exception:
            log.exception("Scheduled work failed; it runs again in a minute")
