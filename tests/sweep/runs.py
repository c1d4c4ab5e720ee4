"""One run of a script, with one fault."""

import asyncio
import logging
from itertools import product
from typing import NamedTuple

import pytest

from blackjack.engine import record
from tests.support.cards import Stacker
from tests.support.databases import audit
from tests.support.standin import Failure
from tests.support.world import world as make_world
from tests.sweep.evening import Evening
from tests.sweep.faults import AFTER, BEFORE, FAULTS, REFUSALS
from tests.sweep.tournament import GameNight, WeeklyNight
from tests.sweep.watch import Watch

REPAIR_SECONDS = 30
STRANGER = 99

# Patient members wait until every message is right, so no later press can cover up a missing
# repair. Hasty ones press on while the fault is still in the air.
TEMPERS = ("patient", "hasty")
SCRIPTS = {"evening": Evening, "tournament": GameNight, "weekly": WeeklyNight}


class Case(NamedTuple):
    request: int = 0  # counted from 1; with 0, nothing fails
    fault: str = "5xx"
    temper: str = "patient"
    script: str = "evening"


class Outcome(NamedTuple):
    problems: list
    requests: list  # the kind of each
    was_injected: bool
    idle_turns: int
    skipped: list


def all_cases(script, requests):
    return [Case(*each, script) for each in product(range(1, requests + 1), FAULTS, TEMPERS)]


class _Errors(logging.Handler):
    def __init__(self, problems):
        super().__init__(logging.ERROR)
        self.emit = lambda entry: problems.append(f"logged: {self.format(entry)}")


class _Run:
    def __init__(self, case, world):
        self.case, self.world, self.watch = case, world, Watch(world)
        self.requests = []
        self.was_injected = False
        self._struck = None
        self.script = SCRIPTS[case.script](world, self._pause)

    async def play(self):
        self.world.discord.trouble = self._before
        self.world.discord.trouble_afterwards = self._after
        with self.watch.watching():
            await self.script.play()
            await asyncio.sleep(REPAIR_SECONDS)
            await self._wait_for_repairs()
        return self.script.skipped

    async def _before(self, kind, where):
        if kind not in ("login", "commands", "sync"):
            self.requests.append(kind)
            if len(self.requests) == self.case.request:
                self._struck = where
                await self._inject(BEFORE, where)
            if self.world.clock.elapsed < self.world.api_outage[1]:
                raise Failure(503, 0)

    async def _after(self, kind, where):
        if where is self._struck:
            await self._inject(AFTER, where)

    async def _inject(self, moment, where):
        due, fault = FAULTS[self.case.fault]
        if due == moment:
            self.was_injected = True
            await fault(self.world, where)

    async def _pause(self, insist=False):
        await asyncio.sleep(1)
        if insist or self.case.temper == "patient":
            await self._wait_for_repairs()

    async def _wait_for_repairs(self):
        for second in range(2 * REPAIR_SECONDS):
            await asyncio.sleep(max(0, self.world.api_outage[1] - self.world.clock.elapsed))
            if not (amiss := self.watch.what_is_amiss()):
                return
            if second == REPAIR_SECONDS and not await self._ask_for_them(amiss):
                break
            await asyncio.sleep(1)
        self.watch.problems.append(f"after request {len(self.requests)}: {list(amiss.values())}")

    async def _ask_for_them(self, amiss):
        """It may take a member to mend things only after a refusal, which is not retried, or
        where a private table needs a new message, which only an interaction can bring.
        """
        games, shown = (
            {game.id: game for game, _ in self.watch.open_games()},
            self.watch.messages_by_game(),
        )
        stranded = {
            id_ for id_, game in games.items() if game.message.is_private and not game.message.posts
        }
        if self.case.fault == "too many edits":
            stranded |= {id_ for id_, messages in shown.items() if messages[0].ephemeral}
        if self.case.fault not in REFUSALS and not amiss.keys() <= stranded:
            return False
        for game_id in amiss:
            game, messages = games.get(game_id), shown[game_id]
            if game and not messages:
                await self.script.ask_for(game)
            elif game is None or not game.message.reachable or len(messages) > 1:
                live_id = game and game.message.id  # a stray message is mended by a press on it
                message = min(messages, key=lambda each: each.id == live_id)
                presser = message.for_member if message.ephemeral else STRANGER
                member = self.world.member(presser, message.channel_id)
                await member.press(message, next(iter(message.buttons)))
        return True


async def run(case, url, coach, validate=False):
    stacker, logged = Stacker(record.shuffled), []
    stacker(*SCRIPTS[case.script].decks)
    errors = _Errors(logged)
    logging.getLogger().addHandler(errors)
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(record, "shuffled", stacker.shuffled)
            async with make_world(url, coach, validate) as world:
                played = _Run(case, world)
                skipped = await played.play()
            problems = played.watch.problems + played.script.problems + world.discord.problems
            problems += logged + audit(url)
    finally:
        logging.getLogger().removeHandler(errors)
    return Outcome(problems, played.requests, played.was_injected, played.watch.idle_turns, skipped)
