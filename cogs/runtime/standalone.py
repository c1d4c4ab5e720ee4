"""The standalone bot, which loads the extension as any other bot would."""

import logging
from typing import cast

import discord
from discord import app_commands
from discord.ext import commands

from blackjack.house.operating.lease import wait_for_login_turn
from blackjack.settings import Settings

from ..casino import Casino
from ..extension import Blackjack
from .sync import Translator, sync_commands

log = logging.getLogger(__name__)

EXTENSION = __name__.removesuffix(".runtime.standalone")
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)


class BlackjackBot(commands.AutoShardedBot):
    casino: Casino

    def __init__(self, settings: Settings) -> None:
        # It has no use for voice, so a newcomer need not be warned that it cannot speak.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            shard_count=settings.shard_count,
            proxy=settings.proxy,
        )
        self.shard_ids = list(settings.shard_ids) if settings.shard_ids else None
        self.blackjack_settings = settings
        self.login_lanes = 1  # how many shards Discord lets log in at once
        self.tree.error(self._on_command_error)

    async def load_blackjack(self) -> None:
        """Load the extension, unless that is done. Its own error is raised, without a wrapper."""
        if self.get_cog(Blackjack.__cog_name__):
            return
        try:
            await self.load_extension(EXTENSION)
        except commands.ExtensionFailed as failure:
            raise failure.original from None
        self.casino = cast(Blackjack, self.get_cog(Blackjack.__cog_name__)).casino

    async def unload_blackjack(self) -> None:
        await self.remove_cog(Blackjack.__cog_name__)

    async def setup_hook(self) -> None:
        assert self.application_id is not None
        await self.load_blackjack()
        await self.casino.housekeeping.claim_database()  # before a sync or a shard's login
        await self.tree.set_translator(Translator())
        invite = discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)
        log.info("Invite the bot with this link: %s", invite)
        if self.shard_ids is None or 0 in self.shard_ids:  # one process is enough
            await self._sync()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Space out the shards' logins, among all the processes that share a database."""
        house, lane = self.casino.services.house, (shard_id or 0) % self.login_lanes
        if not (house.may_be_shared and await wait_for_login_turn(house, lane)):
            await super().before_identify_hook(shard_id, initial=initial)

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d servers", self.user, len(self.guilds))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        if guild.id == self.blackjack_settings.guild_id:
            await self._sync()

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Answer a command that is gone, as one that Discord has cached may be."""
        if interaction.command is None and self.cogs:
            await self.casino.router.command_failed(interaction, error)

    async def _sync(self) -> None:
        house = self.casino.services.house
        await sync_commands(self, house, self.blackjack_settings.guild_id)
