"""The one timer. It serves stored deadlines and pending redraws, and sleeps in between."""

import asyncio
import logging
from collections import defaultdict
from math import inf

import discord

from blackjack.errors import DatabaseUnavailableError
from blackjack.house import games
from blackjack.house.live import timer
from blackjack.house.live.reminders import Reminder
from blackjack.house.live.timer import HEARTBEAT_SECONDS, DueWork, TickReport
from blackjack.house.tables import voiding
from blackjack.values.due import DueGame
from blackjack.values.shards import NO_GUILD, Shards, shard_of

from ..delivery.display import Display
from ..services import Services, now
from .gateway_probe import GatewayProbe
from .grader import Grader
from .sleeper import Sleeper

log = logging.getLogger(__name__)

SPACING_SECONDS = 0.5  # between ticks, so that a busy bot's confirmations share one commit
RETRY_SECONDS = 2
TIME_TO_TRY_AGAIN = 10  # seconds, for a member who was turned away
LATE_SECONDS = 3.5  # a tick this late means that presses have been missing Discord's limit too


class Timer:
    def __init__(self, client: discord.Client, services: Services, display: Display) -> None:
        self.probe = GatewayProbe(client)
        self._client = client
        self._services = services
        self._display = display
        self._grader = Grader(services)
        self._sleeper = Sleeper(self._begin_tick)
        self._interrupted: set[int] = set()  # shards that are owed time, once they can hear
        self._unserved_since: dict[int, float] = {}  # by server
        self._waking: set[int] = set()  # the servers whose games are being woken
        self._tick: asyncio.Task[None] | None = None
        self._tick_at = inf  # when the next is planned
        self._has_news = False
        self._stopped = False

    def shard_connected(self, shard_id: int) -> None:
        self.probe.connected.add(shard_id)
        self._interrupted.add(shard_id)
        self.look_soon()

    def shard_disconnected(self, shard_id: int) -> None:
        self.probe.connected.discard(shard_id)

    def note_unserved(self, guild_id: int) -> None:
        """Note that a member of this server was turned away through no fault of theirs."""
        self._unserved_since.setdefault(guild_id, now() - TIME_TO_TRY_AGAIN)
        self.look_soon()

    def look_soon(self) -> None:
        self._has_news = True
        self._plan(now() + SPACING_SECONDS)

    async def stop(self) -> None:
        """Write down what has been shown, so that the next start need not redraw it."""
        self._stopped = True
        self._sleeper.cancel()
        if self._tick:
            await asyncio.wait([self._tick])
        if self.probe.connected:
            await self._tick_in_database(self.probe.connected, self._tick_at)

    def _plan(self, at: float) -> None:
        if at < self._tick_at:
            self._tick_at = at
            self._sleep_until_due()

    def _sleep_until_due(self) -> None:
        if self._tick or self._stopped or self._tick_at == inf:
            return
        if self._tick_at <= now():
            self._begin_tick()
        else:
            self._sleeper.set(self._tick_at - now() + 0.001)  # never a rounding error too early

    def _begin_tick(self) -> None:
        self._sleeper.cancel()
        planned_at, self._tick_at = self._tick_at, inf
        self._tick = self._services.spawn(self._run_tick(planned_at))

    async def _run_tick(self, planned_at: float) -> None:
        try:
            await self._serve(planned_at)
        except Exception as error:
            self._interrupted |= self.probe.connected
            if isinstance(error, DatabaseUnavailableError):
                log.warning("The timer is waiting for the database: %s", error)
                self._plan(now() + RETRY_SECONDS)
            else:
                log.exception("The timer's tick failed")
                self._plan(now() + HEARTBEAT_SECONDS)
        self._tick = None
        self._sleep_until_due()

    async def _serve(self, planned_at: float) -> None:
        answering = await self.probe.answering_shards()
        if silent := self.probe.connected - answering:
            self._interrupted |= silent
            self._plan(now() + RETRY_SECONDS)
        if not answering:
            return
        had_news, self._has_news = self._has_news, False
        work = await self._tick_in_database(answering, planned_at)
        self._plan(max(work.next_tick_at, work.at + SPACING_SECONDS))
        for due in work.redraws:
            self._display.queues.add(due)
        by_guild = defaultdict(list)
        for due in work.wakes:
            by_guild[due.guild_id].append(due)
        for guild_id in by_guild.keys() - self._waking:
            self._waking.add(guild_id)
            self._services.spawn(self._wake_in_turn(guild_id, by_guild[guild_id]))
        if had_news:
            self._grader.catch_up(self._shards(answering))

    async def _tick_in_database(self, answering: set[int], planned_at: float) -> DueWork:
        shards = self._shards(answering)
        # The others wait for their shard's own credit, which reaches further back.
        heard = [
            guild for guild in self._unserved_since if shard_of(guild, shards.total) in answering
        ]
        unserved = {guild: self._unserved_since.pop(guild) for guild in heard}
        interrupted, self._interrupted = (
            self._interrupted & answering,
            self._interrupted - answering,
        )
        report = TickReport(
            shards,
            on_time_until=planned_at + LATE_SECONDS,
            interrupted=frozenset(interrupted),
            unserved_since=unserved,
            shown=self._display.confirmations.take(),
        )
        work = await self._services.house.apart("timer").run(NO_GUILD, timer.tick, report)
        if work.still_owed:
            self._unserved_since |= work.still_owed
            self._plan(now() + RETRY_SECONDS)
        if now() - work.at > LATE_SECONDS and not interrupted:  # members have had to wait too
            self._interrupted |= answering
            return work._replace(wakes=[])
        return work

    async def _wake_in_turn(self, guild_id: int, wakes: list[DueGame]) -> None:
        """Wake one server's games. On PostgreSQL it can be locked while the others go on."""
        try:
            for due in wakes:
                if guild_id in self._unserved_since:
                    return  # its clocks are owed time first
                await self._wake(due)
        except DatabaseUnavailableError as error:
            log.warning("Could not wake a game: %s", error)
            self.note_unserved(guild_id)
        finally:
            self._waking.remove(guild_id)

    async def _wake(self, due: DueGame) -> None:
        house, guild_id, game_id = self._services.house, due.guild_id, due.game_id
        try:
            mention = await house.run(guild_id, games.wake, game_id)
        except DatabaseUnavailableError:
            raise
        except Exception:
            log.exception("Setting game %d aside", game_id)
            await house.run(guild_id, voiding.set_aside_or_void, game_id)
            return
        if isinstance(mention, Reminder):
            self._services.spawn(self._display.reminders.send(mention))
        elif mention:
            self._services.spawn(self._display.reminders.summon(mention))
        else:
            self._display.queues.add(due)

    def _shards(self, ids: set[int]) -> Shards:
        return Shards(self._client.shard_count or 1, tuple(sorted(ids)))
