"""Net winnings and wins by week and by month."""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, delete, select, update

from blackjack.store.queries.shards import in_shards
from blackjack.store.queries.upserts import add_up
from blackjack.store.schema import scores
from blackjack.values.account import Account
from blackjack.values.shards import Shards


def add(
    db: Connection, account: Account, periods: Mapping[str, float], net: int, wins: int
) -> None:
    """Add to a week's and a month's score. `periods` has their ends, by their keys."""
    more = {"account_id": account.id, "guild_id": account.guild_id, "net": net, "wins": wins}
    rows = [more | {"period": period, "ends_at": ends_at} for period, ends_at in periods.items()]
    add_up(db, scores, ("net", "wins"), rows)


def clear_net(db: Connection, account_ids: Collection[int], now: float) -> None:
    """Zero the net winnings of the running periods. Those that are over keep their champions."""
    running = update(scores).where(scores.c.account_id.in_(account_ids), scores.c.ends_at > now)
    db.execute(running.values(net=0))


def drop(db: Connection, shards: Shards, ended_before: float, limit: int) -> bool:
    """Drop a batch. Return whether there were any."""
    is_old = scores.c.ends_at < ended_before
    owners = select(scores.c.account_id).where(is_old, in_shards(shards, scores.c.guild_id))
    ids = db.scalars(owners.limit(limit)).all()
    db.execute(
        delete(scores).where(scores.c.account_id.in_(ids), scores.c.ends_at + 0 < ended_before)
    )
    return bool(ids)
