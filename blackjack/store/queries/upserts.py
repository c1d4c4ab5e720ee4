"""Inserts that meet a row with the same key. Each database has its own statement for that."""

from collections.abc import Mapping, Sequence
from functools import cache

from sqlalchemy import Connection, Insert, Table
from sqlalchemy.dialects import postgresql, sqlite

from blackjack.store.trips import count_changes


def add_up(
    db: Connection, table: Table, counters: tuple[str, ...], rows: Sequence[Mapping[str, object]]
) -> None:
    """Insert the rows, or add their `counters` to those of the rows that are there."""
    db.execute(_upsert(db.dialect.name, table, counters), rows)


def put(db: Connection, table: Table, **values: object) -> None:
    """Insert a row, or replace the one that is there. Two processes may do so at once."""
    db.execute(_replacing(db.dialect.name, table), values)


def insert_if_new(db: Connection, table: Table, **values: object) -> bool:
    """Insert a row unless its key is taken. Return whether it was inserted."""
    return count_changes(db, _upsert(db.dialect.name, table, ()), values) > 0


@cache
def _upsert(dialect: str, table: Table, counters: tuple[str, ...]) -> Insert:
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    if not counters:
        return insert.on_conflict_do_nothing()
    sums = {name: table.c[name] + insert.excluded[name] for name in counters}
    return insert.on_conflict_do_update(index_elements=table.primary_key, set_=sums)


@cache
def _replacing(dialect: str, table: Table) -> Insert:
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    others = {each.name: insert.excluded[each.name] for each in table.c if not each.primary_key}
    return insert.on_conflict_do_update(index_elements=table.primary_key, set_=others)
