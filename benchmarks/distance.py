"""How long members wait when PostgreSQL is far away. Needs TEST_POSTGRES_URL."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.databases import empty_database
from tests.support.fake_members import Answer, FakeMember, Message
from tests.support.process import BotProcess, eventually
from tests.support.relay import relay_to
from tests.support.standin import StandIn, stand_in

TRIPS_MS = (0, 20, 100)
MEMBERS = 10


async def one_by_one(discord: StandIn, first_id: int) -> dict[str, float]:
    """The median ms from each kind of press until its cards show, for new members."""
    waits = defaultdict[str, list[float]](list)
    changes = asyncio.Queue[float]()

    def note(message: Message) -> None:
        if message.buttons:
            changes.put_nowait(time.perf_counter())

    discord.on_change = note

    async def timed(answer: Awaitable[Answer | None]) -> float:
        await asyncio.sleep(1)
        while not changes.empty():
            changes.get_nowait()
        start = time.perf_counter()
        await answer
        return 1_000 * (await changes.get() - start)

    for number in range(first_id, first_id + MEMBERS):
        member = FakeMember(discord, number, channel_id=number)
        waits["a first bet"].append(await timed(member.slash("blackjack", bet="100")))
        (table,) = discord.messages[number].values()
        for label in ("Hit", "Stay"):
            if label in table.buttons:
                waits[label].append(await timed(member.press(table, label)))
    return {name: median(each) for name, each in waits.items()}


async def four_at_once(discord: StandIn, first_id: int) -> str:
    members = [FakeMember(discord, each, each) for each in range(first_id, first_id + 4)]
    start = time.perf_counter()
    answers = await asyncio.gather(*(each.slash("blackjack", bet="100") for each in members))
    await eventually(lambda: all(discord.messages[each.id] for each in members))
    slowest, dealt = max(answer.seconds for answer in answers), time.perf_counter() - start
    return f"four at once are acknowledged in {slowest:.2f} s, and dealt in {dealt:.2f} s"


async def main() -> None:
    with TemporaryDirectory() as folder, empty_database("postgresql", Path(folder)) as url:
        async with (
            stand_in(validate=False) as discord,
            relay_to(url) as relay,
            BotProcess(discord, folder, DATABASE_URL=relay.url),
        ):
            for trip in TRIPS_MS:
                relay.trip_seconds = trip / 1_000
                waits = await one_by_one(discord, 1_000 * (trip + 1))
                each = ", ".join(f"{name} {ms:.0f} ms" for name, ms in waits.items())
                print(f"{trip} ms a trip: {each}; {await four_at_once(discord, 500 + trip)}")


if __name__ == "__main__":
    asyncio.run(main())
