"""A member's account in one server, and its ledger."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import Any

from sqlalchemy import (
    Connection,
    bindparam,
    case,
    delete,
    func,
    insert,
    literal,
    select,
    true,
    update,
)

from blackjack.store import schema
from blackjack.store.queries.rows import Rows
from blackjack.store.queries.shards import in_shards
from blackjack.store.schema import accounts, ledger, tombstones
from blackjack.values.account import DECISIONS_TO_RANK, FULL_ACCURACY, Account
from blackjack.values.shards import Shards


class Kind(StrEnum):
    """Why chips moved."""

    START = "start"
    DAILY = "daily"
    RESCUE = "rescue"
    CHALLENGE = "challenge"
    PRIZE = "prize"
    STAKE = "stake"
    PAYOUT = "payout"
    REFUND = "refund"
    CAP = "cap"
    ADMIN = "admin"
    HOST = "host"
    IMPORT = "import"
    REWARD = "reward"
    RESET = "reset"
    ERASED = "erased"
    CHECKPOINT = "checkpoint"


adjustments = Rows(schema.adjustments)

_FIND = select(accounts).where(
    accounts.c.user_id == bindparam("user_id"), accounts.c.guild_id == bindparam("guild_id")
)
_UPDATE = update(accounts).where(accounts.c.id == bindparam("account_id"))
_POST = insert(ledger).inline().inline()
_DECISIONS = accounts.c.decisions + bindparam("more")
_BEST_DECISIONS = accounts.c.best_decisions + bindparam("more_best")
_ADD_DECISIONS = _UPDATE.values(
    decisions=_DECISIONS,
    best_decisions=_BEST_DECISIONS,
    accuracy=case((_DECISIONS >= DECISIONS_TO_RANK, FULL_ACCURACY * _BEST_DECISIONS // _DECISIONS)),
)


def find(db: Connection, guild_id: int, user_id: int) -> Account | None:
    row = db.execute(_FIND, {"user_id": user_id, "guild_id": guild_id}).first()
    return Account(*row) if row else None


def by_ids(db: Connection, ids: Collection[int]) -> list[Account]:
    return [Account(*row) for row in db.execute(select(accounts).where(accounts.c.id.in_(ids)))]


def staked_in(db: Connection, round_id: int) -> list[tuple[Account, int]]:
    """Who has chips in a round, and how many."""
    stakes = (
        select(accounts, -func.sum(ledger.c.amount))
        .join_from(accounts, ledger)
        .where(ledger.c.round_id == round_id, ledger.c.kind == Kind.STAKE)
        .group_by(*accounts.c)
    )
    return [(Account(*row[:-1]), int(row[-1])) for row in db.execute(stakes)]


def of_user(db: Connection, user_id: int) -> list[Account]:
    found = select(accounts).where(accounts.c.user_id == user_id).order_by(accounts.c.guild_id)
    return [Account(*row) for row in db.execute(found)]


def add(db: Connection, guild_id: int, user_id: int, name: str, **values: object) -> Account:
    added = (
        insert(accounts).inline().values(guild_id=guild_id, user_id=user_id, name=name, **values)
    )
    db.execute(added)
    account = find(db, guild_id, user_id)
    assert account is not None
    return account


def change(db: Connection, account: Account, **values: Any) -> None:
    if "balance" in values:
        values["held"] = values["balance"] + values.get("in_play", account.in_play)
    db.execute(_UPDATE, {"account_id": account.id, **values})
    for name, value in values.items():
        setattr(account, name, value)


def post(
    db: Connection,
    account: Account,
    entries: Sequence[tuple[Kind, int]],
    at: float,
    round_id: int | None = None,
    **other_values: object,
) -> None:
    """Move a balance by writing to its ledger. Only `reset` moves one in any other way."""
    common = {"account_id": account.id, "round_id": round_id, "at": at}
    for kind, amount in entries:
        db.execute(_POST, {"kind": kind, "amount": amount, **common})
    balance = account.balance + sum(amount for _, amount in entries)
    change(db, account, balance=balance, **other_values)


def behind_on_resets(db: Connection, guild_id: int, resets: int, limit: int) -> Sequence[int]:
    behind = select(accounts.c.id).where(
        accounts.c.guild_id == guild_id, accounts.c.resets < resets
    )
    return db.scalars(behind.limit(limit)).all()


def reset(db: Connection, ids: Collection[int], resets: int, balance: int, at: float) -> None:
    db.execute(update(accounts).where(accounts.c.id.in_(ids)).values(resets=resets))
    members = (accounts.c.id.in_(ids), accounts.c.user_id.is_not(None), accounts.c.is_open)
    rows = select(
        accounts.c.id, literal(Kind.RESET.value), balance - accounts.c.balance, literal(at)
    )
    db.execute(
        insert(ledger)
        .inline()
        .from_select(["account_id", "kind", "amount", "at"], rows.where(*members))
    )
    db.execute(
        update(accounts)
        .where(*members)
        .values(balance=balance, held=balance + accounts.c.in_play, peak=balance, net=0)
    )


def add_decisions(db: Connection, account_id: int, decisions: int, best: int) -> None:
    db.execute(_ADD_DECISIONS, {"account_id": account_id, "more": decisions, "more_best": best})


def unrank_unused(db: Connection, shards: Shards, before: float, limit: int) -> bool:
    """Take a batch of unused accounts off the leaderboards. Return whether there were any."""
    its = accounts.c
    unused = select(its.id).where(its.is_ranked == true(), its.used_at < before)
    batch = (
        unused.where(in_shards(shards, its.guild_id)).limit(limit).with_for_update(skip_locked=True)
    )
    ids = db.scalars(batch).all()
    db.execute(update(accounts).where(its.id.in_(ids)).values(is_ranked=False))
    return bool(ids)


def start_break(db: Connection, user_id: int, until: float) -> None:
    db.execute(update(accounts).where(accounts.c.user_id == user_id).values(break_until=until))


def put_tombstone(db: Connection, digest: str, at: float) -> None:
    db.execute(delete(tombstones).where(tombstones.c.digest == digest))
    db.execute(insert(tombstones).values(digest=digest, at=at))


def tombstone_time(db: Connection, digest: str) -> float | None:
    return db.scalars(select(tombstones.c.at).where(tombstones.c.digest == digest)).first()


def drop_tombstones(db: Connection, before: float) -> None:
    db.execute(delete(tombstones).where(tombstones.c.at < before))
