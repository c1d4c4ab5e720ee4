"""A steady load on a bot process, and what it costs that process."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from itertools import cycle
from random import Random
from typing import Any, NamedTuple

from tests.support.crowd import Party, fund_everyone
from tests.support.fake_members import Answer
from tests.support.process import BotProcess
from tests.support.standin import StandIn

RATE = 100
TABLES = 200

Step = Callable[[], Coroutine[Any, Any, list[Answer | None]]]


class Cost(NamedTuple):
    cpu_ms: float  # for each answer, the odds worker and background work included
    latencies_ms: list[float]
    unanswered: int
    private: int


class Load(NamedTuple):
    bot: BotProcess
    steps: list[Step]


async def measure(bot: BotProcess, steps: list[Step], seconds: float) -> Cost:
    (cost,) = await side_by_side([Load(bot, steps)], seconds)
    return cost


async def side_by_side(loads: list[Load], seconds: float, times: int = 1) -> list[Cost]:
    """Each in turn for `seconds`, `times` over. Short turns share out the machine's slow spells."""
    cpu_before = [load.bot.cpu_seconds() for load in loads]
    results: list[list[Answer | None]] = [[] for _ in loads]
    for _ in range(times):
        for load, so_far in zip(loads, results, strict=True):
            so_far += await _play(load.steps, seconds)
    await asyncio.sleep(3)  # for the grading that those rounds are still owed
    return [
        _cost(load.bot.cpu_seconds() - before, its_results)
        for load, before, its_results in zip(loads, cpu_before, results, strict=True)
    ]


async def _play(steps: list[Step], seconds: float) -> list[Answer | None]:
    """Steps start on a fixed schedule, so a slow answer cannot hide the ones behind it."""
    start, started = time.perf_counter(), []
    for number, step in zip(range(int(seconds * RATE)), cycle(steps)):
        await asyncio.sleep(start + number / RATE - time.perf_counter())
        started.append(asyncio.create_task(step()))
    return [answer for answers in await asyncio.gather(*started) for answer in answers]


def _cost(cpu_seconds: float, results: list[Answer | None]) -> Cost:
    answers = [answer for answer in results if answer]
    return Cost(
        cpu_seconds * 1_000 / len(answers),
        [answer.seconds * 1_000 for answer in answers],
        len(results) - len(answers),
        sum(bool(answer.message and answer.message.ephemeral) for answer in answers),
    )


async def warm_tables(discord: StandIn, bot: BotProcess) -> list[Step]:
    """A quarter each of solo, lone casino, table and shared casino games, already in full swing."""
    await fund_everyone(discord)
    parties = [Party(discord, number, Random(number)) for number in range(TABLES)]
    steps: list[Step] = [party.step for party in parties]
    await measure(bot, steps, seconds=20)
    return steps
