"""Moving all data from one database to another."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, MetaData, Table, delete, func, insert, select, text

from blackjack.errors import UnusableDatabaseError
from blackjack.store import moves, restores, schema
from blackjack.store.database import Database
from blackjack.store.leases import while_no_bot_runs
from blackjack.store.migrate import Auditor, migrate, require_data, stored_revision

_ROWS_AT_ONCE = 5_000


def copy_database(source: Database, target: Database, audit: Auditor) -> dict[str, int]:
    """Move everything to an empty database, and bring that up to date. Return the row counts.

    The source may be of any released format. It keeps its data, and is marked as moved.
    """
    revision = require_data(source)
    if source.url == target.url:
        raise UnusableDatabaseError("FROM and TO are the same database")
    with _marked_as_moved(source, target):
        target.claim()
        if stored_revision(target) is None:
            migrate(target, audit, up_to=revision)
        rows = _copy_rows(source, target, is_same_format=stored_revision(target) == revision)
        migrate(target, audit)
    return rows


@contextmanager
def _marked_as_moved(source: Database, target: Database) -> Iterator[None]:
    """Mark the source first, so that no bot starts on it meanwhile. A failure takes that back."""
    with while_no_bot_runs(source) as db:
        moves.refuse_if_moved(db)
        if not restores.is_restored(db):  # a backup stays one
            moves.mark(db, str(target))
    try:
        yield
    except BaseException:
        with source.transaction(0) as db:
            moves.clear(db)
        raise


def _copy_rows(source: Database, target: Database, *, is_same_format: bool) -> dict[str, int]:
    with source.reading() as reader, while_no_bot_runs(target) as writer:
        if not is_same_format or writer.scalar(select(func.count()).select_from(schema.guilds)):
            raise UnusableDatabaseError(f"{target} already holds blackjack data; use an empty one")
        writer.execute(delete(schema.facts))
        layout = MetaData()
        layout.reflect(writer, only=lambda name, _: name in schema.metadata.tables)
        rows = {table.name: _copy_table(table, reader, writer) for table in layout.sorted_tables}
        moves.clear(writer)
        restores.clear(writer)  # a move is no restore
        restores.note_origin(writer)
        if restores.is_restored(reader):
            restores.mark(writer)
    return rows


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
