"""Running totals for each account and mode, so that reading them never touches old rounds."""

from collections.abc import Collection
from dataclasses import fields

from sqlalchemy import Connection, bindparam, delete, select, update

from blackjack.store import schema
from blackjack.store.queries.rows import Rows
from blackjack.store.queries.upserts import add_up
from blackjack.store.schema import stats
from blackjack.values.totals import Totals

courses = Rows(schema.courses)

_COUNTERS = tuple(field.name for field in fields(Totals))
_GET = select(stats).where(stats.c.account_id == bindparam("account"))


def add(db: Connection, account_id: int, mode: str, more: Totals) -> None:
    add_up(db, stats, _COUNTERS, [{"account_id": account_id, "mode": mode, **vars(more)}])


def by_mode(db: Connection, account_id: int) -> dict[str, Totals]:
    return {row.mode: Totals(*row[2:]) for row in db.execute(_GET, {"account": account_id})}


def clear_winnings(db: Connection, account_ids: Collection[int], mode: str) -> None:
    """Zero that mode's luck and play, and drop the courses."""
    db.execute(delete(schema.courses).where(schema.courses.c.account_id.in_(account_ids)))
    cleared = update(stats).where(stats.c.account_id.in_(account_ids), stats.c.mode == mode)
    db.execute(cleared.values(result=0, expected=0, mistakes=0))
