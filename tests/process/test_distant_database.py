"""PostgreSQL in another region: few round trips, and nobody refused for the wait."""

import asyncio

import pytest
from sqlalchemy import exc, insert

from blackjack.cli.check import check
from blackjack.house.live.timer import TickReport, tick
from blackjack.house.operating import notes
from blackjack.house.operating.starting import open_house
from blackjack.house.tables import opening
from blackjack.house.tables.press import take_press
from blackjack.settings import Settings
from blackjack.store import schema
from blackjack.store.database import Database
from blackjack.values.shards import NO_GUILD, Shards
from tests.support.databases import audit, sql
from tests.support.fake_members import FakeMember
from tests.support.house_driver import ANN, BO, CY, DI, NOON, HouseDriver, labels
from tests.support.process import BotProcess, eventually
from tests.support.relay import relay_to


class CountingDriver(HouseDriver):
    """Notes the round trips of each transaction that a member waits for."""

    def __init__(self, relay):
        self.relay, self.trips = relay, []
        super().__init__(relay.url)

    def run(self, operation, *args, **kwargs):
        before = self.relay.trips
        result = super().run(operation, *args, **kwargs)
        if operation in (take_press, opening.open_table):
            self.trips.append(self.relay.trips - before)
        return result


async def test_the_round_trips_of_a_press(postgres_url, stack):
    def play(relay):
        house = CountingDriver(relay)
        with house.database:
            stack("2 7 3 10 2")
            game = house.open(ANN, bet=100)
            for name in ("hit", "stay", "again"):
                game = house.press(ANN, game, name)
            most = dict(zip(("first bet", "hit", "settle", "deal"), house.trips, strict=True))
            stack("10 10 10 10 9 10 10 10 10 9")
            house.press(ANN, game, "stay")
            game = house.casino(ANN, BO, CY, DI)
            most["deal to four"] = house.trips[-1]
            for member in (ANN, BO, CY, DI):
                game = house.press(member, game, "stay")
            assert "Play again" in " ".join(labels(game))
            return most | {"settle four": house.trips[-1]}

    async with relay_to(postgres_url) as relay:
        trips = await asyncio.to_thread(play, relay)
    limits = dict.fromkeys(trips, 12) | {"hit": 6, "first bet": 18}
    print(trips)
    assert {name: count for name, count in trips.items() if not 0 < count <= limits[name]} == {}


async def test_four_new_members_bet_at_once_at_100_ms(discord, tmp_path, postgres_url):
    members = [FakeMember(discord, number, channel_id=number) for number in range(11, 15)]
    async with (
        relay_to(postgres_url) as relay,
        BotProcess(discord, tmp_path, DATABASE_URL=relay.url) as bot,
    ):
        relay.trip_seconds = 0.1
        assert all(await asyncio.gather(*(each.slash("blackjack", bet="100") for each in members)))
        await eventually(lambda: all(discord.messages[each.id] for each in members), 60)
    assert sql(postgres_url, "SELECT count(*) FROM ledger WHERE kind = 'stake'") == [(4,)]
    assert audit(postgres_url) == []
    assert "Traceback" not in bot.log


def test_a_write_that_fails_at_the_commit_undoes_those_before_it(postgres_url):
    def write_twice():
        with database.transaction(1) as db:
            for _ in range(2):
                db.execute(insert(schema.facts).values(name="twice", value=""))

    with HouseDriver(postgres_url).database as database:
        with pytest.raises(exc.IntegrityError):
            write_twice()
        with database.transaction(1) as db:  # on the same connection
            assert db.exec_driver_sql("SELECT * FROM facts WHERE name = 'twice'").all() == []


async def test_background_work_waits_for_no_game_in_a_dm(postgres_url):
    with (
        open_house(postgres_url, lambda: NOON) as house,
        Database(postgres_url) as other_process,
        other_process.transaction(NO_GUILD),
    ):
        await house.apart("timer").within(5).run(NO_GUILD, tick, TickReport(Shards()))
        await house.apart("health").within(5).run(NO_GUILD, notes.remember, "a", "b")
    assert sql(postgres_url, "SELECT value FROM facts WHERE name = 'a'") == [("b",)]


def test_the_check_reports_the_round_trip(postgres_url, capsys):
    check(Settings("token", postgres_url))
    assert "A round trip to the database takes" in capsys.readouterr().out
