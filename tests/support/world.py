"""The real bot and the stand-in in one process, on virtual time, so that a crash costs no wait."""

import asyncio
import contextvars
from contextlib import asynccontextmanager, contextmanager
from functools import partial

import discord
import pytest
import yarl

from blackjack.errors import DatabaseUnavailableError
from cogs import services
from tests.support.fake_members import FakeMember
from tests.support.simulated import make_bot
from tests.support.standin import TOKEN, stand_in
from tests.support.virtual_time import virtual_time

_life = contextvars.ContextVar("life", default=None)
_WAYS_IN = ("connect", "transaction")


class _Life:
    """One run of the bot, and every task that it has started."""

    def __init__(self):
        self.tasks = set()
        self.is_over = False


def _make_task(loop, coroutine, **options):
    task = asyncio.Task(coroutine, loop=loop, **options)
    if life := (options.get("context") or contextvars.copy_context()).get(_life):
        life.tasks.add(task)
        task.add_done_callback(life.tasks.discard)
        if life.is_over:
            task.cancel()
    return task


class World:
    def __init__(self, discord, clock, url):
        self.discord, self.clock, self.url = discord, clock, url
        self.bot = self.heartbeats = None
        self.outages = []  # when the bot was dead, as [from, to]
        self.api_outage = (0, 0)  # when Discord failed every request
        self._life = self._restart = None

    def member(self, number, channel_id=50, **details):
        return FakeMember(self.discord, number, channel_id, **details)

    def tables(self, channel_id=50):
        """The channel's messages that have buttons."""
        return [each for each in self.discord.messages[channel_id].values() if each.buttons]

    def private_tables(self):
        return [each for each in self.discord.private if each.is_v2 and each.buttons]

    def seen_by(self, member):
        """The games' messages on a member's screen, oldest first."""
        own = [each for each in self.private_tables() if each.for_member == member.id]
        return sorted(self.tables(member.channel_id) + own, key=lambda message: message.id)

    async def start(self):
        await self._clear_away()
        self._life = life = _Life()
        self.bot = make_bot(self.url)
        context = contextvars.copy_context()
        context.run(_life.set, life)
        create_task = partial(asyncio.get_running_loop().create_task, context=context)
        await create_task(self.bot.load_blackjack())
        create_task(self.bot.start(TOKEN))
        while not self.bot.casino.timer.probe.connected:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        if self.outages:
            self.outages[-1][1] = self.clock.elapsed

    def kill(self):
        """Like kill -9: from this instant it reaches neither Discord nor its database."""
        self._life.is_over = True
        self.outages.append([self.clock.elapsed, float("inf")])
        self.discord.gateway.sessions.clear()
        for way_in in _WAYS_IN:
            setattr(self.bot.casino.services.house.worker.database, way_in, _refuse)
        for task in self._life.tasks:
            task.cancel()

    async def stop(self):
        """Kill the bot, and let go of its database."""
        self.kill()
        del (
            self.bot.casino.services.house.worker.database.connect
        )  # so that closing empties its log
        await self._clear_away()

    def restart_after(self, seconds):
        async def restart():
            await asyncio.sleep(seconds)
            await self.start()

        self._restart = asyncio.create_task(restart())

    @contextmanager
    def database_away(self):
        with pytest.MonkeyPatch.context() as patch:
            for way_in in _WAYS_IN:
                patch.setattr(self.bot.casino.services.house.worker.database, way_in, _refuse)
            yield

    @contextmanager
    def database_slow(self, seconds):
        """Make every transaction take this long."""
        loop = asyncio.get_running_loop()
        run_at_once = loop.run_in_executor

        async def late(*arguments):
            await asyncio.sleep(seconds)
            return await run_at_once(*arguments)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(loop, "run_in_executor", lambda *each: loop.create_task(late(*each)))
            yield

    async def _clear_away(self):
        if self._life:
            await asyncio.sleep(0.01)
            await self.bot.close()

    async def _keep_gateway_alive(self):
        """discord.py's own heartbeats come from a thread, on the real clock."""
        while True:
            await asyncio.sleep(41)
            await self.discord.gateway.acknowledge_heartbeats()


def _refuse(*_):
    raise DatabaseUnavailableError("it is away")


@asynccontextmanager
async def world(url, coach, validate=True):
    loop = asyncio.get_running_loop()
    with virtual_time() as clock, pytest.MonkeyPatch.context() as patch:
        patch.setattr(loop, "_task_factory", _make_task)
        async with stand_in(validate=validate) as stand:
            patch.setattr(discord.http.Route, "BASE", stand.url)
            gateway = yarl.URL(stand.gateway.url)
            patch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
            patch.setattr(services, "Coach", lambda: coach)
            running = World(stand, clock, url)
            running.heartbeats = asyncio.create_task(running._keep_gateway_alive())
            await running.start()
            try:
                yield running
            finally:
                running.heartbeats.cancel()
                running.kill()
                await running._clear_away()
