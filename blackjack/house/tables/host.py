"""The host's buttons."""

from blackjack.house.chips import bank
from blackjack.house.live.requests import Press
from blackjack.house.tables import join_and_leave, rounds, seats
from blackjack.house.tables.actions import (
    Action,
    AddBot,
    Close,
    Lock,
    Remove,
    Simulate,
    Start,
    Unlock,
)
from blackjack.house.tables.checks import OutdatedPress, is_in_lobby, require_host
from blackjack.house.tables.events import EventKind
from blackjack.house.tables.phases import Change
from blackjack.house.tables.refusals import ClosingNeedsConfirming
from blackjack.house.tables.table import Table
from blackjack.house.transaction import Transaction

MAX_BARRED = 200


def carry_out(tx: Transaction, table: Table, press: Press, action: Action) -> None:
    if isinstance(action, Start | Simulate | AddBot):
        require_host(table, press)
        is_on_offer = is_in_lobby(table, press, action)
    else:
        require_host(table, press, or_moderator=True)
        is_on_offer = action in table.mode.host_actions(table)
    if not is_on_offer:
        raise OutdatedPress
    match action:
        case Start() | Simulate():
            rounds.deal(tx, table, simulated=isinstance(action, Simulate))
        case AddBot():
            seats.add_bot(table)
        case Remove(member_id):
            _remove(tx, table, press, member_id)
        case Lock() | Unlock():
            table.locked = isinstance(action, Lock)
            what = EventKind.LOCKED if table.locked else EventKind.UNLOCKED
            table.announce(tx, what, by=press.member)
        case Close():
            _close(tx, table, press, action)


def _remove(tx: Transaction, table: Table, press: Press, member_id: int) -> None:
    (seat,) = (seat for seat in table.seats if seat.member_id == member_id)
    if not seat.is_bot:
        account_id = bank.account_as_named(tx, seat.member).id
        table.barred = [*table.barred, account_id][-MAX_BARRED:]
    if table.has_live_hand(member_id) and _chips_are_at_stake(table):
        table.announce(tx, EventKind.TO_BE_REMOVED, seat.member, by=press.member)
        seat.removed = True  # the member plays the hand out first
    else:
        table.announce(tx, EventKind.REMOVED, seat.member, by=press.member)
        join_and_leave.leave(tx, table, member_id)


def _close(tx: Transaction, table: Table, press: Press, action: Close) -> None:
    must_wait = _chips_are_at_stake(table)
    if table.phase.in_play and not (must_wait or action.is_confirmed):
        raise ClosingNeedsConfirming
    table.announce(tx, EventKind.CLOSING if must_wait else EventKind.CLOSED, by=press.member)
    table.advance(Change.CLOSE)
    if not must_wait:
        rounds.play_out(tx, table)


def _chips_are_at_stake(table: Table) -> bool:
    return table.live_round is not None and table.live_round.has_stakes
