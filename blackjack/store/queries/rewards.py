"""The roles that are on offer, and those that have been bought."""

from sqlalchemy import Connection, select, update

from blackjack.store import schema
from blackjack.store.queries.rows import Rows
from blackjack.store.queries.shards import in_shards
from blackjack.values.reward import Purchase, Reward, RoleOf
from blackjack.values.shards import Shards

_rewards, _purchases = Rows(schema.rewards), Rows(schema.purchases)
_offer, _bought = schema.rewards.c, schema.purchases.c


def offered(db: Connection, guild_id: int) -> list[Reward]:
    """A server's rewards, cheapest first."""
    its = select(_offer.role_id, _offer.price, _offer.days).where(_offer.guild_id == guild_id)
    return [Reward(*row) for row in db.execute(its.order_by(_offer.price, _offer.role_id))]


def offer(db: Connection, guild_id: int, reward: Reward) -> None:
    _rewards.put(db, guild_id, reward.role_id, price=reward.price, days=reward.days)


def withdraw(db: Connection, guild_id: int, role_id: int) -> None:
    _rewards.remove(db, guild_id, role_id)


def purchase(db: Connection, of: RoleOf) -> Purchase | None:
    row = _purchases.get(db, *of)
    return Purchase(of, *row[len(of) :]) if row else None


def put_purchase(db: Connection, bought: Purchase) -> None:
    names = ("buyer_id", "paid", "days", "ends_at", "due_at")
    _purchases.put(db, *bought.of, **{name: getattr(bought, name) for name in names})


def drop_purchase(db: Connection, of: RoleOf) -> None:
    _purchases.remove(db, *of)


def due(db: Connection, shards: Shards, now: float, limit: int) -> list[RoleOf]:
    found = select(_bought.guild_id, _bought.user_id, _bought.role_id).order_by(_bought.due_at)
    is_due = (_bought.due_at <= now, in_shards(shards, _bought.guild_id))
    return [RoleOf(*row) for row in db.execute(found.where(*is_due).limit(limit))]


def end_purchases_of(db: Connection, account_id: int) -> None:
    """Have an account's roles taken back at once, and link them to it no more."""
    theirs = update(schema.purchases).where(_bought.buyer_id == account_id)
    db.execute(theirs.values(buyer_id=None, paid=0, ends_at=0, due_at=0))
