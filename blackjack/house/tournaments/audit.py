"""Checking each stack against the rounds that it played."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from blackjack.engine.chips import format_chips
from blackjack.house.tournaments.wallet import STARTING_STACK
from blackjack.store import Connection
from blackjack.store.queries import books, rounds


def stack_problems(db: Connection) -> Iterator[str]:
    for rows in books.stacks_with_rounds(db):
        with suppress(LookupError, TypeError, ValueError):  # the audit of its round reports that
            yield from _problems(rows)


def _problems(rows: list[Any]) -> Iterator[str]:
    stack = rows[0]
    results = (rounds.decode(r.record).replay().results()[r.seat] for r in rows if r.record)
    due = STARTING_STACK - stack.forfeited + sum(each.returned - each.staked for each in results)
    if stack.chips != due:
        yield (
            f"{stack.id}: a stack of {format_chips(stack.chips)}, "
            f"but its rounds give {format_chips(due)}"
        )
