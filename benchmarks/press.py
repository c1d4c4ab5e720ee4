"""CPU and latency of a press in the real process, beside a bare handler. `--profile` says where."""

import argparse
import asyncio
import re
import sys
from collections import Counter
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.load import RATE, TABLES, Cost, Load, Step, measure, side_by_side, warm_tables
from benchmarks.timing import percentile
from tests.support.databases import empty_database
from tests.support.fake_members import Answer, FakeMember, Message
from tests.support.process import BotProcess
from tests.support.standin import stand_in

PROFILE_SECONDS = 30
SLICE_SECONDS = TABLES / RATE  # one press at each table
SLICES_A_TURN = 8
TURNS = 3

# A sample belongs to the first of these that is anywhere in its stack.
_PARTS = {
    "the odds worker, grading rounds": r"odds/worker\.py",
    "drawing and encoding": r"blackjack/picture/",
    "SQLite's commit": r"do_commit",
    "running statements in the database": r"do_execute",
    "SQLAlchemy": r"sqlalchemy/",
    "replay, rules and JSON": r"blackjack/(house|engine|store)/(?!transaction|worker)",
    "text, buttons and alt text": r"cogs/views/",
    "discord.py and aiohttp": r"discord/(?!client|shard|ext)|aiohttp/",
    "the event loop and thread hand-offs": r"",
}


async def profile(bot: BotProcess, steps: list[Step], folder: Path) -> None:
    assert bot.process is not None
    spy = await asyncio.create_subprocess_exec(
        Path(sys.executable).with_name("py-spy"),
        *f"record -f raw -s --full-filenames -r 60 -d {PROFILE_SECONDS}".split(),
        *("-p", str(bot.process.pid), "-o"),
        folder / "stacks",
        stdout=asyncio.subprocess.DEVNULL,
    )
    await measure(bot, steps, PROFILE_SECONDS)
    await spy.wait()
    samples: Counter[str] = Counter()
    for line in (folder / "stacks").read_text().splitlines():
        stack, count = line.rsplit(" ", 1)
        samples[next(part for part in _PARTS if re.search(_PARTS[part], stack))] += int(count)
    for part, times in samples.most_common():
        print(f"  {times / samples.total():4.0%} {part}")


def report(ours: list[Cost], bare: list[Cost]) -> None:
    for title, costs in (("the bot", ours), ("bare handler", bare)):
        latencies = [each for cost in costs for each in cost.latencies_ms]
        print(
            f"{title}: {median(cost.cpu_ms for cost in costs):.2f} ms of CPU a press; at {RATE}/s "
            f"p50 {median(latencies):.1f} ms, p99 {percentile(latencies, 99):.1f} ms "
            f"({len(latencies):,} answered, {sum(cost.private for cost in costs)} refusals, "
            f"{sum(cost.unanswered for cost in costs)} unanswered)"
        )
    ratios = [f"{a.cpu_ms / b.cpu_ms:.2f}x" for a, b in zip(ours, bare, strict=True)]
    print(f"CPU against the bare handler, turn by turn: {', '.join(ratios)}")


async def main(database: str, with_profile: bool) -> None:
    bare_command = (sys.executable, Path(__file__).with_name("bare_bot.py"))
    with TemporaryDirectory() as folder, empty_database(database, Path(folder)) as url:
        async with (
            stand_in(validate=False) as discord,
            stand_in(validate=False) as bare_discord,
            BotProcess(discord, folder, DATABASE_URL=url) as bot,
            BotProcess(bare_discord, folder, bare_command) as bare_bot,
        ):
            steps = await warm_tables(discord, bot)

            bare_discord.paces_presses = False  # all of its presses are one member's
            pressed = bare_discord.messages[50][1] = Message(1, 50)

            async def bare_press() -> list[Answer | None]:
                return [await FakeMember(bare_discord, 1).press(pressed, custom_id="x")]

            loads = [Load(bot, steps), Load(bare_bot, [bare_press])]
            turns = [await side_by_side(loads, SLICE_SECONDS, SLICES_A_TURN) for _ in range(TURNS)]
            report([ours for ours, _ in turns], [bare for _, bare in turns])
            print(f"resident: {bot.resident_mib():.0f} MiB; bare {bare_bot.resident_mib():.0f} MiB")
            if with_profile:
                await profile(bot, steps, Path(folder))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=("sqlite", "postgresql"), default="sqlite")
    parser.add_argument("--profile", action="store_true", help="sample the process with py-spy")
    arguments = parser.parse_args()
    asyncio.run(main(arguments.database, arguments.profile))
