"""Reading and deleting the rows about one account, in any table."""

from collections.abc import Iterable, Mapping
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, or_, select

from blackjack.store.schema import metadata


def rows(
    db: Connection, name: str, links: Iterable[str], account_id: int, limit: int
) -> Iterable[Mapping[Any, Any]]:
    """Stream the rows in which one of the `links` is the account, the latest first."""
    table = metadata.tables[name]
    found = select(table).where(_is_theirs(name, links, account_id))
    latest = found.order_by(*(column.desc() for column in table.primary_key)).limit(limit)
    return db.execute(latest, execution_options={"yield_per": 1_000}).mappings()


def delete_rows(db: Connection, name: str, links: Iterable[str], account_id: int) -> None:
    db.execute(delete(metadata.tables[name]).where(_is_theirs(name, links, account_id)))


def _is_theirs(name: str, links: Iterable[str], account_id: int) -> ColumnElement[bool]:
    return or_(*(metadata.tables[name].c[link] == account_id for link in links))
