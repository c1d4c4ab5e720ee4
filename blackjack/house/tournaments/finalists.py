"""Who sits in the final. A reserve who is there takes the seat of a finalist who is not."""

from blackjack.engine.round import MAX_SEATS
from blackjack.house.tables.players import Seat
from blackjack.house.tables.table import Table
from blackjack.house.tournaments import storage
from blackjack.house.tournaments.stage_table import StageEvent, seat_at
from blackjack.house.tournaments.standings import of_qualifier
from blackjack.house.tournaments.tournament import Stage, wallet_of
from blackjack.house.tournaments.wallet import STARTING_STACK
from blackjack.house.transaction import Transaction
from blackjack.store.queries import stacks
from blackjack.values.stack import Stack


def admit(tx: Transaction, final: str, qualified: list[Stack]) -> list[Stack]:
    """Give these entrants fresh stacks in the final, and return those."""
    for place, stack in enumerate(qualified):
        fresh = {"tournament_id": stack.tournament_id, "chips": STARTING_STACK}
        stacks.add(tx.db, final, stack.account_id, entered_at=tx.now + place, **fresh)
    return [new for stack in qualified if (new := stacks.get(tx.db, final, stack.account_id))]


def reserves(tx: Transaction, final: str) -> list[Stack]:
    """Those who placed in the qualifier and are not in the final, best first."""
    row = storage.row_of(tx, final)
    entrants = stacks.still_in(tx.db, wallet_of(Stage.QUALIFIER, row.id))
    taken = {stack.account_id for stack in stacks.of_wallet(tx.db, final)}
    ranked = of_qualifier(entrants, row.rounds)
    return [stack for place, stack in ranked if place and stack.account_id not in taken]


def seat_reserves(tx: Transaction, table: Table) -> bool:
    """Give each empty seat, or seat that nobody came to, to a reserve who stands by.

    Return whether anybody was seated.
    """
    final, absent = table.wallet.name, [seat for seat in table.seats if not seat.pressed_at]
    room = MAX_SEATS - len(table.seats) + len(absent)
    stepping_in = [stack for stack in reserves(tx, final) if stack.stands_by][:room]
    for stack in admit(tx, final, stepping_in):
        if len(table.seats) == MAX_SEATS:
            _unseat(tx, table, absent.pop())
        seat = seat_at(tx, table, stack)
        seat.pressed_at = tx.now
        table.announce(tx, StageEvent.STEPPED_IN, seat.member)
    return bool(stepping_in)


def _unseat(tx: Transaction, table: Table, seat: Seat) -> None:
    table.seats.remove(seat)
    table.announce(tx, StageEvent.DID_NOT_COME, seat.member)
    for stack in stacks.still_in(tx.db, table.wallet.name):
        if stack.member_id == seat.member_id:
            stacks.remove(tx.db, stack)
