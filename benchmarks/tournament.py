"""A qualifier of 200 entrants who all play at once, in the real process."""

import asyncio
import time
from itertools import pairwise
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.timing import percentile
from blackjack.house.tournaments.tournament import MAX_ENTRANTS
from tests.support.databases import audit
from tests.support.entrants import Field
from tests.support.fake_members import DEFERRED_UPDATE, THINKING, Answer, FakeMember, Message
from tests.support.process import BotProcess
from tests.support.standin import stand_in

ROUNDS = 10
THINKING_SECONDS = (1.0, 4.0)  # between a member's presses


async def main() -> int:
    random, answers, edited_at = Random(1), list[Answer | None](), list[float]()

    async def qualify(member: FakeMember) -> None:
        await asyncio.sleep(random.uniform(*THINKING_SECONDS))
        while pressed := await field.qualify(member):
            answers.extend(pressed)
            await asyncio.sleep(random.uniform(*THINKING_SECONDS))

    async def enter(member: FakeMember) -> None:
        await asyncio.sleep(random.uniform(*THINKING_SECONDS))
        answers.append(await member.press(sign_up, "Enter"))

    def note_edit(message: Message) -> None:
        if "Play" in message.buttons:
            edited_at.append(time.perf_counter())

    with TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/bot.db"
        async with (
            stand_in(validate=False) as discord,
            BotProcess(discord, folder, DATABASE_URL=url),
        ):
            field = Field(discord, 0, random, MAX_ENTRANTS, ROUNDS)
            sign_up = (await field.open()).message
            await asyncio.gather(*map(enter, field.members))
            async with asyncio.timeout(600):
                while not sign_up.is_deleted:  # as the message moves to the bottom
                    if "Start" in sign_up.buttons:
                        await field.host.press(sign_up, "Start")
                    await asyncio.sleep(1)
                discord.on_change, started = note_edit, time.perf_counter()
                await asyncio.gather(*map(qualify, field.members))
                seconds = time.perf_counter() - started
                while field.message is None:  # noqa: ASYNC110
                    await asyncio.sleep(0.1)
            to_final = time.perf_counter() - started - seconds
        problems = audit(url)
    given = [answer for answer in answers if answer]
    waits = [answer.seconds * 1_000 for answer in given]
    deferred = sum(answer.kind in (THINKING, DEFERRED_UPDATE) for answer in given)
    turned_away = sum("busy" in answer.content for answer in given)
    print(
        f"{len(answers):,} presses, qualifying {seconds:.0f} s: {len(answers) - len(given)} "
        f"unanswered, {deferred} deferred, {turned_away} turned away; p50 {median(waits):.0f} ms, "
        f"p99 {percentile(waits, 99):.0f} ms, worst {max(waits):.0f} ms"
    )
    gap = min(later - earlier for earlier, later in pairwise(edited_at))
    print(f"{len(edited_at)} edits of the public message, at least {gap:.2f} s apart")
    print(f"{discord.rate_limited} rate-limited; the final opened {to_final:.0f} s later")
    print(f"{len(problems)} problems in the audit")
    return bool(problems or len(given) < len(answers) or turned_away or gap < 5)


if __name__ == "__main__":
    raise SystemExit(asyncio.run(main()))
