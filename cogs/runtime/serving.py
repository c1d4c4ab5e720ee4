"""Running against Discord until a signal says to stop."""

import asyncio
import logging
from contextlib import AsyncExitStack, suppress

import discord

from blackjack.errors import DatabaseUnavailableError
from blackjack.house.operating.lease import Lease
from blackjack.house.transaction import House
from blackjack.settings import WHERE_TO_GET_A_TOKEN, Settings, SettingsError
from cogs.client import BlackjackBot
from cogs.dispatch.failures import DISCORD_FAILURES
from cogs.dispatch.replies import in_time
from cogs.runtime import login
from cogs.runtime.health import serve_health
from cogs.runtime.signals import on_signal
from cogs.services import Services, open_services

log = logging.getLogger(__name__)

SHUTDOWN_SECONDS = 8  # Docker kills after 10
LOGIN_SECONDS = 90  # the sync of the commands included

_REJECTED_TOKEN = f"Discord rejected DISCORD_TOKEN: {WHERE_TO_GET_A_TOKEN}"
_FATAL_CLOSE_CODES = {
    4004: _REJECTED_TOKEN,
    4010: "Discord rejected SHARD_IDS or SHARD_COUNT: correct them, or leave both empty.",
    4011: "Discord wants more shards: raise SHARD_COUNT, or leave it empty.",
}


def run(settings: Settings) -> None:
    with open_services(settings.database_url) as services:
        _log_where_the_data_is(services.house)
        try:
            asyncio.run(_serve(settings, services))
        except discord.LoginFailure:
            raise SettingsError(_REJECTED_TOKEN) from None
        except discord.ConnectionClosed as closed:
            if closed.code in _FATAL_CLOSE_CODES:
                raise SettingsError(_FATAL_CLOSE_CODES[closed.code]) from None
            raise
        except (*DISCORD_FAILURES, discord.GatewayNotFound) as error:
            raise login.explained(error) from None


def _log_where_the_data_is(house: House) -> None:
    database = house.worker.database
    if house.is_new:
        log.warning(
            "Made a new, empty database at %s. If you see this at every start, that disk is being "
            "wiped, and all chips with it: point DATABASE_URL at storage that lasts.",
            database,
        )
    else:
        log.info("The database is at %s", database)


async def _serve(settings: Settings, services: Services) -> None:
    stop = on_signal()
    async with AsyncExitStack() as stack:
        lease = Lease(services.house, settings.shards) if services.house.may_be_shared else None
        if lease:
            stack.push_async_callback(lease.give_up)  # once the bot has left the gateway
        bot = await stack.enter_async_context(BlackjackBot(settings, services))
        if settings.health_port:
            await stack.enter_async_context(
                serve_health(bot, settings.health_host, settings.health_port)
            )
        running = asyncio.create_task(_start(bot, lease))
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
        log.info("Stopping: finishing the moves in flight")
        await _finish(bot)
        running.cancel()


async def _start(bot: BlackjackBot, lease: Lease | None) -> None:
    if lease is None:
        await _log_in_and_serve(bot)
        return
    await lease.take()
    both = [asyncio.create_task(work) for work in (_log_in_and_serve(bot), lease.keep())]
    try:
        await next(asyncio.as_completed(both))
    finally:
        for task in both:
            task.cancel()


async def _log_in_and_serve(bot: BlackjackBot) -> None:
    await in_time(bot.login(bot.settings.token), LOGIN_SECONDS)
    await login.respect_login_limits(bot)
    await bot.connect()


async def _finish(bot: BlackjackBot) -> None:
    # Whatever is cut short here is in the database, and the next start redraws it.
    with suppress(TimeoutError, DatabaseUnavailableError):
        async with asyncio.timeout(SHUTDOWN_SECONDS):
            await bot.router.close()
            await bot.timer.stop()
