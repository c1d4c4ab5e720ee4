"""Running totals for each account and mode, so that reading them never touches old rounds."""

from collections.abc import Collection
from dataclasses import fields

from sqlalchemy import Connection, bindparam, insert, select, update

from blackjack.store.schema import stats
from blackjack.values.totals import Totals

_NAMES = [field.name for field in fields(Totals)]
_ADD = (
    update(stats)
    .where(stats.c.account_id == bindparam("account"), stats.c.mode == bindparam("game_mode"))
    .values({name: stats.c[name] + bindparam(f"more_{name}") for name in _NAMES})
)
_GET = select(stats).where(stats.c.account_id == bindparam("account"))


def add(db: Connection, account_id: int, mode: str, more: Totals) -> None:
    values = {f"more_{name}": value for name, value in vars(more).items()}
    if not db.execute(_ADD, {"account": account_id, "game_mode": mode, **values}).rowcount:
        db.execute(insert(stats), {"account_id": account_id, "mode": mode, **vars(more)})


def by_mode(db: Connection, account_id: int) -> dict[str, Totals]:
    return {row.mode: Totals(*row[2:]) for row in db.execute(_GET, {"account": account_id})}


def clear_winnings(db: Connection, account_ids: Collection[int], mode: str) -> None:
    """Zero that mode's luck and play."""
    cleared = update(stats).where(stats.c.account_id.in_(account_ids), stats.c.mode == mode)
    db.execute(cleared.values(result=0, expected=0, mistakes=0))
