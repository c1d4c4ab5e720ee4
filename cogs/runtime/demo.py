"""The real bot on simcord's simulated Discord, in a browser."""

import asyncio
import signal
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord

from blackjack.settings import Settings
from cogs.client import BlackjackBot
from cogs.services import open_services

MEMBERS = ("Ann", "Bo", "Cy", "Di", "Ed")

_CLOCK_STEP_SECONDS = 0.25


def run() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the database is removed
    asyncio.run(_serve())


@asynccontextmanager
async def demo() -> AsyncIterator[simcord.Preview]:
    with (
        TemporaryDirectory() as folder,
        open_services(f"sqlite:///{Path(folder) / 'demo.db'}") as services,
    ):
        bot = BlackjackBot(Settings(shard_count=1), services)
        async with simcord.run(bot, settle_timeout=30) as env:
            guild = env.create_guild("Blackjack demo")
            channel = guild.create_text_channel("blackjack")
            permissions = discord.Permissions(manage_guild=True, manage_messages=True)
            admin = guild.create_role("Admin", permissions=permissions)
            members = [
                guild.add_member(env.create_user(name), roles=[admin] if name == MEMBERS[0] else [])
                for name in MEMBERS
            ]
            await env.settle()
            async with env.preview(channel, viewers=members, layout="channel") as preview:
                clock = asyncio.create_task(_keep_time(env, preview))
                try:
                    yield preview
                finally:
                    clock.cancel()
                    await asyncio.wait([clock])


async def _serve() -> None:
    async with demo() as preview:
        print(f"The demo is running. Open {preview.url}")
        print(f'Type /blackjack there. "Viewing as" switches members; {MEMBERS[0]} is the admin.')
        print("Nothing is kept. Ctrl-C stops it.", flush=True)
        await preview.wait_closed()


async def _keep_time(env: simcord.Env, preview: simcord.Preview) -> None:
    """The simulated clock stands still by itself, and the page shows a timer's edits on request."""
    turn = _take_turns_with_clicks(preview)
    offset = time.time() - env.now().timestamp()
    while True:
        await asyncio.sleep(_CLOCK_STEP_SECONDS)
        async with turn:
            seen = len(env.http_requests)
            await env.advance_time(max(0, time.time() - offset - env.now().timestamp()))
            if len(env.http_requests) > seen:  # only then: a refresh loses a click on its way
                await preview.refresh()


def _take_turns_with_clicks(preview: simcord.Preview) -> asyncio.Lock:
    """A click that arrives while the clock moves is refused, and that freezes the page.

    simcord has no public way to make it wait, which is one reason why its version is pinned.
    """
    turn, serve_click = asyncio.Lock(), preview._action

    async def serve_in_turn(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with turn:
            return await serve_click(context_id, body)

    preview._action = serve_in_turn  # type: ignore[method-assign]
    return turn
