"""Keeping one migration from losing what the database had.

SQLite alters a table by rebuilding it. That drops the table's triggers and forgets which row
numbers were used, so those are put back here. Any other loss undoes the upgrade.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Table, event, func, inspect, select, table, text

from blackjack.errors import UnusableDatabaseError

_REBUILD_PREFIX = "_alembic_tmp_"


@contextmanager
def guarded(db: Connection, revision: str) -> Iterator[None]:
    """Raise `UnusableDatabaseError` if the block loses a row, a trigger or a row's parent."""
    rows, triggers, orphans = _row_counts(db), _triggers(db), _orphans(db)
    if db.dialect.name == "sqlite":
        with _numbering_kept(db):
            yield
        for name in triggers.keys() - _triggers(db).keys():
            db.exec_driver_sql(triggers[name])
    else:
        yield
    rows_now = _row_counts(db)
    losses = [
        *(f"rows of {name}" for name, count in rows.items() if rows_now.get(name, 0) < count),
        *(f"the trigger {name}" for name in triggers.keys() - _triggers(db).keys()),
        *(f"rows of {parent} that {child} refers to" for child, parent in _orphans(db) - orphans),
    ]
    if losses:
        raise UnusableDatabaseError(
            f"the upgrade to format {revision} was undone, as it would lose {', '.join(losses)}"
        )


def _row_counts(db: Connection) -> dict[str, int]:
    return {
        name: db.execute(select(func.count()).select_from(table(name))).scalar_one()
        for name in inspect(db).get_table_names()
    }


def _triggers(db: Connection) -> dict[str, str]:
    """Each trigger's definition, by name."""
    if db.dialect.name == "sqlite":
        query = "SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"
    else:
        query = "SELECT tgname, pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal"
    return {row[0]: row[1] for row in db.exec_driver_sql(query)}


def _orphans(db: Connection) -> set[tuple[str, str]]:
    """The tables with a broken foreign key, and where it points. PostgreSQL never allows one."""
    if db.dialect.name != "sqlite":
        return set()
    return {(row.table, row.parent) for row in db.exec_driver_sql("PRAGMA foreign_key_check")}


@contextmanager
def _numbering_kept(db: Connection) -> Iterator[None]:
    """Keep rebuilt tables from handing out a number again, as posted buttons name rounds."""
    numbered = db.exec_driver_sql("SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'")
    names = set(numbered.scalars())
    last_used = db.exec_driver_sql("SELECT name, seq FROM sqlite_sequence").all() if names else []

    def keep_autoincrement(new: Table, *_: object, **__: object) -> None:
        if new.name.removeprefix(_REBUILD_PREFIX) in names:
            new.dialect_options["sqlite"]["autoincrement"] = True

    event.listen(Table, "before_create", keep_autoincrement)
    try:
        yield
    finally:
        event.remove(Table, "before_create", keep_autoincrement)
    for name, number in last_used:
        values = {"name": name, "number": number}
        db.execute(text("DELETE FROM sqlite_sequence WHERE name = :name AND seq < :number"), values)
        db.execute(
            text(
                "INSERT INTO sqlite_sequence SELECT :name, :number"
                " WHERE :name NOT IN (SELECT name FROM sqlite_sequence)"
            ),
            values,
        )
