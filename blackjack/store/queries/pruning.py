"""Dropping old rounds and ledger rows, with one checkpoint row an account in their place."""

from collections import Counter

from sqlalchemy import ColumnElement, Connection, TextClause, delete, exists, insert, select, text

from blackjack.store.queries.accounts import Kind
from blackjack.store.queries.shards import in_shards
from blackjack.store.schema import accounts, games, ledger, rounds, stacks
from blackjack.values.shards import Shards

BATCH = 100  # small, as every other transaction waits for a batch on SQLite


def prune(db: Connection, shards: Shards, before: float) -> bool:
    """Prune one batch of what is older than `before`. Return whether there was anything."""
    is_old = (rounds.c.ended_at < before, in_shards(shards, rounds.c.guild_id))
    backs_a_stack = exists().where(stacks.c.wallet == rounds.c.wallet)  # which the audit replays
    if _prune_rounds(db, before, *is_old, ~backs_a_stack):
        return True
    loose = (
        select(ledger.c.id)
        .join(accounts)
        .where(text("round_id IS NULL AND kind <> 'checkpoint'"), ledger.c.at < before)
        .where(in_shards(shards, accounts.c.guild_id))
    )
    ids = db.scalars(loose.limit(BATCH)).all()
    _fold(db, ledger.c.id.in_(ids), before)
    return bool(ids)


def prune_guild(db: Connection, guild_id: int, now: float) -> bool:
    """Prune one batch of a server's rounds, whatever their age."""
    # `+ 0` keeps SQLite on the server's index rather than on the one for age.
    ended = (rounds.c.ended_at + 0).is_not(None)
    return _prune_rounds(db, now, rounds.c.guild_id == guild_id, ended)


def _prune_rounds(db: Connection, at: float, *conditions: ColumnElement[bool]) -> bool:
    on_a_table = exists().where(games.c.round_id == rounds.c.id)
    ids = db.scalars(select(rounds.c.id).where(*conditions, ~on_a_table).limit(BATCH)).all()
    _fold(db, ledger.c.round_id.in_(ids), at)
    db.execute(delete(rounds).where(rounds.c.id.in_(ids)))
    return bool(ids)


def _fold(db: Connection, which: ColumnElement[bool], at: float) -> None:
    """Replace those ledger rows, and each account's last checkpoint, with a new checkpoint."""
    sums: Counter[int] = Counter()

    def take(*conditions: ColumnElement[bool] | TextClause) -> None:
        found = select(ledger.c.id, ledger.c.account_id, ledger.c.amount).where(*conditions)
        rows = db.execute(found.with_for_update()).all()
        for _, account_id, amount in rows:
            sums[account_id] += amount
        db.execute(delete(ledger).where(ledger.c.id.in_([row.id for row in rows])))

    take(which)
    if sums:
        take(ledger.c.account_id.in_(list(sums)), text("kind = 'checkpoint'"))
        rows = [{"account_id": account, "amount": amount} for account, amount in sums.items()]
        db.execute(insert(ledger).values(kind=Kind.CHECKPOINT, at=at), rows)
