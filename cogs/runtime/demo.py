"""The real bot on simcord's simulated Discord, in a browser."""

import asyncio
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord

from blackjack.settings import Settings
from cogs.client import BlackjackBot
from cogs.runtime.demo_page import LivePage
from cogs.runtime.demo_rivals import Rivals
from cogs.services import open_services

MEMBERS = ("Ann", "Bo", "Cy", "Di", "Ed")
BOT_NAME = "Blackjack"


def run() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the database is removed
    asyncio.run(_serve())


@asynccontextmanager
async def demo(**options: Any) -> AsyncIterator[simcord.Preview]:
    """A server of five, whose first member has typed `/blackjack` with these options."""
    with (
        TemporaryDirectory() as folder,
        open_services(f"sqlite:///{Path(folder) / 'demo.db'}") as services,
    ):
        bot = BlackjackBot(Settings(shard_count=1), services)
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


async def _serve() -> None:
    async with demo(bet="100") as preview:
        print(f"The demo is running. Open {preview.url}")
        print("Play the hand that is dealt there, then try /blackjack and /help.")
        print(f'"Viewing as" switches members, and {MEMBERS[0]} is the admin.')
        print("Bots make up the field of a /tournament.")
        print("Nothing is kept. Ctrl-C stops it.", flush=True)
        await preview.wait_closed()
