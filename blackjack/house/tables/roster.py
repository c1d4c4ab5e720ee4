"""Whom a table's message lists. It follows the seats, and not the round that was last dealt."""

from typing import NamedTuple

from blackjack.engine.round import MAX_SEATS
from blackjack.house.tables.phases import Phase
from blackjack.house.tables.players import Player, Seat
from blackjack.house.tables.table import Table


class Row(NamedTuple):
    """One name on the message. It has a seat, a hand, or both."""

    who: Seat | Player
    seat: Seat | None
    place: int | None  # of its hand, in the round on the table


def roster(table: Table) -> list[Row]:
    """The hands in their order, and then the seats that have none.

    After a round, a hand whose player left before its end stays for as long as a seat is empty.
    A closed table has no seats to show, and keeps its last round.
    """
    lineup = table.round.lineup if table.round else []
    hands = [Row(each, table.seat_of(each.member_id), place) for place, each in enumerate(lineup)]
    if table.phase is Phase.CLOSED:
        return hands
    if not table.phase.in_play:
        gone = [row for row in hands if row.seat is None and lineup[row.place or 0].automatic]
        kept = gone[: MAX_SEATS - len(table.seats)]
        hands = [row for row in hands if row.seat or row in kept]
    dealt_in = {player.member_id for player in lineup}
    return hands + [Row(seat, seat, None) for seat in table.seats if seat.member_id not in dealt_in]
