"""Running against Discord until a signal says to stop."""

import asyncio
import logging
from contextlib import AsyncExitStack

import discord

from blackjack.settings import Settings
from blackjack.settings.sources import WHERE_TO_GET_A_TOKEN, SettingsError

from ..dispatch.failures import DISCORD_FAILURES
from ..dispatch.replies import in_time
from . import login
from .health import serve_health, serve_probe
from .signals import on_signal
from .standalone import BlackjackBot

log = logging.getLogger(__name__)

LOGIN_SECONDS = 90  # the sync of the commands included

_REJECTED_TOKEN = f"Discord rejected DISCORD_TOKEN: {WHERE_TO_GET_A_TOKEN}"
_FATAL_CLOSE_CODES = {
    4004: _REJECTED_TOKEN,
    4010: "Discord rejected SHARD_IDS or SHARD_COUNT: correct them, or leave both empty.",
    4011: "Discord wants more shards: raise SHARD_COUNT, or leave it empty.",
}


def run(settings: Settings) -> None:
    try:
        asyncio.run(_serve(settings))
    except discord.LoginFailure:
        raise SettingsError(_REJECTED_TOKEN) from None
    except discord.ConnectionClosed as closed:
        if closed.code in _FATAL_CLOSE_CODES:
            raise SettingsError(_FATAL_CLOSE_CODES[closed.code]) from None
        raise
    except (*DISCORD_FAILURES, discord.GatewayNotFound) as error:
        raise login.explained(error) from None


async def _serve(settings: Settings) -> None:
    stop = on_signal()
    async with BlackjackBot(settings) as bot:
        endings = [
            asyncio.create_task(each)
            for each in (_log_in_and_serve(bot, settings), _until_it_fails(bot), stop.wait())
        ]
        try:
            await next(asyncio.as_completed(endings))
            log.info("Stopping: finishing the moves in flight")
        finally:
            await bot.unload_blackjack()  # while the gateway is still up
            for task in endings:
                task.cancel()
            await asyncio.wait(endings)


async def _log_in_and_serve(bot: BlackjackBot, settings: Settings) -> None:
    async with AsyncExitStack() as stack:
        if settings.probe_port:
            await stack.enter_async_context(serve_probe(settings.probe_port))
        await bot.load_blackjack()  # first, as a migration may take longer than a login is allowed
        if settings.health_port:
            health = serve_health(bot, settings.health_host, settings.health_port)
            await stack.enter_async_context(health)
        await in_time(bot.login(settings.token), LOGIN_SECONDS)
        await login.respect_login_limits(bot)
        await bot.connect()


async def _until_it_fails(bot: BlackjackBot) -> None:
    raise await bot.wait_for("blackjack_failure")
