"""How long a game in a DM waits while another process's timer ticks. Needs TEST_POSTGRES_URL."""

import asyncio
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from blackjack.house.live.requests import Command
from blackjack.house.live.timer import TickReport, tick
from blackjack.house.operating.starting import open_house
from blackjack.house.tables.opening import Choices, open_table
from blackjack.house.transaction import Member
from blackjack.values.shards import NO_GUILD, Shards
from tests.support.databases import empty_database
from tests.support.relay import relay_to

TRIP_SECONDS = 0.02
SECONDS = 10


def keep_ticking(url: str, has_own_turn: bool) -> None:
    async def ticks() -> None:
        with open_house(url, time.time) as house:
            timer, end = house.apart("timer") if has_own_turn else house, time.time() + SECONDS
            while time.time() < end:
                await timer.run(NO_GUILD, tick, TickReport(Shards(2, (1,))))

    asyncio.run(ticks())


def play_in_dms(url: str, first_id: int) -> float:
    """The median ms of `/blackjack`, for one new member after another."""

    async def games() -> float:
        waits = list[float]()
        with open_house(url, time.time) as house:
            while sum(waits) < SECONDS:
                number, start = first_id + len(waits), time.perf_counter()
                command = Command(Member(number, "M"), number, number)
                await house.run(NO_GUILD, open_table, command, Choices())
                waits.append(time.perf_counter() - start)
        return 1_000 * median(waits)

    return asyncio.run(games())


async def main() -> None:
    with TemporaryDirectory() as folder, empty_database("postgresql", Path(folder)) as url:
        with open_house(url, time.time):
            pass
        async with relay_to(url) as relay:
            relay.trip_seconds, run = TRIP_SECONDS, asyncio.get_running_loop().run_in_executor
            with ProcessPoolExecutor(2) as processes:
                alone = await run(processes, play_in_dms, relay.url, 1_000)
                print(f"no timer: {alone:.0f} ms")
                for number, title in enumerate(("a timer in the DMs' turn", "in its own")):
                    ticking = run(processes, keep_ticking, relay.url, bool(number))
                    wait = await run(processes, play_in_dms, relay.url, 2_000 * (number + 1))
                    await ticking
                    print(f"{title}: {wait:.0f} ms, {wait / alone:.2f}x")


if __name__ == "__main__":
    asyncio.run(main())
