"""The bot: its cogs, and the events that concern all of them."""

import logging

import discord
from discord.ext import commands

from blackjack.house.operating import application
from blackjack.house.operating.lease import wait_for_login_turn
from blackjack.settings import Settings
from blackjack.values.shards import NO_GUILD, shard_of
from cogs.background.housekeeping import Housekeeping
from cogs.background.timer import Timer
from cogs.commands.admin import Admin
from cogs.commands.chips import Chips
from cogs.commands.coach import Coaching
from cogs.commands.fairness import Fairness
from cogs.commands.help import Help
from cogs.commands.learning import Learning
from cogs.commands.mydata import MyData
from cogs.commands.play import Play
from cogs.commands.sync import Translator, sync_commands
from cogs.commands.tournament import Tournaments
from cogs.delivery.display import Display
from cogs.dispatch.router import Router
from cogs.services import Services

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)

COGS = (Play, Help, Chips, Coaching, Learning, Tournaments, Fairness, Admin, MyData)

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)

# The bot has no use for voice, so a newcomer need not be warned that it cannot speak.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class BlackjackBot(commands.AutoShardedBot):
    def __init__(self, settings: Settings, services: Services) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=settings.shard_count,
        )
        self.shard_ids = list(settings.shard_ids) if settings.shard_ids else None
        self.settings = settings
        self.services = services
        self.login_lanes = 1  # how many shards Discord lets log in at once
        self.display = Display(self, services)
        self.timer = Timer(self, services, self.display)
        self.housekeeping = Housekeeping(self, services, settings.retention_days)
        self.router = Router(services, on_unserved=self.timer.note_unserved)
        self.tree.error(self.router.command_failed)
        services.house.listener.notify = self.timer.look_soon

    async def close(self) -> None:
        await super().close()
        await self.display.close()

    async def setup_hook(self) -> None:
        assert self.application_id is not None
        house = self.services.house.with_long_timeout
        await house.run(NO_GUILD, application.claim, self.application_id)
        for cog in COGS:
            await self.add_cog(cog(self.services, self.router, self.display, self.settings))
        await self.tree.set_translator(Translator())
        await self.add_cog(self.housekeeping)
        invite = discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)
        log.info("Invite the bot with this link: %s", invite)
        if self.shard_ids is None or 0 in self.shard_ids:  # one process is enough
            await self._sync()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Space out the shards' logins, among all the processes that share a database."""
        house, lane = self.services.house, (shard_id or 0) % self.login_lanes
        if not (house.may_be_shared and await wait_for_login_turn(house, lane)):
            await super().before_identify_hook(shard_id, initial=initial)

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d servers", self.user, len(self.guilds))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self.timer.probe.note_frame(shard_of(interaction.guild_id or 0, self.shard_count or 1))
        self.housekeeping.note_use(interaction)  # now, or it could undo a later removal of the bot
        if interaction.type in _PRESSES:
            await self.router.press(interaction)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        if guild.id == self.settings.guild_id:
            await self._sync()

    async def on_shard_connect(self, shard_id: int) -> None:
        self.timer.shard_connected(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.timer.shard_connected(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.timer.shard_disconnected(shard_id)

    async def _sync(self) -> None:
        await sync_commands(self, self.services.house.with_long_timeout, self.settings.guild_id)
