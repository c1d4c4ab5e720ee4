"""CPU of an answer to a question, beside that of a game's press in the same process."""

import asyncio
from functools import partial
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.load import RATE, Step, measure, warm_tables
from blackjack.house.learning.daily_questions import QUESTIONS
from blackjack.house.learning.progress import Lesson
from blackjack.odds.cells import CELLS
from blackjack.store.database import Database
from blackjack.store.queries import accounts
from blackjack.store.queries.learning import progress
from tests.support.fake_members import GUILDS, Answer, FakeMember, Message
from tests.support.process import BotProcess, eventually
from tests.support.reference import PUBLISHED_CHART
from tests.support.standin import StandIn, stand_in

SECONDS = 6
TURNS = 3
LEARNERS = 100


async def learners(discord: StandIn, command: str, first_id: int) -> list[Step]:
    """Members who have each opened the command, and answer at random."""
    random, members = Random(first_id), range(first_id, first_id + LEARNERS)

    async def answer(member: FakeMember, question: Message) -> list[Answer | None]:
        return [await member.press(question, random.choice(list(question.buttons)))]

    steps: list[Step] = []
    for number in members:
        member = FakeMember(discord, number, number)
        opened = await member.slash(command)
        await eventually(partial(getattr, opened.message, "buttons"))  # it may be deferred
        steps.append(partial(answer, member, opened.message))
    return steps


def fill_progress(url: str, first_id: int) -> None:
    """Choosing a question reads the member's progress, so give them half the chart."""
    with Database(url) as database, database.transaction(GUILDS[0]) as db:
        for member_id in range(first_id, first_id + LEARNERS):
            account = accounts.find(db, GUILDS[0], member_id)
            assert account
            for cell in list(CELLS.values())[::2]:
                progress.put(
                    db, account.id, Lesson(cell, PUBLISHED_CHART.printed(cell)[0]).key, seen_at=0
                )


async def main() -> None:
    with TemporaryDirectory() as folder:
        async with stand_in(validate=False) as discord, BotProcess(discord, folder) as bot:
            tables = await warm_tables(discord, bot)
            practising = await learners(discord, "practice", 10**6)
            fill_progress(f"sqlite:///{folder}/blackjack.db", 10**6)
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
