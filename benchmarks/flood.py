"""What one member's flood of presses does to everyone else's."""

import asyncio
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.load import measure, warm_tables
from benchmarks.timing import percentile
from tests.support.fake_members import Answer, FakeMember
from tests.support.process import BotProcess
from tests.support.standin import stand_in

SECONDS = 15


async def main(folder: str) -> None:
    async with stand_in(validate=False) as discord, BotProcess(discord, folder) as bot:
        discord.paces_presses = False
        steps = await warm_tables(discord, bot)
        discord.paces_presses = False
        flooder = FakeMember(discord, 7)
        message = (await flooder.slash("blackjack")).message

        async def flood() -> list[Answer | None]:
            return [await flooder.press(message, next(iter(message.buttons)))]

        quiet = await measure(bot, steps, SECONDS)
        beside, flooding = await asyncio.gather(
            measure(bot, steps, SECONDS), measure(bot, [flood], SECONDS)
        )
    for title, cost in (("alone", quiet), ("beside the flood", beside)):
        times = cost.latencies_ms
        print(f"others, {title}: p50 {median(times):.1f} ms, p99 {percentile(times, 99):.1f} ms")
    print(f"the flood: {flooding.private:,} of {len(flooding.latencies_ms):,} presses refused")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(scratch))
