"""Whether anybody is playing in a server, and where its chips come from and go."""

from typing import NamedTuple

from blackjack.house.transaction import Transaction
from blackjack.store.queries import days
from blackjack.store.queries.accounts import Kind
from blackjack.values.day_sums import DaySums
from blackjack.values.shards import NO_GUILD

SPANS = (7, 30)  # in days, with today

_DAY = 24 * 3_600
_GIFTS = (Kind.START, Kind.DAILY, Kind.RESCUE, Kind.CHALLENGE, Kind.PRIZE, Kind.ADMIN, Kind.HOST)


class Activity(NamedTuple):
    days: int
    players: int
    sums: DaySums


def day_of(at: float) -> int:
    return int(at // _DAY)


def note(tx: Transaction, more: DaySums) -> None:
    if tx.guild_id != NO_GUILD:
        days.add(tx.db, tx.guild_id, day_of(tx.now), more)


def note_chips(tx: Transaction, kind: Kind, amount: int) -> None:
    """Count chips that enter or leave a balance other than by play."""
    if kind in _GIFTS and amount > 0:
        note(tx, DaySums(given=amount))
    elif kind in (Kind.REWARD, Kind.HOST):
        note(tx, DaySums(spent=-amount))


def recent(tx: Transaction) -> list[Activity]:
    firsts = {span: day_of(tx.now) - span + 1 for span in SPANS}
    return [
        Activity(
            span,
            days.players_since(tx.db, tx.guild_id, day),
            days.sums_since(tx.db, tx.guild_id, day),
        )
        for span, day in firsts.items()
    ]
