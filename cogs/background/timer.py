"""The one timer. It serves stored deadlines and pending redraws, and rests when no game is open."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

import discord
from discord.ext import tasks

from blackjack.house.games import persistence, timeouts
from blackjack.house.games.timeouts import HEARTBEAT_SECONDS, DueWork
from blackjack.store.due import DueGame
from blackjack.store.errors import DatabaseUnavailableError
from blackjack.store.guilds import NO_GUILD
from blackjack.store.shards import Shards
from cogs.background.grader import Grader
from cogs.delivery.display import Display
from cogs.delivery.reminders import send_reminder
from cogs.services import Services, now

log = logging.getLogger(__name__)

MAX_REDRAWS = 40  # at once, and so a second: under Discord's global limit of 50 requests


class Timer:
    def __init__(self, client: discord.Client, services: Services, display: Display) -> None:
        self._display = display
        self.connected: set[int] = set()
        self._client = client
        self._services = services
        self._grader = Grader(services)
        self._cut_off: set[int] = set()  # shards whose members could not play for a while
        self._redraws: dict[int, asyncio.Task[None]] = {}
        self._loop: tasks.Loop[Callable[[], Coroutine[Any, Any, None]]] | None = None
        self._look_at = 0.0
        self._beat_at = 0.0
        self._has_news = False
        self._stopped = False

    def shard_connected(self, shard_id: int) -> None:
        self.connected.add(shard_id)
        self._cut_off.add(shard_id)
        self.look_soon()

    def look_soon(self) -> None:
        """Something has changed: look at what is due within a second."""
        self._has_news = True
        if self._loop is None and not self._stopped:
            self._loop = tasks.loop(seconds=1)(self._tick)
            self._loop.start()

    async def stop(self) -> None:
        """Write down what has been shown, so that the next start need not redraw it."""
        self._stopped = True
        self._rest()
        self._beat_at = 0
        await self._look_ahead()

    async def _tick(self) -> None:
        if not self._has_news and now() < self._look_at:
            return
        try:
            await self._serve()
        except DatabaseUnavailableError as error:
            log.warning("The timer is waiting for the database: %s", error)
            self._cut_off |= self.connected
            self._look_at = 0
        except Exception:
            log.exception("The timer's round failed")
            self._look_at = now() + HEARTBEAT_SECONDS

    async def _serve(self) -> None:
        had_news, self._has_news = self._has_news, False
        work = await self._look_ahead()
        if due := [each for each in work.wakes if each.at <= now()]:
            for each in due:
                await self._wake(each)
            work = await self._look_ahead()
        for each in work.redraws:
            if each.at <= now():
                self._redraw(each)
        if had_news or due:
            self._grader.catch_up(self._shards())
        self._look_at = min([self._beat_at, *(each.at for each in work.wakes + work.redraws)])
        if not work.any_games and not self._has_news:
            self._rest()

    async def _look_ahead(self) -> DueWork:
        reconnected = frozenset(self._cut_off & self.connected)
        confirmed = dict(self._display.confirmed)
        beat = now() >= self._beat_at
        house = self._services.house.with_long_timeout if reconnected else self._services.house
        work = await house.run(
            NO_GUILD, timeouts.look_ahead, self._shards(), reconnected, confirmed, beat=beat
        )
        self._cut_off -= reconnected
        if beat:
            self._beat_at = now() + HEARTBEAT_SECONDS
        for game_id, shown in confirmed.items():
            if self._display.confirmed.get(game_id) is shown:
                del self._display.confirmed[game_id]
        return work

    async def _wake(self, due: DueGame) -> None:
        guild_id, game_id, _ = due
        house = self._services.house
        try:
            reminder = await house.run(guild_id, timeouts.wake, game_id)
        except DatabaseUnavailableError:
            raise
        except Exception:
            log.exception("Setting game %d aside", game_id)
            await house.run(guild_id, persistence.set_aside, game_id)
            return
        if reminder:
            self._services.spawn(
                send_reminder(self._client, self._services, guild_id, game_id, reminder)
            )

    def _redraw(self, due: DueGame) -> None:
        guild_id, game_id, _ = due
        is_in_hand = game_id in self._display.lanes or game_id in self._display.confirmed
        if is_in_hand or game_id in self._redraws or len(self._redraws) >= MAX_REDRAWS:
            return
        self._redraws[game_id] = self._services.spawn(self._display.redraw(guild_id, game_id))
        self._redraws[game_id].add_done_callback(lambda _: self._redraws.pop(game_id))

    def _shards(self) -> Shards:
        return Shards(self._client.shard_count or 1, tuple(sorted(self.connected)))

    def _rest(self) -> None:
        if self._loop:
            self._loop.cancel()
            self._loop = None
