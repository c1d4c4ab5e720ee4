"""CPU of an answer to a question, beside that of a game's press in the same process."""

import asyncio
from functools import partial
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.load import RATE, Step, measure, warm_tables
from blackjack.house.learning.papers import QUESTIONS
from blackjack.odds.cells import CELLS
from tests.support.process import BotProcess
from tests.support.standin import StandIn, stand_in
from tests.support.visitors import Answer, Message, Visitor

SECONDS = 10
TURNS = 3
LEARNERS = 100


async def learners(discord: StandIn, command: str, first_id: int) -> list[Step]:
    """Members who have each opened the command, and answer at random."""
    random, members = Random(first_id), range(first_id, first_id + LEARNERS)

    async def answer(member: Visitor, question: Message) -> list[Answer | None]:
        return [await member.press(question, random.choice(list(question.buttons)))]

    steps: list[Step] = []
    for number in members:
        member = Visitor(discord, number, number)
        steps.append(partial(answer, member, (await member.slash(command)).message))
    await asyncio.sleep(8)  # the first may have been deferred
    return steps


async def main() -> None:
    with TemporaryDirectory() as folder:
        async with stand_in(validate=False) as discord, BotProcess(discord, folder) as bot:
            tables = await warm_tables(discord, bot)
            practising = await learners(discord, "practice", 10**6)
            # Choosing a question reads the member's progress, so fill that first.
            await measure(bot, practising, seconds=len(CELLS) // 2 * LEARNERS / RATE)
            costs: dict[str, list[float]] = {"a game's press": [], "challenge": [], "practice": []}
            for turn in range(TURNS):
                challenged = await learners(discord, "challenge", (2 + turn) * 10**6)
                loads = (
                    (tables, SECONDS),
                    (challenged, QUESTIONS * LEARNERS / RATE),
                    (practising, SECONDS),
                )
                for each, (steps, seconds) in zip(costs.values(), loads, strict=True):
                    each.append((await measure(bot, steps, seconds)).cpu_ms)
    for name, each in costs.items():
        ratios = (f"{a / b:.2f}x" for a, b in zip(each, costs["a game's press"], strict=True))
        print(f"{name}: {median(each):.2f} ms of CPU; against a press {', '.join(ratios)}")


if __name__ == "__main__":
    asyncio.run(main())
