"""Net winnings and wins by week and by month."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from blackjack.store.queries.shards import in_shards
from blackjack.store.schema import AnyRow, scores
from blackjack.values.account import Account
from blackjack.values.shards import Shards

_ADD = (
    update(scores)
    .where(scores.c.account_id == bindparam("account"))
    .where(scores.c.period.in_([bindparam("week"), bindparam("month")]))
    .values(net=scores.c.net + bindparam("more_net"), wins=scores.c.wins + bindparam("more_wins"))
    .returning(scores.c.period)
)
_INSERT = insert(scores)


def add(
    db: Connection, account: Account, periods: Mapping[str, float], net: int, wins: int
) -> None:
    """`periods` gives the end of the week, and of the month, by their keys."""
    week, month = periods
    more = {"account": account.id, "week": week, "month": month, "more_net": net, "more_wins": wins}
    for period in periods.keys() - set(db.scalars(_ADD, more)):
        first = {"period": period, "ends_at": periods[period], "net": net, "wins": wins}
        db.execute(_INSERT, {"account_id": account.id, "guild_id": account.guild_id, **first})


def of_account(db: Connection, account_id: int) -> Sequence[AnyRow]:
    return db.execute(select(scores).where(scores.c.account_id == account_id)).all()


def clear_net(db: Connection, account_ids: Collection[int], now: float) -> None:
    """Periods that are over keep their champions."""
    running = update(scores).where(scores.c.account_id.in_(account_ids), scores.c.ends_at > now)
    db.execute(running.values(net=0))


def drop(db: Connection, shards: Shards, ended_before: float, limit: int) -> bool:
    """Drop a batch. Says whether there were any."""
    is_old = scores.c.ends_at < ended_before
    owners = select(scores.c.account_id).where(is_old, in_shards(shards, scores.c.guild_id))
    ids = db.scalars(owners.limit(limit)).all()
    db.execute(
        delete(scores).where(scores.c.account_id.in_(ids), scores.c.ends_at + 0 < ended_before)
    )
    return bool(ids)
