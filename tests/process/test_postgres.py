"""What only PostgreSQL can bring: a second process, a pooler, and a server that is read-only."""

import asyncio
import signal
import time
from contextlib import closing
from types import SimpleNamespace

import aiohttp
import pytest

from blackjack.errors import DatabaseInUseError
from blackjack.house.live.timer import TickReport, tick
from blackjack.house.operating import lease
from blackjack.store import leases
from blackjack.store.queries import games
from blackjack.store.worker import Worker
from blackjack.values.shards import Shards
from tests.support.databases import POSTGRES_URL, audit, sql
from tests.support.fake_members import MANAGE_SERVER, FakeMember
from tests.support.house_driver import ANN, GUILD, HouseDriver
from tests.support.pooler import PGBOUNCER, pooled
from tests.support.process import BotProcess, eventually, free_port


def drop_connections(url):
    sql(
        POSTGRES_URL,
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = :name",
        name=url.rpartition("/")[2],
    )


@pytest.fixture
def pooled_url(postgres_url):
    with pooled(postgres_url) as url:
        yield url


@pytest.mark.skipif(not PGBOUNCER, reason="no pgbouncer")
async def test_an_overlapping_deploy_behind_a_transaction_pooler(discord, tmp_path, pooled_url):
    ann, admin = FakeMember(discord, 11), FakeMember(discord, 1, permissions=MANAGE_SERVER)
    async with BotProcess(discord, tmp_path, DATABASE_URL=pooled_url) as old:
        new = BotProcess(discord, tmp_path, DATABASE_URL=pooled_url)
        new.spawn()
        try:
            await eventually(lambda: "Waiting up to" in new.log)
            for _ in range(8):  # psycopg would prepare a statement on its fifth use
                await asyncio.gather(
                    admin.slash("blackjack-admin grant", member=ann, amount=500),
                    ann.slash("balance"),
                )
            assert len(discord.gateway.identified) == 1
            old.process.terminate()
            assert await old.exit_code() == 0
            await eventually(lambda: len(discord.gateway.identified) == 2)
            assert "5,000 chips" in (await ann.slash("balance")).content
        finally:
            new.kill()
    assert "Traceback" not in old.log + new.log


@pytest.mark.skipif(not PGBOUNCER, reason="no pgbouncer")
async def test_bets_two_at_a_time_behind_a_transaction_pooler(discord, tmp_path, pooled_url):
    async with BotProcess(discord, tmp_path, DATABASE_URL=pooled_url):
        for first in range(100, 124, 2):
            pair = [FakeMember(discord, member) for member in (first, first + 1)]
            await asyncio.gather(*(member.slash("blackjack", bet="100") for member in pair))
    assert sql(pooled_url, "SELECT count(*) FROM ledger WHERE kind = 'stake'") == [(24,)]


async def test_processes_take_turns_to_log_in(discord, tmp_path, postgres_url):
    discord.gateway.shard_count = 2
    settings = {"DATABASE_URL": postgres_url, "SHARD_COUNT": "2"}
    async with BotProcess(discord, tmp_path, SHARD_IDS="0", **settings):
        turn_at = time.time() + 7  # as if one more process had booked
        booking = "UPDATE facts SET value = :at WHERE name = 'next login 0' RETURNING name"
        assert sql(postgres_url, booking, at=repr(turn_at))
        async with BotProcess(discord, tmp_path, SHARD_IDS="1", **settings):
            assert time.time() >= turn_at


def test_a_connection_that_broke_while_idle_is_replaced(house_on_postgres):
    game = house_on_postgres.open(ANN)
    drop_connections(house_on_postgres.url)
    assert house_on_postgres.look(game).game_id == game.game_id


def test_logins_queue_by_lane(house_on_postgres):
    with house_on_postgres.database.transaction(lease.LEASE_LOCK) as db:
        waits = [leases.book_login(db, lane) for lane in (0, 1, *[0] * 7)]
    assert waits[-1] is None
    assert waits[:2] == [0, 0]
    assert 0 < waits[2] <= leases.LOGIN_SECONDS < waits[3] <= 2 * leases.LOGIN_SECONDS


async def test_a_lease_is_waited_for_while_its_lock_is_held(house_on_postgres, monkeypatch, caplog):
    monkeypatch.setattr(lease, "LEASE_SECONDS", 2)
    caplog.set_level("INFO")
    database = house_on_postgres.database
    with closing(Worker(database)) as worker:
        with database.transaction(lease.LEASE_LOCK):
            taking = asyncio.create_task(lease.Lease(SimpleNamespace(worker=worker), None).take())
            await eventually(lambda: "Waiting up to" in caplog.text)
        await taking
    assert len(sql(house_on_postgres.url, "SELECT * FROM leases")) == 1


async def test_a_process_that_stalls_past_its_lease_gives_way(discord, tmp_path, postgres_url):
    async with BotProcess(discord, tmp_path, DATABASE_URL=postgres_url) as stalled:
        await eventually(lambda: "Ready as" in stalled.log)
        stalled.process.send_signal(signal.SIGSTOP)
        await eventually(lambda: stalled.family()[0].status() == "stopped")
        drop_connections(postgres_url)  # as the server would after 30 s, if one held a lock
        sql(postgres_url, "UPDATE leases SET expires_at = 0")
        async with BotProcess(discord, tmp_path, DATABASE_URL=postgres_url):
            stalled.process.send_signal(signal.SIGCONT)
            assert await stalled.exit_code() == 75
            assert await FakeMember(discord, 11).slash("balance")


@pytest.fixture
def house_on_postgres(postgres_url):
    house = HouseDriver(postgres_url)
    with closing(house.database):
        yield house


@pytest.mark.parametrize(
    ("first", "second", "overlaps"),
    [
        ((4, (0, 1)), (4, (2, 3)), False),
        ((4, (0, 1)), (4, (1,)), True),
        ((4, (0,)), (8, (5,)), True),
        ((None, None), (4, (3,)), True),
        ((4, (3,)), (4, None), True),
    ],
)
async def test_which_shards_overlap(house_on_postgres, monkeypatch, first, second, overlaps):
    monkeypatch.setattr(lease, "WAIT_SECONDS", 1)
    worker = Worker(house_on_postgres.database)
    one, other = (
        lease.Lease(SimpleNamespace(worker=worker), Shards(n, ids) if n and ids else None)
        for n, ids in (first, second)
    )
    await one.take()
    if overlaps:
        with pytest.raises(DatabaseInUseError):
            await other.take()
        await one.give_up()
    await other.take()
    assert len(sql(house_on_postgres.url, "SELECT * FROM leases")) == (1 if overlaps else 2)
    worker.close()


async def test_a_read_only_database_is_an_outage(discord, tmp_path, postgres_url):
    def set_read_only(is_on):
        name = postgres_url.rpartition("/")[2]
        sql(POSTGRES_URL, f"ALTER DATABASE {name} SET default_transaction_read_only = {is_on}")

    ann, port = FakeMember(discord, 11), free_port()
    async with (
        BotProcess(discord, tmp_path, DATABASE_URL=postgres_url, HEALTH_PORT=str(port)) as bot,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http,
    ):
        message = (await ann.slash("blackjack")).message
        await eventually(lambda: sql(postgres_url, "SELECT stopped_with FROM games") == [(None,)])
        set_read_only(True)
        drop_connections(postgres_url)
        assert "Try again shortly" in (await ann.press(message, "Stay")).content
        assert (await http.get("/healthz")).status == 503
        await eventually(lambda: "The timer is waiting" in bot.log)
        set_read_only(False)  # which reaches only new connections
        await eventually(lambda: sql(postgres_url, "SELECT downtime FROM games") != [(0,)])
        assert "###" in (await ann.press(message, "Stay")).content
    assert "Traceback" not in bot.log
    assert audit(postgres_url) == []


def test_a_locked_game_holds_up_no_other_and_is_credited_later(house_on_postgres):
    house = house_on_postgres
    locked, _ = house.open(ANN), house.open(ANN, channel=2, guild=2 * GUILD)
    started, house.now = house.now, house.now + 75
    with house.database.transaction(GUILD) as db:
        games.get(db, GUILD, locked.game_id)
        work = house.run(tick, TickReport(Shards(), interrupted={0}), guild=0)
    assert list(work.still_owed) == [GUILD]
    assert house.rows("SELECT downtime FROM games ORDER BY guild_id") == [(0,), (75,)]
    house.run(tick, TickReport(Shards(), unserved_since={GUILD: started}), guild=0)
    assert house.rows("SELECT downtime FROM games") == [(75,), (75,)]


async def test_a_locked_server_does_not_hold_up_another(house_on_postgres):
    database = house_on_postgres.database
    with closing(Worker(database)) as worker:
        with database.transaction(1):
            locked = [asyncio.create_task(worker.run(1, bool)) for _ in range(database.writers)]
            await asyncio.sleep(0)
            assert await worker.run(2, bool, seconds_allowed=10)
        assert all(await asyncio.gather(*locked))
