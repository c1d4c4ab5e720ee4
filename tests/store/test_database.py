import asyncio
import threading
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, exc
from sqlalchemy.exc import IntegrityError

from blackjack.errors import (
    DatabaseUnavailableError,
    OutcomeUnknownError,
    UnusableDatabaseError,
)
from blackjack.house.operating.upgrade import upgrade
from blackjack.store import queries, worker
from blackjack.store.database import Database
from blackjack.store.queries import due, facts
from blackjack.store.schema import metadata
from blackjack.values.due import Shown
from tests.support.databases import audit, sql
from tests.support.house_driver import ANN, HouseDriver


def test_the_migrations_build_the_schema_that_the_code_uses(house):
    with house.database.reading() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []


def test_sqlite_commits_are_durable(sqlite_url):
    assert sql(sqlite_url, "PRAGMA synchronous") == [(2,)]


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE accounts SET balance = -1",
        "UPDATE ledger SET amount = 0",
        "INSERT INTO ledger (account_id, round_id, kind, amount, at) VALUES (1, 1, 'payout', 1, 0)",
    ],
)
def test_the_database_itself_forbids(house, stack, statement):
    stack("A 7 K 7")
    house.open(ANN, bet=100)
    with pytest.raises(IntegrityError):
        sql(house.url, statement)


@pytest.mark.parametrize(
    ("tampering", "finding"),
    [
        (
            ["UPDATE accounts SET balance = balance + 5"],
            "balance 1,150.5, but its ledger gives 1,150",
        ),
        (["UPDATE accounts SET in_play = 10"], "chips in play 1"),
        (
            ["DELETE FROM ledger WHERE kind = 'payout'", "UPDATE accounts SET balance = 9000"],
            "payout of 0 in the ledger, but its replay gives 250",
        ),
        (["UPDATE rounds SET record = replace(record, '3:2', '6:5')"], "replay gives 220"),
        (["UPDATE rounds SET record = '{}'"], "cannot be replayed"),
    ],
)
def test_the_audit_finds_tampering(database_url, stack, tampering, finding):
    stack("A 7 K 7")
    house = HouseDriver(database_url)
    with closing(house.database):
        house.open(ANN, bet=100)
    for statement in tampering:
        sql(database_url, statement)
    (problem,) = audit(database_url)
    assert finding in problem


def test_another_programs_database_is_refused(empty_url):
    sql(empty_url, "CREATE TABLE games (title TEXT)")
    with Database(empty_url) as database, pytest.raises(UnusableDatabaseError, match="'games'"):
        upgrade(database)


def test_a_file_that_is_no_database_is_refused(tmp_path):
    (tmp_path / "notes.db").write_text("These are my notes. " * 20)
    with Database("sqlite:///notes.db") as database, pytest.raises(UnusableDatabaseError):
        upgrade(database)


async def test_work_that_misses_its_time_is_never_committed(house):
    go_on = threading.Event()

    def slow(db):
        facts.put(db, "late", "yes")
        go_on.wait()

    with closing(worker.Worker(house.database)) as running:
        with pytest.raises(DatabaseUnavailableError, match="no answer"):
            await running.run(0, slow, seconds_allowed=0.05)
        go_on.set()
        assert await running.run(0, lambda db: facts.get(db, "late"), seconds_allowed=30) is None


async def test_a_full_queue_is_refused_at_once(house, monkeypatch):
    monkeypatch.setattr(worker, "MAX_QUEUED", 3)
    go_on = threading.Event()
    with closing(worker.Worker(house.database)) as running:
        queued = [asyncio.create_task(running.run(n, lambda _: go_on.wait(), 30)) for n in range(3)]
        await asyncio.sleep(0)
        with pytest.raises(DatabaseUnavailableError, match="already waiting"):
            await running.run(9, lambda _: None)
        go_on.set()
        assert await asyncio.gather(*queued) == [True] * 3


async def test_a_commit_that_hangs_is_reported_as_unknown_and_announced_when_it_ends(house):
    go_on, done = threading.Event(), asyncio.Future()

    def hang_in_the_commit(db):
        facts.put(db, "late", "yes")
        event.listen(db, "commit", lambda _: go_on.wait(), once=True)

    with closing(worker.Worker(house.database)) as running:
        with pytest.raises(OutcomeUnknownError):
            await running.run(0, hang_in_the_commit, seconds_allowed=0.5, when_done=done.set_result)
        go_on.set()
        assert await done is True
        assert await running.run(0, lambda db: facts.get(db, "late"), 30) == "yes"


def test_only_the_newest_version_on_the_live_message_counts_as_shown(house):
    def is_behind_after(version, message_id):
        shown = {game.game_id: Shown(version, message_id, house.now)}
        house.run(lambda tx: due.mark_shown(tx.db, shown, house.now))
        return sql(house.url, "SELECT redraw_at FROM games") != [(None,)]

    house.cut_off = True
    game = house.press(ANN, house.open(ANN, "table"), "add-bot")
    assert is_behind_after(game.version - 1, game.message_id)
    assert is_behind_after(game.version + 1, game.message_id)
    assert is_behind_after(game.version, game.message_id - 1)
    assert not is_behind_after(game.version, game.message_id)


def test_the_confirmation_of_an_older_turn_starts_no_clock(house, stack):
    def runs_after_confirming(game):
        shown = {game.game_id: Shown(game.version, game.message_id, house.now)}
        house.run(lambda tx: due.mark_shown(tx.db, shown, house.now))
        return sql(house.url, "SELECT stopped_with FROM games") == [(None,)]

    stack("2 3 4")
    house.cut_off = True
    first_turn = house.open(ANN)
    second_turn = house.press(ANN, first_turn, "hit")
    assert not runs_after_confirming(first_turn)
    assert runs_after_confirming(second_turn)


def test_a_commit_that_fails_leaves_no_transaction_open(sqlite_url):
    with Database(sqlite_url) as database:
        with pytest.raises(IntegrityError), database.transaction(0) as db:  # noqa: PT012
            db.exec_driver_sql("PRAGMA defer_foreign_keys = ON")
            db.exec_driver_sql("INSERT INTO seats VALUES (1, 1, 1, 1)")
        with database.transaction(0) as db:
            assert db.exec_driver_sql("SELECT * FROM seats").all() == []


async def test_emptying_the_log_beside_a_reader_holds_up_no_move(sqlite_url):
    with Database(sqlite_url) as database, closing(worker.Worker(database)) as running:
        upgrade(database)
        await running.run(0, lambda db: facts.put(db, "move", "first"))
        with database.reading() as reader:
            facts.get(reader, "move")
            emptying = asyncio.create_task(running.empty_log())
            await asyncio.sleep(0)
            await running.run(0, lambda db: facts.put(db, "move", "second"), seconds_allowed=10)
        await emptying
        assert await running.run(0, lambda db: facts.get(db, "move")) == "second"


def test_a_statements_own_error_is_no_outage(house):
    too_many_columns = "SELECT " + ", ".join("1" * 2_001)
    for statement in ("SELEKT 1", "SELECT * FROM nowhere", too_many_columns):
        with pytest.raises(exc.DBAPIError):
            house.rows(statement)


def test_no_query_needs_more_than_the_oldest_sqlite():
    sources = Path(queries.__file__).parents[2].rglob("*.py")
    assert [each.name for each in sources if ".returning(" in each.read_text("utf-8")] == []
