"""Moving all data from one database to another."""

from sqlalchemy import Connection, MetaData, Table, delete, func, insert, select, text

from blackjack.store import restores, schema
from blackjack.store.database import Database
from blackjack.store.errors import UnusableDatabaseError
from blackjack.store.migrate import Auditor, migrate, require_data, stored_revision

_ROWS_AT_ONCE = 5_000


def copy_database(source: Database, target: Database, audit: Auditor) -> dict[str, int]:
    """Copy everything into an empty database, and bring that up to date. Returns the row counts.

    The source is only read, so it may be of any released format.
    """
    revision = require_data(source)
    source.claim()  # a move made after the copy began would be left behind
    target.claim()
    if target.path and not target.path.exists():
        target.path.touch(mode=0o600)  # it holds the seeds of hands in play
    if stored_revision(target) is None:
        migrate(target, audit, up_to=revision)
    is_same_format = stored_revision(target) == revision
    with source.reading() as reader, target.transaction(0) as writer:
        if not is_same_format or writer.scalar(select(func.count()).select_from(schema.guilds)):
            raise UnusableDatabaseError(f"{target} already holds blackjack data; use an empty one")
        writer.execute(delete(schema.facts))
        layout = MetaData()
        layout.reflect(writer, only=lambda name, _: name in schema.metadata.tables)
        rows = {table.name: _copy_table(table, reader, writer) for table in layout.sorted_tables}
        restores.clear(writer)  # a move is no restore
        restores.note_origin(writer)
        if restores.is_restored(reader):
            restores.mark(writer)
    migrate(target, audit)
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
