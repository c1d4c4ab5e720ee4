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
from blackjack.house.tables.players import ERASED_ID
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
        is_on_offer |= isinstance(action, Remove) and table.is_shared  # leaving is no way round it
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
    account = bank.find_account(tx, member_id) if member_id > ERASED_ID else None
    if account and account.id not in table.barred:
        table.barred = [*table.barred, account.id][-MAX_BARRED:]
    if (seat := table.seat_of(member_id)) is None:
        return
    table.announce(tx, EventKind.REMOVED, seat.member, by=press.member)
    if _chips_are_at_stake(table):
        join_and_leave.leave_after_the_hand(tx, table, member_id)
    else:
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
