"""The real bot on simcord's simulated Discord, in a browser."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import discord
import simcord
import simcord.interactions

from blackjack.settings import Settings
from blackjack.settings.sources import SettingsError

from ..views.catalogues import supported_locales
from .demo_page import LivePage
from .demo_rivals import Rivals
from .logs import set_up_logging
from .signals import on_signal
from .standalone import BlackjackBot

MEMBERS = ("Ann", "Bo", "Cy", "Di", "Ed")
BOT_NAME = "Blackjack"


def run(language: str) -> None:
    set_up_logging("ERROR")  # its database is new each time, which is no cause for a warning
    with speaking(locale_named(language)):
        asyncio.run(_serve())


def locale_named(typed: str) -> str:
    """The Discord locale for a language as people name one: de, pt, PT_br or de_DE.UTF-8."""
    wanted, supported = typed.lower().replace("_", "-").partition(".")[0], supported_locales()
    exact = [each for each in supported if each.lower() == wanted]
    alike = [each for each in supported if each.partition("-")[0] == wanted.partition("-")[0]]
    if not alike:
        raise SettingsError(f"There is no language {typed!r}. Choose from {', '.join(supported)}.")
    return (exact or alike)[-1]


@contextmanager
def speaking(locale: str) -> Iterator[None]:
    """Give every simulated member this Discord language. simcord knows only English."""
    make_payload = simcord.interactions.base_payload

    def in_that_language(*args: Any, **kwargs: Any) -> Any:
        record, payload = make_payload(*args, **kwargs)
        return record, payload | {"locale": locale}

    with patch.object(simcord.interactions, "base_payload", in_that_language):
        yield


@asynccontextmanager
async def demo(**options: Any) -> AsyncIterator[simcord.Preview]:
    """A server of five, whose first member has typed `/blackjack` with these options."""
    with TemporaryDirectory() as folder:
        url = f"sqlite:///{Path(folder) / 'demo.db'}"
        bot = BlackjackBot(Settings(database_url=url, shard_count=1))
        async with simcord.run(bot, settle_timeout=30) as env:
            env.backend.bot_user.name = BOT_NAME
            guild = env.create_guild("Blackjack demo")
            channel = guild.create_text_channel("blackjack")
            permissions = discord.Permissions(manage_guild=True, manage_messages=True)
            admin = guild.create_role("Admin", permissions=permissions)
            members = [
                guild.add_member(env.create_user(name), roles=[admin] if name == MEMBERS[0] else [])
                for name in MEMBERS
            ]
            rivals = Rivals(env, guild, channel)
            await env.settle()
            await members[0].slash(channel, "blackjack", **options)
            async with env.preview(channel, viewers=members, layout="channel") as preview:
                clock = asyncio.create_task(LivePage(env, preview).keep_time(rivals.act))
                try:
                    yield preview
                finally:
                    clock.cancel()
                    await asyncio.wait([clock])
                    await bot.unload_blackjack()


async def _serve() -> None:
    stop = on_signal()  # so that the database is removed, however often Ctrl-C is pressed
    async with demo() as preview:
        print(f"The demo is running. Open {preview.url}")
        print(f"Play {MEMBERS[0]}'s hand there with Hit and Stay.")
        print(
            f'For a table, type /blackjack mode:table. Switch "Viewing as" to {MEMBERS[1]}, a '
            f"spectator, and press Join. Then press Start or Simulate as {MEMBERS[0]}."
        )
        print(f"/help has the rest, and {MEMBERS[0]} is the admin.")
        print("Bots make up the field of a /tournament.")
        print("Nothing is kept. Ctrl-C stops it.", flush=True)
        endings = [asyncio.create_task(each) for each in (stop.wait(), preview.wait_closed())]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
