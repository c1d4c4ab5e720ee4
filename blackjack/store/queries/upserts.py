"""Inserts that meet a row with the same key. Each database has its own statement for that."""

from collections.abc import Mapping, Sequence
from functools import cache

from sqlalchemy import Connection, Insert, Table
from sqlalchemy.dialects import postgresql, sqlite


def add_up(
    db: Connection, table: Table, counters: tuple[str, ...], rows: Sequence[Mapping[str, object]]
) -> None:
    """Insert the rows, or add their `counters` to those of the rows that are there."""
    db.execute(_upsert(db.dialect.name, table, counters), rows)


def insert_if_new(db: Connection, table: Table, **values: object) -> bool:
    """Insert a row unless its key is taken. Return whether it was inserted."""
    return db.execute(_upsert(db.dialect.name, table, ()), values).rowcount > 0


@cache
def _upsert(dialect: str, table: Table, counters: tuple[str, ...]) -> Insert:
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    if not counters:
        return insert.on_conflict_do_nothing().execution_options(preserve_rowcount=True)
    sums = {name: table.c[name] + insert.excluded[name] for name in counters}
    return insert.on_conflict_do_update(index_elements=table.primary_key, set_=sums)
