"""A `Statement` must do just what SQLAlchemy would."""

from contextlib import closing

import pytest
from sqlalchemy import bindparam, exc, insert, select, update

from blackjack.store.database import Database
from blackjack.store.schema import guilds
from blackjack.store.statements import Statement
from tests.support.floor import Floor

ADD = Statement(insert(guilds))
CHANGE = Statement(update(guilds).where(guilds.c.id == bindparam("which")))
FROM_TWO = select(guilds).where(guilds.c.id >= 2).order_by(guilds.c.id)


@pytest.fixture
def database(database_url):
    with closing(Floor(database_url).database) as database:
        yield database


def test_defaults_literals_counts_and_types(database):
    with database.transaction(0) as db:
        for number in (1, 2, 3):
            ADD.run(db, {"id": number})
        assert CHANGE.run(db, {"which": 2, "is_member": True, "options": "100% ' ?"}) == 1
        assert CHANGE.run(db, {"which": 4, "used_at": 1.5}) == 0
    with database.reading() as db:
        ours, theirs = Statement(FROM_TWO).rows(db, {}), db.execute(FROM_TWO).all()
    assert [repr(row._asdict()) for row in ours] == [repr(row._asdict()) for row in theirs]
    assert [row.options for row in ours] == ["100% ' ?", "{}"]


def test_a_failure_is_sqlalchemys_and_is_rolled_back(database):
    with pytest.raises(exc.IntegrityError), database.transaction(0) as db:  # noqa: PT012
        ADD.run(db, {"id": 2})
        ADD.run(db, {"id": 2})
    with database.transaction(0) as db:
        assert Statement(FROM_TWO).first(db, {}) is None
        with pytest.raises((KeyError, exc.CompileError), match="opitons"):
            CHANGE.run(db, {"which": 2, "opitons": "", "used_at": 1})


def test_a_commit_that_fails_leaves_no_transaction_open(sqlite_url):
    with Database(sqlite_url) as database:
        with pytest.raises(exc.IntegrityError), database.transaction(0) as db:  # noqa: PT012
            db.exec_driver_sql("PRAGMA defer_foreign_keys = ON")
            db.exec_driver_sql("INSERT INTO seats VALUES (1, 1, 1, 1)")
        with database.transaction(0) as db:
            assert db.exec_driver_sql("SELECT * FROM seats").all() == []
