"""Backups, and moves from one database to another."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, Table, delete, func, insert, select, text

from blackjack.store.database import Database
from blackjack.store.errors import UnusableDatabaseError
from blackjack.store.migrate import migrate, require_current
from blackjack.store.schema import facts, guilds, metadata

_ROWS_AT_ONCE = 5_000


def backup(database: Database, target: Path) -> None:
    """Copy a SQLite database as of one instant, while the bot goes on using it."""
    if database.path is None:
        raise UnusableDatabaseError("backup is for SQLite; for PostgreSQL use pg_dump")
    require_current(database)
    if target.exists():
        raise UnusableDatabaseError(f"{target} already exists; choose a new file name")
    # Under another name until it is whole, so that half a backup is never taken for one.
    unfinished = target.with_name(f"{target.name}.unfinished")
    try:
        unfinished.touch(mode=0o600)  # it holds the seeds of hands in play
        with (
            closing(sqlite3.connect(database.path)) as source,
            closing(sqlite3.connect(unfinished)) as destination,
        ):
            source.backup(destination)
            destination.execute("PRAGMA journal_mode = DELETE")
        unfinished.replace(target)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        raise UnusableDatabaseError(f"cannot write {target}: {cause}") from error
    finally:
        if unfinished.exists():
            unfinished.unlink()


def copy_database(source: Database, target: Database) -> dict[str, int]:
    """Copy everything into an empty database, in one transaction. Returns each table's rows."""
    require_current(source)
    source.claim()  # a move made after the copy began would be left behind
    target.claim()
    migrate(target)
    with source.reading() as reader, target.transaction(0) as writer:
        if writer.scalar(select(func.count()).select_from(guilds)):
            raise UnusableDatabaseError(f"{target} already holds blackjack data; use an empty one")
        writer.execute(delete(facts))
        return {table.name: _copy_table(table, reader, writer) for table in metadata.sorted_tables}


def _copy_table(table: Table, reader: Connection, writer: Connection) -> int:
    copied = 0
    result = reader.execute(select(table), execution_options={"yield_per": _ROWS_AT_ONCE})
    for rows in result.mappings().partitions():
        writer.execute(insert(table), [dict(row) for row in rows])
        copied += len(rows)
    if table.autoincrement_column is not None and writer.dialect.name == "postgresql":
        last = reader.scalar(select(func.max(table.c.id)))
        if reader.dialect.name == "sqlite":  # it remembers the numbers of deleted rows too
            used = text("SELECT seq FROM sqlite_sequence WHERE name = :name")
            last = reader.scalar(used, {"name": table.name})
        if last:
            writer.execute(select(func.setval(func.pg_get_serial_sequence(table.name, "id"), last)))
    return copied
