import os
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from blackjack.cli import main
from blackjack.cli.check import check
from blackjack.errors import UnusableDatabaseError
from blackjack.house.admin import members, offers
from blackjack.house.admin.imports import applying
from blackjack.house.chips import adjustments, purchases
from blackjack.house.operating.starting import open_house
from blackjack.settings import Settings
from blackjack.store import leases, moves
from blackjack.store.restores import ORIGIN
from blackjack.store.schema import metadata
from blackjack.values.reward import Reward
from tests.support.databases import sql
from tests.support.house_driver import ADMIN, ANN, BO, GUILD, HouseDriver, ranks
from tests.support.quiz_driver import QuizDriver
from tests.support.tournament_driver import FIELD, WIN, TournamentDriver, begin_series


@pytest.fixture
def live(sqlite_url, stack, monkeypatch):
    """A SQLite deployment with one round finished and a hand in play."""
    stack("A 7 K 7", "10 10 6 8 4", "A 7 K 7")
    monkeypatch.setenv("DATABASE_URL", sqlite_url)
    house = HouseDriver(sqlite_url)
    house.game = house.press(ANN, house.open(ANN, bet=100), "again")
    with closing(house.database):
        yield house


def plays_on(url, game):
    house = HouseDriver(url)
    with closing(house.database):
        game = house.press(ANN, house.press(ANN, game, "hit", after=9), "stay")
        assert (ranks(game), house.balance(ANN)) == ("10 6 4", 1_250)
        assert house.open(BO, bet=10).round.id == 3
        assert house.audit() == []


def rows_of(table, url):
    """Return a table's rows, but for the facts that are about the database itself."""
    rows = sql(url, f"SELECT * FROM {table} ORDER BY 1, 2")
    return [row for row in rows if row[0] not in (ORIGIN, moves.MARK)]


def test_a_backup_of_a_live_database_restores(live, capsys):
    with live.database.transaction(GUILD) as db:
        db.exec_driver_sql("UPDATE accounts SET balance = 0")
        assert main(["backup", "copy.db"]) == 0
        db.rollback()
    plays_on("sqlite:///copy.db", live.game)
    assert main(["backup", "copy.db"]) == 2
    assert "already exists" in capsys.readouterr().err


def test_a_deployment_moves_with_a_hand_in_play(live, database_url, capsys):
    assert main(["copy-db", live.url, database_url]) == 0
    for table in metadata.tables:
        assert rows_of(table, database_url) == rows_of(table, live.url)
    plays_on(database_url, live.game)


def test_a_move_that_fails_leaves_the_source_in_use(live, capsys):
    assert main(["backup", "taken.db"]) == 0
    assert main(["copy-db", live.url, "taken.db"]) == 2
    assert "already holds" in capsys.readouterr().err
    with open_house(live.url, time.time):
        plays_on(live.url, live.game)


def test_a_moved_database_is_refused_until_the_move_is_undone(live, monkeypatch):
    assert main(["copy-db", live.url, "first.db"]) == main(["copy-db", "first.db", "next.db"]) == 0
    moved = "sqlite:///first.db"
    with pytest.raises(UnusableDatabaseError, match=r"moved to .*next.db.*`blackjack restored`"):
        open_house(moved, time.time).__enter__()
    with pytest.raises(UnusableDatabaseError, match="was moved"):
        check(Settings(database_url=moved))
    assert main(["copy-db", moved, "other.db"]) == 2
    monkeypatch.setenv("DATABASE_URL", moved)
    assert [main(each) for each in (["audit"], ["backup", "b.db"], ["hand-over", "1"])] == [2] * 3
    assert main(["restored"]) == 0
    with open_house(moved, time.time):
        assert sql(moved, "SELECT id FROM games") == []


def test_a_served_postgresql_database_is_neither_source_nor_target(live, postgres_url, capsys):
    served = HouseDriver(postgres_url)
    with closing(served.database), served.database.transaction(0) as db:
        leases.hold(db, "a bot", None)
    assert (
        main(["copy-db", postgres_url, "new.db"]) == main(["copy-db", live.url, postgres_url]) == 2
    )
    assert capsys.readouterr().err.count("Stop that one first") == 2
    sql(postgres_url, "DELETE FROM leases")
    assert main(["copy-db", postgres_url, "new.db"]) == 0
    refusal = pytest.raises(UnusableDatabaseError, match="was moved")
    with refusal, closing(served.database), served.database.transaction(0) as db:
        leases.hold(db, "a bot that had stalled", None)


@pytest.mark.skipif(sys.platform == "win32", reason="no file modes")
@pytest.mark.parametrize("is_new", [True, False])
def test_only_its_owner_can_read_the_database(tmp_path, is_new):
    url, usual = "sqlite:///private.db", os.umask(0o022)
    try:
        older = None if is_new else HouseDriver(url)
        with open_house(url, time.time):
            files = [Path(f"private.db{suffix}") for suffix in ("", "-wal", "-shm")]
            assert [file.stat().st_mode & 0o777 for file in files] == [0o600] * 3
        if older:
            older.database.close()
    finally:
        os.umask(usual)


def test_a_move_takes_every_kind_of_data(live, database_url, once, stack):
    room = QuizDriver(live, once)
    room.sit(ANN, wrong={0})
    room.practice(ANN)
    live.run(members.ban, ADMIN, BO)
    live.run(adjustments.adjust, ANN.id, 50, "a key")
    tournament = TournamentDriver(live, stack, 5, prize=10).start()
    tournament.qualify(FIELD[0], WIN)
    begin_series(live, channel=2)
    stack("A 7 K 7")
    live.open(FIELD[5], bet=10, channel=3)
    live.grade()
    live.run(offers.offer, ADMIN, Reward(5, 10, 7), {5})
    live.run(purchases.buy, ANN, Reward(5, 10, 7), has_role=False)
    live.run(applying.hold, {BO.id: 70})
    assert main(["copy-db", live.url, database_url]) == 0
    for table in metadata.tables.keys() - {"tombstones", "receipts", "leases"}:
        assert rows_of(table, database_url) == rows_of(table, live.url) != [], table


def test_mistakes_in_naming_a_database(live, tmp_path, capsys):
    assert main(["copy-db", live.url, "me:hunter2@host/blackjack"]) == 2
    (tmp_path / ".env").write_text("DATABSE_URL=sqlite:///other.db")
    assert main(["backup", "."]) == 2
    complaints = capsys.readouterr().err
    assert "hunter2" not in complaints
    for expected in ("without its postgresql://", "Did you mean DATABASE_URL?", "is a folder"):
        assert expected in complaints


def test_a_move_waits_for_the_bot_to_stop(live, capsys):
    live.database.claim()
    assert main(["copy-db", live.url, "other.db"]) == 2
    assert "Stop that one first" in capsys.readouterr().err


def test_the_audit_command(live, capsys):
    assert main(["audit"]) == 0
    assert "1 accounts and 2 rounds: the books balance" in capsys.readouterr().out
    sql(live.url, "UPDATE accounts SET balance = 1")
    assert main(["audit"]) == 1


def test_the_audit_does_not_pass_a_database_that_is_not_there(tmp_path, capsys):
    assert main(["audit"]) == 2
    assert "no blackjack data" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
