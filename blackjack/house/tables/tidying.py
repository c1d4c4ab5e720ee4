"""Dropping what is no longer true of a table, before each save that members will see."""

from blackjack.house.tables.events import Event, EventKind, players_named
from blackjack.house.tables.phases import Change, Phase
from blackjack.house.tables.players import Seat
from blackjack.house.tables.roster import roster
from blackjack.house.tables.table import Table
from blackjack.house.transaction import Transaction

FRESH_SECONDS = 60

_LASTING = (EventKind.CLOSING, EventKind.CLOSED)


def tidy(tx: Transaction, table: Table) -> None:
    """Drop a round whose players have gone, bets that cannot be placed, and outdated events."""
    may_clear = table.phase is Phase.BETWEEN and table.is_shared
    if may_clear and all(row.place is None for row in roster(table)):
        table.advance(Change.CLEAR)
        table.round = None
    for seat in table.seats:
        if _has_a_bet_beyond_its_means(table, seat):
            seat.bet = table.options.min_bet
    if table.message.clock.is_running:  # so the events have been shown
        fresh_from = tx.now - FRESH_SECONDS
        table.events = [e for e in table.events if e.at > fresh_from or e.what in _LASTING]
    seats = {
        reference: table.seat_of(player.member_id)
        for reference, player in players_named(tx, table.events).items()
    }
    table.events = [e for e in table.events if _still_holds(e, seats.get(e.who), table)]


def _has_a_bet_beyond_its_means(table: Table, seat: Seat) -> bool:
    """Whether the seat cannot afford its bet. Just after a round, ½ may yet make use of that."""
    if not table.mode.takes_bets or seat.ready or table.has_live_hand(seat.member_id):
        return False
    if table.round and table.round.place_of(seat.member_id) is not None:
        return table.is_broke(seat)
    return table.wallet.balance(seat.member) < seat.bet


def _still_holds(event: Event, seat: Seat | None, table: Table) -> bool:
    """Whether the table bears an event out. `seat` is that of the player whom it is about."""
    staying = seat if seat and table.goes_on_for(seat) else None
    match event.what:
        case EventKind.LOCKED | EventKind.UNLOCKED:
            return table.locked == (event.what == EventKind.LOCKED)
        case (
            EventKind.LEFT
            | EventKind.LEFT_A_HAND
            | EventKind.MOVED_AWAY
            | EventKind.REMOVED
            | EventKind.BOT_GAVE_WAY
            | EventKind.MISSED_TOO_MANY_TURNS
            | EventKind.SAT_OUT_TOO_OFTEN
        ):
            return seat is None or seat.removed
        case EventKind.MOVED_HERE:
            return seat is not None
        case EventKind.NOT_DEALT_IN:
            return seat is not None and not seat.ready
        case EventKind.NEW_HOST:
            return staying is not None and staying.member_id == table.host_id
        case EventKind.ONE_TURN_FROM_LOSING_SEAT:
            return staying is not None and staying.missed_turns > 0
        case EventKind.ONE_DEAL_FROM_LOSING_SEAT:
            return staying is not None and staying.sat_out > 0 and not staying.ready
        case EventKind.BET_KEPT:
            return staying is not None and staying.bet == event.amount
        case EventKind.PLAYED_FOR_FROM_NOW:
            return staying is not None and staying.sitting_out
    return True  # it says only what happened
