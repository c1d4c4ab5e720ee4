"""The extension's running parts, wired to each other and to a bot's events."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from functools import partial
from typing import Any

import discord
from discord.ext import commands

from blackjack.errors import DatabaseInUseError, DatabaseUnavailableError
from blackjack.house.operating.lease import Lease
from blackjack.house.transaction import House
from blackjack.settings import Settings
from blackjack.values.shards import shard_of

from .background.housekeeping import Housekeeping
from .background.shards import given_shards, own_shards
from .background.timer import Timer
from .commands.families import COGS
from .delivery.display import Display
from .dispatch.directory import Directory
from .dispatch.router import Router
from .services import Services, open_services
from .views.ids import is_ours

log = logging.getLogger(__name__)

SHUTDOWN_SECONDS = 8  # Docker kills after 10

AnyBot = commands.Bot | commands.AutoShardedBot
GiveUp = Callable[[Exception], None]


class Casino:
    def __init__(
        self, bot: AnyBot, settings: Settings, services: Services, give_up: GiveUp
    ) -> None:
        self._bot = bot
        self.services = services
        self.directory = Directory(bot.tree, services, settings.left_out)
        self.display = Display(bot, services, self.directory)
        self.timer = Timer(bot, services, self.display)
        self.housekeeping = Housekeeping(
            bot, services, self.display.roles, settings.retention_days, give_up
        )
        self.router = Router(services, self.directory, on_unserved=self.timer.note_unserved)
        self.cogs = [cog(services, self.router, self.display, settings) for cog in COGS]
        services.house.listener.on_change = self.timer.look_soon
        services.house.listener.on_result = partial(bot.dispatch, "blackjack_result")

    @contextmanager
    def listening(self) -> Iterator[None]:
        """Offer the commands and hear the bot's events, until the block ends."""
        listeners = self._listeners()
        with self.directory.offering(each for cog in self.cogs for each in cog.get_app_commands()):
            for event, listener in listeners.items():
                self._bot.add_listener(listener, event)
            try:
                yield
            finally:
                for event, listener in listeners.items():
                    self._bot.remove_listener(listener, event)

    async def on_ready(self) -> None:
        for shard_id in set(own_shards(self._bot).ids) - self.timer.probe.connected:
            self.timer.shard_connected(shard_id)  # it connected before the extension was loaded
        self.housekeeping.start()
        self.services.spawn(self.directory.fetch_ids())

    async def finish(self) -> None:
        """Finish the moves in flight. What is cut short is redrawn at the next start."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.router.close(), SHUTDOWN_SECONDS - 1)
        with suppress(TimeoutError, DatabaseUnavailableError):
            await asyncio.wait_for(self.timer.stop(), 1)

    def _listeners(self) -> dict[str, Callable[..., Coroutine[Any, Any, None]]]:
        shard = "shard_" if isinstance(self._bot, commands.AutoShardedBot) else ""
        return {
            "on_ready": self.on_ready,
            "on_interaction": self._on_interaction,
            f"on_{shard}connect": self._on_connect,
            f"on_{shard}resumed": self._on_connect,
            f"on_{shard}disconnect": self._on_disconnect,
            "on_guild_join": self.housekeeping.on_guild_join,
            "on_guild_remove": self.housekeeping.on_guild_remove,
        }

    async def _on_connect(self, shard_id: int | None = None) -> None:
        self.timer.shard_connected(shard_id or self._bot.shard_id or 0)

    async def _on_disconnect(self, shard_id: int | None = None) -> None:
        self.timer.shard_disconnected(shard_id or self._bot.shard_id or 0)

    async def _on_interaction(self, interaction: discord.Interaction) -> None:
        self.timer.probe.note_frame(shard_of(interaction.guild_id or 0, self._bot.shard_count or 1))
        data: Any = interaction.data or {}
        if is_ours(data.get("custom_id", "")):
            self.housekeeping.note_use(interaction)  # first, or it could undo a later removal
            await self.router.press(interaction)
        elif getattr(interaction.command, "binding", None) in self.cogs:
            self.housekeeping.note_use(interaction)
            self.directory.note_command(data)


async def open_casino(
    stack: AsyncExitStack, bot: AnyBot, settings: Settings, give_up: GiveUp
) -> Casino:
    """Serve blackjack through the bot until the stack is closed, which leaves nothing behind.

    `give_up` is called if the database turns out to be another application's or process's.
    """
    services = await open_services(stack, settings.database_url)
    _log_where_the_data_is(services.house)
    if services.house.may_be_shared:
        lease = Lease(services.house, given_shards(bot))
        stack.push_async_callback(lease.give_up)
        await lease.take()
        services.spawn(_keep(lease, give_up))
    casino = Casino(bot, settings, services, give_up)
    stack.push_async_callback(casino.display.close)
    stack.push_async_callback(services.cancel_tasks)
    if bot.application_id:
        await casino.housekeeping.claim_database()
    stack.push_async_callback(casino.housekeeping.stop)
    stack.enter_context(casino.listening())
    stack.push_async_callback(casino.finish)
    if bot.is_ready():
        await casino.on_ready()
    return casino


async def _keep(lease: Lease, give_up: GiveUp) -> None:
    try:
        await lease.keep()
    except DatabaseInUseError as error:
        give_up(error)


def _log_where_the_data_is(house: House) -> None:
    database = house.worker.database
    if house.is_new:
        log.warning(
            "Made a new, empty database at %s. If you see this at every start, that disk is being "
            "wiped, and all chips with it: keep the database on storage that lasts.",
            database,
        )
    else:
        log.info("The database is at %s", database)
