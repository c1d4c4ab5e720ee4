"""Imports of balances: their batches, and the accounts that those reach."""

from collections.abc import Collection, Mapping, Sequence

import msgspec
from sqlalchemy import Connection, bindparam, delete, func, insert, select, text, update

from blackjack.store.queries.accounts import Kind
from blackjack.store.queries.shards import in_shards
from blackjack.store.schema import AnyRow, accounts, import_batches, ledger
from blackjack.values.account import Account
from blackjack.values.shards import Shards

_its = import_batches.c
_SET = update(accounts).where(accounts.c.id == bindparam("account"))


def put(
    db: Connection, guild_id: int, import_id: int, at: float, batches: Sequence[Mapping[int, int]]
) -> None:
    """Store balances by member, in place of any that the server has not confirmed."""
    db.execute(delete(import_batches).where(_its.guild_id == guild_id))
    common = {"guild_id": guild_id, "import_id": import_id, "read_at": at, "is_confirmed": False}
    rows = [
        common
        | {"number": number, "members": len(each), "balances": msgspec.json.encode(each).decode()}
        for number, each in enumerate(batches)
    ]
    db.execute(insert(import_batches), rows)


def status(db: Connection, guild_id: int) -> AnyRow | None:
    """The server's import: its `import_id`, `read_at`, `is_confirmed` and the `members` left."""
    about = (_its.import_id, _its.read_at, _its.is_confirmed)
    left = select(*about, func.sum(_its.members).label("members")).group_by(*about)
    return db.execute(left.where(_its.guild_id == guild_id)).first()


def confirm(db: Connection, guild_id: int) -> None:
    db.execute(update(import_batches).where(_its.guild_id == guild_id).values(is_confirmed=True))


def take_batch(db: Connection, guild_id: int) -> dict[int, int]:
    """Remove the next confirmed batch, and return its balances. Empty if there is none."""
    confirmed = select(_its.number, _its.balances).where(
        _its.guild_id == guild_id, _its.is_confirmed
    )
    row = db.execute(confirmed.order_by(_its.number).limit(1)).first()
    if row is None:
        return {}
    db.execute(delete(import_batches).where(_its.guild_id == guild_id, _its.number == row.number))
    return msgspec.json.decode(row.balances, type=dict[int, int])


def under_way(db: Connection, shards: Shards) -> Sequence[int]:
    confirmed = select(_its.guild_id).where(_its.is_confirmed, in_shards(shards, _its.guild_id))
    return db.scalars(confirmed.distinct()).all()


def drop_unconfirmed(db: Connection, shards: Shards, before: float) -> None:
    is_stale = (~_its.is_confirmed, _its.read_at < before, in_shards(shards, _its.guild_id))
    db.execute(delete(import_batches).where(*is_stale))


def accounts_of(db: Connection, guild_id: int, user_ids: Collection[int]) -> list[Account]:
    # `+ 0` keeps SQLite on the members' index rather than on the server's.
    theirs = (accounts.c.user_id.in_(user_ids), accounts.c.guild_id + 0 == guild_id)
    return [Account(*row) for row in db.execute(select(accounts).where(*theirs))]


def add_accounts(db: Connection, rows: Sequence[Mapping[str, object]]) -> None:
    db.execute(insert(accounts), rows)


def set_balances(
    db: Connection, balances: Sequence[tuple[Account, int]], resets: int, at: float
) -> None:
    """Bring these accounts to those balances, through the ledger."""
    entries = [
        {
            "account_id": account.id,
            "kind": Kind.IMPORT,
            "amount": balance - account.balance,
            "at": at,
        }
        for account, balance in balances
    ]
    db.execute(insert(ledger), entries)
    changes = [
        {
            "account": account.id,
            "balance": balance,
            "held": balance + account.in_play,
            "peak": max(account.peak, balance),
            "resets": resets,
            "is_open": True,
        }
        for account, balance in balances
    ]
    db.execute(_SET, changes)


def drop_unclaimed(db: Connection, shards: Shards, before: float, limit: int) -> bool:
    """Drop a batch of the imported accounts that nobody came for. Return whether there were any."""
    # Written just as in its partial index, or SQLite would not use that.
    nameless = select(accounts.c.id).where(
        text("name = ''"), in_shards(shards, accounts.c.guild_id)
    )
    old = nameless.where(accounts.c.used_at > 0, accounts.c.used_at < before)
    ids = db.scalars(old.limit(limit).with_for_update(skip_locked=True)).all()
    db.execute(delete(ledger).where(ledger.c.account_id.in_(ids)))
    db.execute(delete(accounts).where(accounts.c.id.in_(ids)))
    return bool(ids)
