"""The one timer. It serves stored deadlines and pending redraws, and sleeps in between."""

import asyncio
import logging
from collections import defaultdict
from math import inf

import discord

from blackjack.errors import DatabaseUnavailableError
from blackjack.house.games import timekeeping, timeouts, voiding
from blackjack.house.games.timekeeping import HEARTBEAT_SECONDS, DueWork, Report
from blackjack.house.tournaments import flow
from blackjack.values.due import DueGame
from blackjack.values.shards import NO_GUILD, Shards, shard_of
from cogs.background.alarm import Alarm
from cogs.background.gateway_probe import GatewayProbe
from cogs.background.grader import Grader
from cogs.delivery.display import Display
from cogs.services import Services, now

log = logging.getLogger(__name__)

SPACING_SECONDS = 0.5  # between rounds, so that a busy bot's confirmations share one commit
RETRY_SECONDS = 2
TIME_TO_TRY_AGAIN = 10  # seconds, for a member who was turned away
LATE_SECONDS = 3.5  # a round this late means that presses have been missing Discord's limit too


class Timer:
    def __init__(self, client: discord.Client, services: Services, display: Display) -> None:
        self.probe = GatewayProbe(client)
        self._client = client
        self._services = services
        self._display = display
        self._grader = Grader(services)
        self._alarm = Alarm(self._begin_round)
        self._interrupted: set[int] = set()  # shards that are owed time, once they can hear
        self._unserved_since: dict[int, float] = {}  # by server
        self._round: asyncio.Task[None] | None = None
        self._round_at = inf  # when the next is planned
        self._has_news = False
        self._stopped = False

    def shard_connected(self, shard_id: int) -> None:
        self.probe.connected.add(shard_id)
        self._interrupted.add(shard_id)
        self.look_soon()

    def shard_disconnected(self, shard_id: int) -> None:
        self.probe.connected.discard(shard_id)

    def note_unserved(self, guild_id: int) -> None:
        """A member of this server was turned away through no fault of theirs."""
        self._unserved_since.setdefault(guild_id, now() - TIME_TO_TRY_AGAIN)
        self.look_soon()

    def look_soon(self) -> None:
        self._has_news = True
        self._plan(now() + SPACING_SECONDS)

    async def stop(self) -> None:
        """Write down what has been shown, so that the next start need not redraw it."""
        self._stopped = True
        self._alarm.cancel()
        if self._round:
            await asyncio.wait([self._round])
        await self._look_ahead(self.probe.connected, self._round_at)

    def _plan(self, at: float) -> None:
        if at < self._round_at:
            self._round_at = at
            self._set_alarm()

    def _set_alarm(self) -> None:
        if self._round or self._stopped or self._round_at == inf:
            return
        if self._round_at <= now():
            self._begin_round()
        else:
            self._alarm.set(self._round_at - now() + 0.001)  # never a rounding error too early

    def _begin_round(self) -> None:
        self._alarm.cancel()
        planned_at, self._round_at = self._round_at, inf
        self._round = self._services.spawn(self._run_round(planned_at))

    async def _run_round(self, planned_at: float) -> None:
        try:
            await self._serve(planned_at)
        except Exception as error:
            self._interrupted |= self.probe.connected
            if isinstance(error, DatabaseUnavailableError):
                log.warning("The timer is waiting for the database: %s", error)
                self._plan(now() + RETRY_SECONDS)
            else:
                log.exception("The timer's round failed")
                self._plan(now() + HEARTBEAT_SECONDS)
        self._round = None
        self._set_alarm()

    async def _serve(self, planned_at: float) -> None:
        hearing = await self.probe.answering_shards()
        if silent := self.probe.connected - hearing:
            self._interrupted |= silent
            self._plan(now() + RETRY_SECONDS)
        if not hearing:
            return
        had_news, self._has_news = self._has_news, False
        work = await self._look_ahead(hearing, planned_at)
        self._plan(max(work.next_round_at, work.at + SPACING_SECONDS))
        for due in work.redraws:
            self._display.queues.add(due)
        by_guild = defaultdict(list)
        for due in work.wakes:
            by_guild[due.guild_id].append(due)
        await asyncio.gather(*map(self._wake_in_turn, by_guild.values()))
        if had_news:
            self._grader.catch_up(self._shards(hearing))

    async def _look_ahead(self, hearing: set[int], planned_at: float) -> DueWork:
        shards = self._shards(hearing)
        # The others wait for their shard's own credit, which reaches further back.
        heard = [
            guild for guild in self._unserved_since if shard_of(guild, shards.total) in hearing
        ]
        unserved = {guild: self._unserved_since.pop(guild) for guild in heard}
        interrupted, self._interrupted = self._interrupted & hearing, self._interrupted - hearing
        report = Report(
            shards,
            on_time_until=planned_at + LATE_SECONDS,
            interrupted=frozenset(interrupted),
            unserved_since=unserved,
            shown=self._display.confirmations.take(),
        )
        house = self._services.house.with_long_timeout if interrupted else self._services.house
        work = await house.run(NO_GUILD, timekeeping.look_ahead, report)
        if work.still_owed:
            self._unserved_since |= work.still_owed
            self._plan(now() + RETRY_SECONDS)
        return work

    async def _wake_in_turn(self, games: list[DueGame]) -> None:
        """On PostgreSQL one server can be locked while the others go on."""
        for due in games:
            if due.guild_id in self._unserved_since:
                return  # its clocks are owed time first
            try:
                await self._wake(due)
            except DatabaseUnavailableError as error:
                log.warning("Could not wake game %d: %s", due.game_id, error)
                self.note_unserved(due.guild_id)

    async def _wake(self, due: DueGame) -> None:
        house, guild_id, game_id = self._services.house, due.guild_id, due.game_id
        try:
            reminder = await house.run(guild_id, timeouts.wake, game_id, flow.end_stage)
        except DatabaseUnavailableError:
            raise
        except Exception:
            log.exception("Setting game %d aside", game_id)
            await house.run(guild_id, voiding.set_aside_or_void, game_id)
            return
        if reminder:
            self._services.spawn(self._display.reminders.send(guild_id, game_id, reminder))
        else:
            self._display.queues.add(due)

    def _shards(self, ids: set[int]) -> Shards:
        return Shards(self._client.shard_count or 1, tuple(sorted(ids)))
