"""`/leaderboard` and a reset at 10,000 and 100,000 accounts, and how long another server waits."""

import asyncio
import time
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from sqlalchemy import text

from benchmarks.load import Step, measure
from blackjack.house.operating.upgrade import upgrade
from blackjack.store.database import Database
from tests.support.fake_members import GUILDS, MANAGE_SERVER, Answer, FakeMember
from tests.support.process import BotProcess
from tests.support.standin import StandIn, stand_in

SIZES = (10_000, 100_000)
FIRST_MEMBER = 1_000_000
TURNS = 3

_FILL = (
    "INSERT INTO accounts (guild_id, user_id, name, balance, held, in_play, net, peak, wins,"
    " streak, used_at, is_ranked)"
    " WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n LIMIT :size)"
    " SELECT :guild, :first + i, 'M', 10 * i, 10 * i, 0, 0, 0, 0, 0, :now, true FROM n",
    "INSERT INTO ledger SELECT NULL, id, NULL, 'start', balance, :now FROM accounts",
)


def fill(url: str, size: int) -> None:
    """Member `FIRST_MEMBER + n` has n chips."""
    with Database(url) as database:
        upgrade(database)
        with database.transaction(0) as db:
            values = {"guild": GUILDS[0], "first": FIRST_MEMBER, "size": size, "now": time.time()}
            for statement in _FILL:
                db.execute(text(statement), values)


def asking(discord: StandIn, members: range) -> list[Step]:
    random = Random(1)

    async def step() -> list[Answer | None]:
        member = FakeMember(discord, FIRST_MEMBER + random.choice(members))
        return [await member.slash("leaderboard", by="balance")]

    return [step]


async def reset_beside_another_server(discord: StandIn) -> str:
    admin = FakeMember(discord, 1, 1, GUILDS[0], MANAGE_SERVER)
    question = (await admin.slash("blackjack-admin reset")).message
    started, waits = time.perf_counter(), list[float]()
    pressing = asyncio.create_task(admin.press(question, "Reset the economy"))
    while question.buttons:
        answer = await FakeMember(discord, 2 + len(waits), 2, GUILDS[1]).slash("balance")
        waits.append(answer.seconds * 1_000)
    await pressing
    return (
        f"it takes {time.perf_counter() - started:.1f} s, and another server's commands wait "
        f"{median(waits):.0f} ms (median) and {max(waits):.0f} ms (worst)"
    )


async def main(folder: Path) -> None:
    async with AsyncExitStack() as stack:
        servers = {}
        for size in SIZES:
            fill(url := f"sqlite:///{folder / str(size)}", size)
            discord = await stack.enter_async_context(stand_in(validate=False))
            bot = await stack.enter_async_context(BotProcess(discord, folder, DATABASE_URL=url))
            servers[size] = (discord, bot)
        for who in ("any member", "one of the top 1,000"):
            costs: dict[int, list[float]] = {size: [] for size in SIZES}
            for size in SIZES * TURNS:
                discord, bot = servers[size]
                members = range(0 if who == "any member" else size - 1_000, size)
                costs[size].append((await measure(bot, asking(discord, members), 3)).cpu_ms)
            small, large = map(median, costs.values())
            print(f"/leaderboard for {who}: {small:.2f} then {large:.2f} ms ({large / small:.2f}x)")
        for size, (discord, _) in servers.items():
            print(f"a reset of {size:,}: {await reset_beside_another_server(discord)}")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
