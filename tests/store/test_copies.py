import shutil
from contextlib import closing

import pytest

from blackjack.cli import main
from blackjack.house.games import seating
from blackjack.house.games.snapshot import take_snapshot
from blackjack.house.stats import standings
from blackjack.store.schema import metadata
from tests.support.databases import sql
from tests.support.floor import ANN, BO, CY, DI, GUILD, Floor, names, ranks
from tests.support.process import ROOT


@pytest.fixture
def live(sqlite_url, stack, monkeypatch):
    """A SQLite deployment with one round finished and a hand in play."""
    stack("A 7 K 7", "10 10 6 8 4", "A 7 K 7")
    monkeypatch.setenv("DATABASE_URL", sqlite_url)
    floor = Floor(sqlite_url)
    floor.game = floor.press(ANN, floor.open(ANN, bet=100), "again")
    with closing(floor.database):
        yield floor


def plays_on(url, game):
    floor = Floor(url)
    with closing(floor.database):
        game = floor.press(ANN, floor.press(ANN, game, "hit", after=9), "stay")
        assert (ranks(game), floor.balance(ANN)) == ("10 6 4", 1_250)
        assert floor.open(BO, bet=10).round.id == 3
        assert floor.audit() == []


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
        rows = f"SELECT * FROM {table} ORDER BY 1, 2"
        assert sql(database_url, rows) == sql(live.url, rows)
    plays_on(database_url, live.game)
    assert main(["copy-db", live.url, database_url]) == 2
    assert "already holds" in capsys.readouterr().err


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


def test_a_database_of_format_0001_opens_whole(database_url):
    """The fixture was written by the first release. Never regenerate it."""
    shutil.copy(ROOT / "tests/fixtures/database-0001.db", "old.db")
    Floor("sqlite:///old.db").database.close()
    assert main(["copy-db", "old.db", database_url]) == 0
    floor = Floor(database_url)

    def game_in(channel, member):
        return floor.run(lambda tx: take_snapshot(tx, seating.seated_game(tx, channel, member.id)))

    with closing(floor.database):
        casino, table, solo = game_in(1, ANN), game_in(2, CY), game_in(3, DI)
        assert (names(casino), names(table), ranks(solo)) == (["Ann", "Bo"], ["Cy", "Bot 1"], "J")
        assert (casino.options.rules.decks, floor.balance(ANN)) == (2, 1500.0)
        assert len(floor.run(standings.history, ANN.id)) == 1
        assert ranks(floor.press(DI, solo, "hit", after=9_000)) == "J 9"
        floor.wait(3_000)
        assert sql(database_url, "SELECT id FROM rounds WHERE ended_at IS NULL") == []
        assert floor.audit() == []
