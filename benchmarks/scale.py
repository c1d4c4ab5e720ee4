"""A press, /stats and /leaderboard with 10,000 open games and a million rounds, and at a tenth."""

import asyncio
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from sqlalchemy import text

from benchmarks.load import Cost, Step, measure, warm_tables
from blackjack.engine.record import Record
from blackjack.engine.record import Step as Played
from blackjack.engine.round import Mode
from blackjack.engine.rules import Rules
from blackjack.house import games
from blackjack.house.live import repair
from blackjack.house.live.requests import Command
from blackjack.house.operating.upgrade import upgrade
from blackjack.house.tables import opening
from blackjack.house.transaction import Member, Transaction
from blackjack.store.database import Database
from blackjack.store.queries import due, rounds, stats
from blackjack.values.due import Shown
from blackjack.values.totals import Totals
from tests.support.fake_members import GUILDS, Answer, FakeMember
from tests.support.process import BotProcess
from tests.support.standin import StandIn, stand_in

SIZES = (1_000, 10_000)  # members of one server, each with an open game
ROUNDS_EACH = 100
FIRST_MEMBER = 1_000_000
TURNS = 3

_COPY_ROUNDS = (
    "INSERT INTO rounds (id, guild_id, record, ended_at)"
    " SELECT id, :guild, record, :now FROM history ORDER BY id",
    "INSERT INTO plays (round_id, seat, account_id, ungraded)"
    " SELECT id, 0, account, false FROM history ORDER BY id",
    "INSERT INTO ledger SELECT NULL, account, id, 'stake', -staked, :now FROM history",
    "INSERT INTO ledger SELECT NULL, account, id, 'payout', returned, :now FROM history",
    "UPDATE accounts SET net = (SELECT sum(amount) FROM ledger WHERE account_id = accounts.id"
    " AND round_id IS NOT NULL)",
    "UPDATE accounts SET balance = balance + net, held = held + net",
)


def fill(url: str, members: int) -> None:
    """Real games, and copies of 997 real rounds with their ledger rows."""
    random = Random(1)
    with Database(url) as database:
        upgrade(database)
        with database.transaction(0) as db:
            for number in range(members):
                tx, member = (
                    Transaction(db, GUILDS[0], time.time()),
                    Member(FIRST_MEMBER + number, "M"),
                )
                command = Command(member, FIRST_MEMBER + number // 50, member.id)
                game_id = opening.open_table(tx, command, opening.Choices()).snapshot.game_id
                # As if Discord had shown it, or the bot would spend the run posting these.
                shown = games.destination(tx, game_id, repair.Posted(member.id, member.id))
                assert shown
                due.mark_shown(db, {game_id: Shown(shown.game.version, member.id, 0)}, tx.now)
                stats.add(db, tx.accounts[member.id].id, Mode.CASINO, Totals(wins=ROUNDS_EACH))
            db.execute(
                text("CREATE TEMP TABLE sample (n INTEGER PRIMARY KEY, record, staked, returned)")
            )
            for number in range(997):
                record = Record(Mode.CASINO, random.randbytes(32), (100,), Rules())
                while (game := record.replay()).waiting:
                    record.steps.append(Played(0, game.idle_move(0)))
                row = {"n": number, "record": rounds.encode(record), **game.results()[0]._asdict()}
                db.execute(text("INSERT INTO sample VALUES (:n, :record, :staked, :returned)"), row)
            db.execute(
                text(
                    "CREATE TEMP TABLE history AS WITH RECURSIVE counter(i) AS (SELECT 0 UNION ALL"
                    " SELECT i + 1 FROM counter LIMIT :rounds) SELECT :members + 1 + i AS id,"
                    " 1 + i % :members AS account, sample.* FROM counter JOIN sample ON n = i % 997"
                ),
                {"rounds": members * ROUNDS_EACH, "members": members},
            )
            for statement in _COPY_ROUNDS:
                db.execute(text(statement), {"guild": GUILDS[0], "now": time.time()})


def command(discord: StandIn, name: str, members: int, **options: str) -> list[Step]:
    random = Random(1)

    async def step() -> list[Answer | None]:
        member = FakeMember(discord, FIRST_MEMBER + random.randrange(members))
        return [await member.slash(name, **options)]

    return [step]


async def main(folder: Path) -> None:
    for size in SIZES:
        fill(f"sqlite:///{folder / str(size)}", size)
    costs: dict[str, dict[int, list[Cost]]] = defaultdict(lambda: defaultdict(list))
    async with AsyncExitStack() as stack:
        bots, loads = {}, {}
        for size in SIZES:
            discord = await stack.enter_async_context(stand_in(validate=False))
            bot = BotProcess(discord, folder, DATABASE_URL=f"sqlite:///{folder / str(size)}")
            bots[size] = await stack.enter_async_context(bot)
            loads[size] = {
                "a press": await warm_tables(discord, bot),
                "/stats": command(discord, "stats", size),
                "/leaderboard": command(discord, "leaderboard", size, by="balance"),
            }
        for name in loads[SIZES[0]]:
            for size in SIZES * TURNS:
                costs[name][size].append(await measure(bots[size], loads[size][name], 6))
        for size, bot in bots.items():
            megabytes = (folder / str(size)).stat().st_size / 1e6
            print(
                f"{size:,} games: {bot.resident_mib():.0f} MiB resident, {megabytes:.0f} MB on disk"
            )
    for name, by_size in costs.items():
        small, large = (median(cost.cpu_ms for cost in by_size[size]) for size in SIZES)
        fast, slow = (median(t for c in by_size[size] for t in c.latencies_ms) for size in SIZES)
        print(
            f"{name}: CPU {small:.2f} then {large:.2f} ms ({large / small:.2f}x); "
            f"median latency {fast:.2f} then {slow:.2f} ms ({slow / fast:.2f}x)"
        )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
