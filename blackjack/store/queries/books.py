"""Whole-table reads for the audit, streamed so that their memory stays flat."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Select,
    Text,
    and_,
    cast,
    exists,
    func,
    inspect,
    literal,
    select,
)

from blackjack.store.queries.accounts import Kind
from blackjack.store.queries.games import Status
from blackjack.store.schema import BANK, AnyRow, accounts, games, ledger, plays, rounds, stacks


def extent(db: Connection) -> tuple[int, float | None]:
    """How many accounts there are, and when the last round ended."""
    count = db.execute(select(func.count()).select_from(accounts)).scalar_one()
    return count, db.scalar(select(func.max(rounds.c.ended_at)))


def accounts_with_ledgers(db: Connection) -> Iterator[list[AnyRow]]:
    """Each account's ledger rows, with its balance and chips in play beside each."""
    rows = (
        select(
            accounts.c.id,
            accounts.c.balance,
            accounts.c.in_play,
            func.coalesce(ledger.c.amount, 0).label("amount"),
            and_(ledger.c.kind == Kind.STAKE, rounds.c.ended_at.is_(None)).label("in_open_round"),
        )
        .outerjoin_from(accounts, ledger)
        .outerjoin(rounds, rounds.c.id == ledger.c.round_id)
        .order_by(accounts.c.id)
    )
    return _grouped(db, rows)


def rounds_with_payments(db: Connection) -> Iterator[list[AnyRow]]:
    """Each round's ledger rows, with its record and the payer's seat beside each."""
    is_open = games.c.status == Status.OPEN
    same_player = and_(plays.c.round_id == rounds.c.id, plays.c.account_id == ledger.c.account_id)
    rows = (
        select(
            rounds.c.id,
            rounds.c.record,
            rounds.c.ended_at,
            _column_or(db, rounds.c.wallet, BANK),
            exists().where(games.c.round_id == rounds.c.id, is_open).label("on_a_table"),
            plays.c.seat,
            ledger.c.kind,
            ledger.c.amount,
        )
        .outerjoin_from(rounds, ledger)
        .outerjoin(plays, same_player)
        .order_by(rounds.c.id)
    )
    return _grouped(db, rows)


def _column_or(db: Connection, column: Column[Any], default: object) -> ColumnElement[Any]:
    """The column, or `default` in an older format that lacks it."""
    present = {each["name"] for each in inspect(db).get_columns(column.table.name)}
    return column if column.name in present else literal(default).label(column.name)


def _grouped(db: Connection, rows: Select[*tuple[Any, ...]]) -> Iterator[list[AnyRow]]:
    streamed = db.execute(rows, execution_options={"yield_per": 5_000})
    return (list(group) for _, group in groupby(streamed, lambda row: row.id))


def stacks_with_rounds(db: Connection) -> Iterator[list[AnyRow]]:
    """Each tournament stack, with the record and seat of each finished round that it played."""
    if not inspect(db).has_table(stacks.name):  # a format from before tournaments
        return iter(())
    played = (
        select(plays.c.account_id, plays.c.seat, rounds.c.wallet, rounds.c.record)
        .join_from(plays, rounds)
        .where(rounds.c.wallet != BANK, rounds.c.ended_at.is_not(None))
        .subquery()
    )
    is_its = and_(played.c.wallet == stacks.c.wallet, played.c.account_id == stacks.c.account_id)
    name = stacks.c.wallet + ", account " + cast(stacks.c.account_id, Text)
    rows = (
        select(name.label("id"), stacks.c.chips, stacks.c.forfeited, played.c.seat, played.c.record)
        .outerjoin_from(stacks, played, is_its)
        .order_by(stacks.c.wallet, stacks.c.account_id)
    )
    return _grouped(db, rows)
