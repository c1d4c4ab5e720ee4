"""Entrants' chips in the stages of tournaments. A stage's rows share a `wallet`."""

from typing import Any

from sqlalchemy import Connection, bindparam, delete, exists, func, insert, select, tuple_, update

from blackjack.store.queries.games import Status
from blackjack.store.queries.shards import in_shards
from blackjack.store.schema import accounts, games, stacks
from blackjack.values.shards import Shards
from blackjack.values.stack import Stack

_NAMED = select(stacks, accounts.c.user_id, accounts.c.name).join(accounts)
_OF_WALLET = stacks.c.wallet == bindparam("its_wallet")
_THE_ROW = (_OF_WALLET, stacks.c.account_id == bindparam("account"))
_GET = _NAMED.where(*_THE_ROW)
_STILL_IN = _NAMED.where(_OF_WALLET, ~stacks.c.is_out)
_UPDATE = update(stacks).where(*_THE_ROW)
_ADD_DECISIONS = _UPDATE.values(
    decisions=stacks.c.decisions + bindparam("more"),
    best_decisions=stacks.c.best_decisions + bindparam("more_best"),
)
_UNFINISHED = select(stacks.c.account_id).where(
    _OF_WALLET, ~stacks.c.is_out, stacks.c.finished_at.is_(None) | (stacks.c.in_play > 0)
)


def add(db: Connection, wallet: str, account_id: int, **values: object) -> None:
    db.execute(insert(stacks), {"wallet": wallet, "account_id": account_id, **values})


def get(db: Connection, wallet: str, account_id: int) -> Stack | None:
    row = db.execute(_GET, {"its_wallet": wallet, "account": account_id}).first()
    return Stack(*row) if row else None


def of_wallet(db: Connection, wallet: str) -> list[Stack]:
    """A stage's stacks, with those of the entrants who are out."""
    return [Stack(*row) for row in db.execute(_NAMED.where(_OF_WALLET), {"its_wallet": wallet})]


def still_in(db: Connection, wallet: str) -> list[Stack]:
    return [Stack(*row) for row in db.execute(_STILL_IN, {"its_wallet": wallet})]


def count_still_in(db: Connection, wallet: str) -> int:
    count = select(func.count()).where(stacks.c.wallet == wallet, ~stacks.c.is_out)
    return db.execute(count).scalar_one()


def any_unfinished(db: Connection, wallet: str) -> bool:
    """Whether anybody has rounds left to play, or a hand in play."""
    return db.scalar(_UNFINISHED.limit(1), {"its_wallet": wallet}) is not None


def any_dealt(db: Connection, tournament_id: int) -> bool:
    was_dealt = (stacks.c.rounds > 0) | (stacks.c.in_play > 0)
    return bool(
        db.scalar(select(exists().where(stacks.c.tournament_id == tournament_id, was_dealt)))
    )


def open_tables(db: Connection, wallet: str) -> list[int]:
    """The ids of the stage's games that are not closed."""
    seated = select(games.c.id).join_from(stacks, games, games.c.id == stacks.c.game_id)
    is_open = (stacks.c.wallet == wallet, games.c.status == Status.OPEN)
    return list(db.scalars(seated.where(*is_open).distinct()))


def change(db: Connection, stack: Stack, **values: Any) -> None:
    db.execute(_UPDATE, {"its_wallet": stack.wallet, "account": stack.account_id, **values})
    for name, value in values.items():
        setattr(stack, name, value)


def finish_all(db: Connection, wallet: str, at: float) -> None:
    unfinished = update(stacks).where(stacks.c.wallet == wallet, stacks.c.finished_at.is_(None))
    db.execute(unfinished.values(finished_at=at))


def add_decisions(db: Connection, wallet: str, account_id: int, decisions: int, best: int) -> None:
    more = {"more": decisions, "more_best": best}
    db.execute(_ADD_DECISIONS, {"its_wallet": wallet, "account": account_id, **more})


def remove(db: Connection, stack: Stack) -> None:
    which = {"its_wallet": stack.wallet, "account": stack.account_id}
    db.execute(delete(stacks).where(*_THE_ROW), which)


def drop(db: Connection, shards: Shards, before: float, limit: int) -> bool:
    """Drop a batch of those whose tournaments are over. Return whether there were any."""
    is_running = exists().where(games.c.id == stacks.c.tournament_id)
    key = (stacks.c.wallet, stacks.c.account_id)
    old = select(*key).join(accounts).where(stacks.c.entered_at < before, ~is_running)
    keys = db.execute(old.where(in_shards(shards, accounts.c.guild_id)).limit(limit)).all()
    if keys:
        db.execute(delete(stacks).where(tuple_(*key).in_([tuple(each) for each in keys])))
    return bool(keys)


def drop_of_guild(db: Connection, guild_id: int) -> bool:
    """Drop one of a server's tournaments, with its games. Return whether there was one."""
    its = select(stacks.c.tournament_id).join(accounts).where(accounts.c.guild_id == guild_id)
    if (tournament_id := db.scalar(its.limit(1))) is None:
        return False
    is_of_it = stacks.c.tournament_id == tournament_id
    tables = select(stacks.c.game_id).where(is_of_it)
    db.execute(delete(games).where(games.c.id.in_(tables) | (games.c.id == tournament_id)))
    db.execute(delete(stacks).where(is_of_it))
    return True
