"""Checking the books: balances against the ledger, and payments against replays."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from blackjack.engine.chips import format_chips
from blackjack.house.tournaments.audit import stack_problems
from blackjack.store import Connection
from blackjack.store.queries import books, rounds
from blackjack.store.queries.accounts import Kind
from blackjack.store.schema import BANK


@dataclass
class Audit:
    accounts: int = 0
    rounds: int = 0

    def problems(self, db: Connection) -> Iterator[str]:
        """Yield each problem, and count what has been checked."""
        for rows in books.accounts_with_ledgers(db):
            self.accounts += 1
            yield from _account_problems(rows)
        for rows in books.rounds_with_payments(db):
            self.rounds += 1
            is_void = any(row.kind == Kind.REFUND for row in rows)
            try:
                yield from _void_round_problems(rows) if is_void else _round_problems(rows)
            except (LookupError, TypeError, ValueError) as error:
                yield f"round {rows[0].id}: cannot be replayed ({error})"
        yield from stack_problems(db)


def find_problems(db: Connection) -> Iterator[str]:
    return Audit().problems(db)


def _account_problems(rows: list[Any]) -> Iterator[str]:
    account = rows[0]
    for name, stored, booked in (
        ("balance", account.balance, sum(row.amount for row in rows)),
        ("chips in play", account.in_play, -sum(row.amount for row in rows if row.in_open_round)),
    ):
        if stored != booked:
            yield (
                f"account {account.id}: {name} {format_chips(stored)}, "
                f"but its ledger gives {format_chips(booked)}"
            )


def _void_round_problems(rows: list[Any]) -> Iterator[str]:
    if kept := -sum(row.amount for row in rows if row.kind != Kind.CAP):
        yield f"round {rows[0].id}: it is void, but {format_chips(kept)} of its stakes are kept"


def _round_problems(rows: list[Any]) -> Iterator[str]:
    round_id, record = rows[0].id, rounds.decode(rows[0].record)
    game = record.replay()
    if bool(game.waiting) != (rows[0].ended_at is None):
        yield f"round {round_id}: its moves disagree with it about whether it has ended"
    has_stakes = any(record.stakes)
    if game.waiting and has_stakes and not rows[0].on_a_table:
        yield f"round {round_id}: chips are at stake, but its game is set aside or gone"
    due: dict[tuple[int, str], int] = {}
    for seat, result in enumerate(game.results() if has_stakes and rows[0].wallet == BANK else []):
        due[seat, Kind.STAKE] = -result.staked
        if not game.waiting:
            due[seat, Kind.PAYOUT] = result.returned
    booked: Counter[tuple[int, str]] = Counter()
    for row in rows:
        if row.kind not in (None, Kind.CAP):
            booked[row.seat, row.kind] += row.amount
    for seat, kind in {**due, **booked}:
        if (seat, kind) not in booked or booked[seat, kind] != due.get((seat, kind)):
            yield (
                f"round {round_id}, seat {seat}: {kind} of {format_chips(booked[seat, kind])} "
                f"in the ledger, but its replay gives {format_chips(due.get((seat, kind), 0))}"
            )
