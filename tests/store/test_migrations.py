"""Released databases arrive whole, and so would any that a later migration rebuilds."""

import json
import os
import shutil
import sys
import time
from collections import Counter
from contextlib import closing
from types import SimpleNamespace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, select
from sqlalchemy.exc import IntegrityError

from blackjack.cli import main
from blackjack.engine.round import Move
from blackjack.engine.rules import Rules
from blackjack.errors import DatabaseInUseError, UnusableDatabaseError
from blackjack.house.admin.imports import applying
from blackjack.house.chips import purchases
from blackjack.house.learning import practice
from blackjack.house.learning.progress import Mastery
from blackjack.house.operating.audit import find_problems
from blackjack.house.operating.upgrade import upgrade
from blackjack.house.privacy import retention
from blackjack.house.stats import history, summary
from blackjack.house.tables import join_and_leave, voiding
from blackjack.house.tables.players import ERASED_ID
from blackjack.house.tables.snapshot import take_snapshot
from blackjack.house.tournaments import schedule
from blackjack.house.transaction import Member
from blackjack.store import copying, migrate, moves, restores
from blackjack.store.backups import drop_old_safety_copies
from blackjack.store.database import Database
from blackjack.store.schema import metadata
from blackjack.values.shards import Shards
from tests.support.databases import FIXTURES, audit, sql
from tests.support.house_driver import ANN, BO, CY, DI, ED, NOON, HouseDriver, names, ranks, text
from tests.support.quiz_driver import QuizDriver

RELEASED = sorted(path.name for path in FIXTURES.glob("database-*.db"))

# Columns that a migration rewrites or replaces. The tests that play on cover what they held.
CONVERTED = {
    "games": {"state", "changed_at", "wake_at", "downtime"},
    "progress": {"cell", "cost", "wrong_move", "better_move"},
}
ABOUT_THE_COPY = (restores.ORIGIN, restores.MARK, moves.MARK, "application")


def contents(url):
    """Every row of every table, as dictionaries, in the database's own layout."""
    with Database(url) as database, database.reading() as db:
        layout = MetaData()
        layout.reflect(db, only=lambda name, _: name != "alembic_version")
        found = {
            name: [dict(row) for row in db.execute(select(t).order_by(*t.primary_key)).mappings()]
            for name, t in layout.tables.items()
        }
    found["facts"] = [row for row in found["facts"] if row["name"] not in ABOUT_THE_COPY]
    return found


def load(fixture, url):
    """Put a released database at `url`, in the format that it was written in."""
    shutil.copy(FIXTURES / fixture, "released.db")
    with Database("sqlite:///released.db") as source, Database(url) as target:
        revision = migrate.stored_revision(source)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(migrate, "REVISIONS", [r for r in migrate.REVISIONS if r <= revision])
            copying.copy_database(source, target, find_problems)
    assert contents(url) == contents("sqlite:///released.db")


def upgraded(url):
    with Database(url) as database:
        upgrade(database)
    return contents(url)


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'empty.db'}"


@pytest.fixture
def old(empty_url):
    load("database-0001.db", empty_url)
    return empty_url


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    """Give this release one more migration, with these lines for its body."""

    def add(*lines):
        folder = shutil.copytree(migrate._FOLDER, tmp_path / "migrations")
        (folder / "versions" / "9000_next.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\n"
            f"revision, down_revision = '9000', {migrate.REVISIONS[-1]!r}\n"
            "def upgrade():\n    " + "\n    ".join(lines)
        )
        monkeypatch.setattr(migrate, "_FOLDER", folder)
        monkeypatch.setattr(migrate, "REVISIONS", [*migrate.REVISIONS, "9000"])

    return add


@pytest.mark.parametrize("fixture", RELEASED)
def test_a_released_database_arrives_with_all_its_rows(fixture, empty_url):
    load(fixture, empty_url)
    before, after = contents(empty_url), upgraded(empty_url)
    assert before["seats"]
    for table, rows in before.items():
        for old_row, new_row in zip(rows, after[table], strict=True):
            kept = old_row.keys() - CONVERTED.get(table, ())
            assert {name: new_row[name] for name in kept} == {name: old_row[name] for name in kept}
    assert audit(empty_url) == []
    with Database(empty_url) as database, database.reading() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []


def test_format_0004_arrives_with_its_application_and_its_lone_rounds_private(empty_url):
    load("database-0004.db", empty_url)
    after = upgraded(empty_url)
    assert sql(empty_url, "SELECT value FROM facts WHERE name = 'application'") == [("900",)]
    players = Counter(play["round_id"] for play in after["plays"])
    found = {(players[each["id"]] == 1, each["is_private"]) for each in after["rounds"]}
    assert found == {(True, True), (False, False)}


def test_the_games_of_format_0001_play_on(old):
    house = HouseDriver(old)

    def game_in(channel, member):
        return house.run(
            lambda tx: take_snapshot(tx, join_and_leave.table_of(tx, channel, member.id))
        )

    with closing(house.database):
        casino, table, solo = game_in(1, ANN), game_in(2, CY), game_in(3, DI)
        assert (names(casino), names(table), ranks(solo)) == (["Ann", "Bo"], ["Cy", "Bot 1"], "J")
        assert (casino.options.rules.decks, house.balance(ANN)) == (2, 1500.0)
        assert len(house.run(history.recent_rounds, ANN.id, ANN.id)) == 1
        assert ranks(house.press(DI, solo, "hit", after=9_000)) == "J 9"
        house.wait(3_000)
        assert sql(old, "SELECT id FROM rounds WHERE ended_at IS NULL") == []
        assert house.audit() == []


def test_everything_under_way_in_format_0011_goes_on(empty_url, once):
    load("database-0011.db", empty_url)
    house = HouseDriver(empty_url)
    house.now = NOON + 1_275
    quiz = QuizDriver(house, once)
    with closing(house.database):
        table = house.run(lambda tx: take_snapshot(tx, join_and_leave.table_of(tx, 4, CY.id)))
        assert (ranks(table), table.options.rules.hole_card) == ("J J", False)
        assert not house.press(CY, table, "stay").phase.in_play  # Di has stayed in advance
        house.grade()
        assert [habit.slip.times for habit in quiz.habits(ANN)] == [1, 1, 1]
        asked = quiz.run(practice.answer, BO, 0, Move.HIT)
        assert (asked.rules, asked.answered) == (Rules.preset("atlantic-city"), 1)

        while house.run(applying.carry_on):
            pass
        assert [house.balance(Member(900 + n, "New")) for n in range(4)] == [700] * 4

        house.wait(3_000)
        assert house.rows("SELECT mode FROM games WHERE channel_id = 1") == []
        assert [each.timezone for each in house.run(schedule.of_server)] == ["Europe/Berlin"]
        (unconfirmed,) = house.run(purchases.due, Shards())
        house.run(purchases.refund, unconfirmed)
        assert house.balance(ED) == 1_000
        house.now += 7 * 86_400
        assert [each.user_id for each in house.run(purchases.due, Shards())] == [DI.id]
        assert house.audit() == []


def test_the_english_that_format_0001_stored_becomes_events(empty_url):
    load("database-0001-tables.db", empty_url)
    house = HouseDriver(empty_url)
    with closing(house.database):
        found = sql(empty_url, "SELECT guild_id, id FROM games")
        tables = [house.look(SimpleNamespace(guild_id=g, game_id=i)) for g, i in found]
    said = " ".join(map(text, tables))
    dealt_in = [player for table in tables if table.round for player in table.round.lineup]
    assert [player.name for player in dealt_in if player.member_id == ERASED_ID] == [""]
    for expected in (
        "200 is too much. Left: 150.5 chips.",
        "the seat. The minimum bet is 10. Left: 3 chips",
        "A player missed two turns in a row",
        "back on the starting chips",
        "Bets here run from 10 to 150 chips, not 200.",
    ):
        assert expected in said


def test_a_round_that_format_0001_left_without_its_game_is_returned(old):
    sql(old, "DELETE FROM games WHERE channel_id = 1")
    house = HouseDriver(old)
    with closing(house.database):
        ((guild_id, game_id),) = sql(old, "SELECT guild_id, id FROM games WHERE wake_at = 0")
        house.run(voiding.set_aside_or_void, game_id, guild=guild_id)
        assert sql(old, "SELECT sum(in_play) FROM accounts") == [(0,)]
        assert house.audit() == []


def test_the_tools_read_an_older_format_and_leave_it_as_it_is(add_migration, monkeypatch):
    add_migration("pass")
    shutil.copy(FIXTURES / "database-0001.db", "old.db")
    monkeypatch.setenv("DATABASE_URL", "sqlite:///old.db")
    for command in (["audit"], ["backup", "copy.db"], ["copy-db", "old.db", "new.db"]):
        assert main(command) == 0
    formats = [sql(f"sqlite:///{n}.db", "SELECT * FROM alembic_version") for n in ("old", "new")]
    assert formats == [[("0001",)], [("9000",)]]


def test_the_copy_from_before_an_upgrade_knows_that_it_is_one(sqlite_url, add_migration):
    load("database-0004.db", sqlite_url)
    upgraded(sqlite_url)
    add_migration("pass")
    upgraded(sqlite_url)
    for url, is_restored in ((sqlite_url, False), (f"{sqlite_url}.before-9000", True)):
        with Database(url) as database, database.reading() as db:
            assert restores.is_restored(db) == is_restored


def test_rebuilding_every_table_keeps_rows_keys_triggers_and_numbering(sqlite_url, add_migration):
    load("database-0001.db", sqlite_url)
    sql(sqlite_url, "UPDATE sqlite_sequence SET seq = 500 WHERE name = 'rounds'")  # since pruned
    before = upgraded(sqlite_url)
    add_migration(
        f"for name in {list(metadata.tables)}:",
        "    with op.batch_alter_table(name, recreate='always'): pass",
    )
    assert upgraded(sqlite_url) == before
    for forbidden in (
        "UPDATE ledger SET amount = 0",
        "UPDATE accounts SET balance = -1",
        "DELETE FROM accounts",
    ):
        with pytest.raises(IntegrityError):
            sql(sqlite_url, forbidden)
    house = HouseDriver(sqlite_url)
    with closing(house.database):
        assert house.open(ANN, channel=77).round.id == 501
    sql(sqlite_url, "DELETE FROM games")
    assert sql(sqlite_url, "SELECT * FROM seats") == []


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("DELETE FROM seats", "would lose rows of seats"),
        ("UPDATE accounts SET balance = balance + 1", "would unbalance the books"),
        ("UPDATE seats SET game_id = 1", "rows of games that seats refers to|foreign key"),
    ],
)
def test_a_harmful_migration_is_undone(old, add_migration, tmp_path, statement, cause):
    before = contents(old)
    add_migration("op.add_column('games', sa.Column('new', sa.Text))", f"op.execute({statement!r})")
    with pytest.raises((UnusableDatabaseError, IntegrityError), match=cause):
        upgraded(old)
    assert contents(old) == before
    assert list(tmp_path.glob("*.before-*")) == []


def test_a_migration_that_drops_a_trigger_is_undone(postgres_url, add_migration):
    add_migration("op.execute('DROP TRIGGER ledger_is_never_edited ON ledger')")
    with pytest.raises(UnusableDatabaseError, match="would lose the trigger"):
        upgraded(postgres_url)


def test_books_that_were_already_wrong_do_not_block_an_upgrade(old, add_migration):
    sql(old, "UPDATE accounts SET balance = balance + 1")
    add_migration("pass")
    upgraded(old)
    assert sql(old, "SELECT * FROM alembic_version") == [("9000",)]


def test_foreign_keys_are_on_again_after_a_migration(sqlite_url):
    with Database(sqlite_url) as database:
        upgrade(database)
        with database.connect() as db:
            assert db.exec_driver_sql("PRAGMA foreign_keys").scalar() == 1


def test_a_sqlite_file_is_copied_first_and_the_copy_goes_after_a_week(
    sqlite_url, add_migration, tmp_path
):
    load("database-0001.db", sqlite_url)
    before = contents(sqlite_url)
    add_migration("op.add_column('games', sa.Column('new', sa.Text))")
    upgraded(sqlite_url)
    (copy,) = tmp_path.glob("*.db.before-????")
    assert contents(f"sqlite:///{copy}") == before
    assert sys.platform == "win32" or copy.stat().st_mode & 0o077 == 0
    os.utime(copy, (0, 0))
    with Database(sqlite_url) as database:
        for days, is_kept in ((6.9, True), (7.1, False)):
            drop_old_safety_copies(database, days * 86_400)
            assert copy.exists() is is_kept


@pytest.mark.parametrize(("left_at", "is_kept"), [(1, True), (2_000_000_000, False)])
def test_a_server_that_played_on_after_it_was_marked_as_left_is_kept(old, left_at, is_kept):
    sql(old, "UPDATE guilds SET left_at = :at WHERE id <> 0", at=left_at)
    house = HouseDriver(old)
    house.now = 2_000_000_000 + 31 * 86_400
    with closing(house.database):
        assert (house.run(retention.servers_to_erase, Shards(), set()) == []) is is_kept


def test_a_game_that_could_not_be_shown_arrives_paused_and_an_unreadable_one_as_it_was(old):
    sql(old, "UPDATE games SET reachable = false WHERE channel_id = 1")
    sql(old, "UPDATE games SET state = '{' WHERE channel_id = 2")
    sql(old, "UPDATE games SET redraw_at = NULL")
    games = {game["channel_id"]: game for game in upgraded(old)["games"]}
    assert [games[channel]["stopped_with"] is None for channel in (1, 3)] == [False, True]
    assert games[2]["state"] == "{"


def test_no_upgrade_is_made_under_a_running_process(postgres_url, monkeypatch):
    load("database-0004.db", postgres_url)
    sql(postgres_url, "INSERT INTO leases VALUES ('a bot', 'null', :at)", at=time.time() + 60)
    monkeypatch.setattr("blackjack.house.operating.upgrade.WAIT_SECONDS", 1)
    with Database(postgres_url) as database, pytest.raises(DatabaseInUseError):
        upgrade(database)
    assert sql(postgres_url, "SELECT * FROM alembic_version") == [("0004",)]


def test_a_sittings_wins_count_as_rounds_and_a_pending_removal_is_a_removal(sqlite_url):
    load("database-0004.db", sqlite_url)
    with_a_win = "mode = 'casino' AND json_extract(state, '$.seats[0].wins') = 1"
    event = json.dumps({"what": "to be removed", "at": 1})
    edited = f"json_set(state, '$.events', json('[{event}]'))"
    sql(sqlite_url, f"UPDATE games SET state = {edited} WHERE {with_a_win}")
    upgraded(sqlite_url)
    found = "json_extract(state, '$.seats[0].rounds'), json_extract(state, '$.events[0].what')"
    assert sql(sqlite_url, f"SELECT {found} FROM games WHERE {with_a_win}") == [(1, "removed")]


def test_progress_of_format_0004_becomes_habits_and_marks(empty_url, once):
    load("database-0004.db", empty_url)
    before = contents(empty_url)
    house = HouseDriver(empty_url)
    with house.database:
        quiz, moves, marks = QuizDriver(house, once), [], {}
        for account in before["accounts"]:
            member, where = Member(account["user_id"], ""), {"guild": account["guild_id"]}
            moves += [each.slip.move for each in quiz.run(summary.own_habits, member.id, **where)]
            known = quiz.run(summary.own_marks, member.id, **where).items()
            marks |= {(account["id"], c.key): m for c, m in known if m is not Mastery.UNSEEN}
    assert sorted(moves) == sorted(filter(None, (row["wrong_move"] for row in before["progress"])))
    assert marks == {
        (row["account_id"], row["cell"]): Mastery.SHAKY if row["is_shaky"] else Mastery.MASTERED
        for row in before["progress"]
    }
