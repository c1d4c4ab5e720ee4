"""A restored database holds seeds that the live one has revealed since."""

import shutil
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest

from blackjack.cli import main
from blackjack.house.operating.starting import open_house
from blackjack.store import restores
from blackjack.store.database import Database
from tests.support.databases import FIXTURES, audit, empty_database, sql
from tests.support.house_driver import ANN, BO, CY, HouseDriver
from tests.support.tournament_driver import TournamentDriver


def start_and_stop(url):
    with open_house(url, time.time):
        pass


def open_games(url, stack):
    """A hand in play, a game with its next seed chosen, and a tournament under way."""
    start_and_stop(url)
    house = HouseDriver(url)
    with closing(house.database):
        TournamentDriver(house, stack, 2).start()
        stack("10 10 9 8")
        house.open(ANN, "casino", "100", channel=7)
        house.open(BO, channel=8)
    return sql(url, "SELECT id, state FROM games ORDER BY id")


def check_that_no_seed_is_left(url):
    start_and_stop(url)
    assert sql(url, "SELECT id FROM games") == []
    assert sql(url, "SELECT id FROM rounds WHERE ended_at IS NULL") == []
    assert set(sql(url, "SELECT balance, in_play FROM accounts WHERE is_open")) == {(10_000, 0)}
    assert audit(url) == []
    house = HouseDriver(url)
    with closing(house.database):
        house.open(ANN)
    start_and_stop(url)  # which is an ordinary start again
    assert len(sql(url, "SELECT id FROM games")) == 1


@pytest.mark.parametrize("how", ["backup", "a plain copy", "backup, then copy-db"])
def test_a_restored_file(tmp_path, monkeypatch, stack, how):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", live := "sqlite:///live.db")
    games = open_games(live, stack)
    if how == "a plain copy":
        shutil.copy("live.db", "copy.db")
        monkeypatch.setenv("DATABASE_URL", "sqlite:///copy.db")
        assert main(["restored"]) == 0
    elif how == "backup":
        assert main(["backup", "copy.db"]) == 0
    else:
        assert main(["backup", "first.db"]) == main(["copy-db", "first.db", "copy.db"]) == 0
    check_that_no_seed_is_left("sqlite:///copy.db")
    start_and_stop(live)
    assert sql(live, "SELECT id, state FROM games ORDER BY id") == games


def test_a_restored_dump(postgres_url, tmp_path, stack):
    games = open_games(postgres_url, stack)
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"), default=Path())
    dump = subprocess.check_output([programs / "pg_dump", postgres_url])
    with empty_database("postgresql", tmp_path) as restored:
        subprocess.run([programs / "psql", "-q", restored], input=dump, check=True)
        check_that_no_seed_is_left(restored)
    subprocess.run([programs / "psql", "-c", "VACUUM (FULL, FREEZE)", postgres_url], check=True)
    start_and_stop(postgres_url)
    with empty_database("postgresql", tmp_path) as moved:
        assert main(["copy-db", postgres_url, moved]) == 0
        with empty_database("postgresql", tmp_path) as restored:  # from before its first start
            dump = subprocess.check_output([programs / "pg_dump", moved])
            subprocess.run([programs / "psql", "-q", restored], input=dump, check=True)
            check_that_no_seed_is_left(restored)
        start_and_stop(moved)
        assert sql(moved, "SELECT id, state FROM games ORDER BY id") == games


@pytest.mark.parametrize("fixture", ["database-0001.db", "database-0004.db"])
def test_restored_acts_at_once_on_any_format(monkeypatch, fixture):
    shutil.copy(FIXTURES / fixture, "old.db")
    monkeypatch.setenv("DATABASE_URL", url := "sqlite:///old.db")
    assert main(["restored"]) == 0
    assert sql(url, "SELECT id FROM games") == audit(url) == []
    with Database(url) as database, database.reading() as db:
        assert not restores.is_restored(db)


def test_a_mark_that_an_older_release_overlooked_ends_no_later_game(monkeypatch):
    shutil.copy(FIXTURES / "database-0001.db", "old.db")
    monkeypatch.setenv("DATABASE_URL", "sqlite:///old.db")
    assert main(["backup", "copy.db"]) == 0
    url = "sqlite:///copy.db"
    sql(url, "DELETE FROM seats")
    sql(url, "UPDATE games SET id = 5 WHERE channel_id = 3")  # as if it had been opened since
    start_and_stop(url)
    assert sql(url, "SELECT id FROM games") == [(5,)]


def test_the_mark_of_format_0004_ends_every_game():
    url = f"sqlite:///{shutil.copy(FIXTURES / 'database-0004.db', 'old.db')}"
    sql(url, "INSERT INTO facts VALUES (:mark, 'yes')", mark=restores.MARK)
    start_and_stop(url)
    assert sql(url, "SELECT id FROM games") == []


def test_restore_replaces_a_crashed_database_and_its_log(monkeypatch, stack, capsys):
    monkeypatch.setenv("DATABASE_URL", live := "sqlite:///live.db")
    open_games(live, stack)
    assert main(["backup", "copy.db"]) == 0
    house = HouseDriver(live)
    with closing(house.database):
        house.open(CY, channel=9)
        for suffix in ("", "-wal"):
            shutil.copy(f"live.db{suffix}", f"crashed.db{suffix}")
    monkeypatch.setenv("DATABASE_URL", crashed := "sqlite:///crashed.db")
    assert [main(["restore", name]) for name in ("missing.db", "crashed.db", "copy.db")] == [
        2,
        2,
        0,
    ]
    assert "is ready: 5 accounts" in capsys.readouterr().out
    check_that_no_seed_is_left(crashed)
    (kept,) = Path().glob("crashed.db.replaced-*[0-9]")
    assert sql(f"sqlite:///{kept}", "SELECT count(*) FROM accounts") == [(6,)]
