"""Rounds, and who played in them."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence

import msgspec
from sqlalchemy import Connection, bindparam, delete, exists, insert, select, text, update

from blackjack.engine.record import Record
from blackjack.store.queries.shards import in_shards
from blackjack.store.schema import AnyRow, games, ledger, plays, rounds
from blackjack.store.trips import count_changes, insert_for_id
from blackjack.values.play import Play
from blackjack.values.shards import Shards

_INSERT = insert(rounds)
_UPDATE = update(rounds).where(rounds.c.id == bindparam("round_id"))
_INSERT_PLAY = insert(plays)
_UPDATE_PLAY = update(plays).where(
    plays.c.round_id == bindparam("round"), plays.c.seat == bindparam("place")
)
_MARK_GRADED = _UPDATE_PLAY.where(plays.c.ungraded).values(ungraded=False)
_PLAYS = (
    select(
        plays,
        rounds.c.guild_id,
        rounds.c.ended_at,
        rounds.c.mode,
        rounds.c.wallet,
        rounds.c.record,
        rounds.c.is_simulated,
        rounds.c.is_private,
    )
    .join_from(plays, rounds)
    .where(rounds.c.ended_at.is_not(None))
)


def encode(record: Record) -> str:
    return msgspec.json.encode(record.to_json()).decode()


def decode(stored: str) -> Record:
    return Record.from_json(json.loads(stored))


def add(
    db: Connection,
    guild_id: int,
    mode: str,
    wallet: str,
    record: Record,
    accounts: Mapping[int, int],
) -> int:
    """Add a round, and return its id. `accounts` has each member's account, by seat."""
    values = {"guild_id": guild_id, "mode": mode, "wallet": wallet, "record": encode(record)}
    round_id = insert_for_id(db, _INSERT, values)
    for seat, account_id in accounts.items():
        db.execute(_INSERT_PLAY, {"round_id": round_id, "seat": seat, "account_id": account_id})
    return round_id


def save(db: Connection, round_id: int, record: Record, **ending: object) -> None:
    db.execute(_UPDATE, {"round_id": round_id, "record": encode(record), **ending})


def void(db: Connection, round_id: int, at: float) -> bool:
    """End a round without a result, and take it out of history. False if it had ended."""
    in_play = update(rounds).where(rounds.c.id == round_id, rounds.c.ended_at.is_(None))
    if not count_changes(db, in_play.values(ended_at=at)):
        return False
    db.execute(delete(plays).where(plays.c.round_id == round_id))
    in_the_ledger = exists().where(ledger.c.round_id == round_id)
    db.execute(delete(rounds).where(rounds.c.id == round_id, ~in_the_ledger))
    return True


def get(db: Connection, guild_id: int, round_id: int) -> AnyRow | None:
    """Return a round's row, with the `game_id` of the table that it is on, if any."""
    found = select(rounds, games.c.id.label("game_id")).outerjoin(
        games, games.c.round_id == rounds.c.id
    )
    return db.execute(found.where(rounds.c.id == round_id, rounds.c.guild_id == guild_id)).first()


def play_in(db: Connection, round_id: int, account_id: int) -> Play | None:
    found = _PLAYS.where(plays.c.round_id == round_id, plays.c.account_id == account_id)
    row = db.execute(found).first()
    return as_play(row) if row else None


def recent_plays(
    db: Connection, account_id: int, limit: int, *, with_private: bool
) -> Iterable[AnyRow]:
    found = _PLAYS.where(plays.c.account_id == account_id).order_by(plays.c.round_id.desc())
    if not with_private:
        found = found.where(~rounds.c.is_private)
    return db.execute(found.limit(limit), execution_options={"yield_per": 1_000})


def ungraded_plays(db: Connection, shards: Shards, limit: int) -> Sequence[AnyRow]:
    # Written just as in its partial index, or SQLite would not use that.
    found = _PLAYS.where(text("ungraded"), in_shards(shards, rounds.c.guild_id))
    return db.execute(found.order_by(plays.c.round_id).limit(limit)).all()


def ask_for_grade(db: Connection, round_id: int, seat: int, chose_at: int | None) -> None:
    db.execute(
        _UPDATE_PLAY, {"round": round_id, "place": seat, "ungraded": True, "chose_at": chose_at}
    )


def mark_graded(db: Connection, round_id: int, seat: int) -> bool:
    """Take a play out of the wait for its grade. Return whether it was waiting."""
    return count_changes(db, _MARK_GRADED, {"round": round_id, "place": seat}) > 0


def call_off_grading(db: Connection, guild_id: int, modes: Collection[str]) -> None:
    its = exists().where(
        rounds.c.id == plays.c.round_id, rounds.c.guild_id == guild_id, rounds.c.mode.in_(modes)
    )
    db.execute(update(plays).where(text("ungraded"), its).values(ungraded=False))


def awaits_grading(db: Connection, wallet: str) -> bool:
    found = select(plays.c.round_id).join(rounds).where(text("ungraded"), rounds.c.wallet == wallet)
    return db.scalar(found.limit(1)) is not None


def forget_plays(db: Connection, account_id: int, modes_to_delete: Collection[str]) -> None:
    """Delete an account's rounds in those modes, and call off the grading of the rest."""
    theirs = select(plays.c.round_id).where(plays.c.account_id == account_id)
    db.execute(delete(rounds).where(rounds.c.id.in_(theirs), rounds.c.mode.in_(modes_to_delete)))
    db.execute(update(plays).where(plays.c.account_id == account_id).values(ungraded=False))


def as_play(row: AnyRow) -> Play:
    record = decode(row.record)
    return Play(
        row.round_id,
        row.seat,
        row.account_id,
        row.guild_id,
        row.ended_at,
        row.mode,
        row.wallet,
        record,
        row.is_simulated,
        row.chose_at,
        row.is_private,
    )
