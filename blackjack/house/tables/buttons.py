"""What each of a table's buttons does."""

from blackjack.house.chips.typed_bets import parse_bet
from blackjack.house.live.requests import Press
from blackjack.house.tables import bets, host, join_and_leave, moves, refusals, rounds
from blackjack.house.tables.actions import Action, Join, Leave, MakeMove, PlayAgain, SetBet, SitOut
from blackjack.house.tables.checks import OutdatedPress, is_in_lobby, require_seat
from blackjack.house.tables.events import EventKind
from blackjack.house.tables.phases import Phase
from blackjack.house.tables.table import Table
from blackjack.house.transaction import Transaction


def carry_out(tx: Transaction, table: Table, press: Press, action: Action) -> None:
    """Change the table, or raise a `Refusal` or `OutdatedPress`."""
    if table.phase is Phase.CLOSED:
        raise OutdatedPress
    match action:
        case MakeMove():
            moves.take_move(tx, table, press, action)
        case Join():
            _join(tx, table, press, action)
        case Leave():
            _leave(tx, table, press)
        case SitOut():
            _sit_out(tx, table, press, action)
        case PlayAgain():
            _play_again(tx, table, press, action)
        case SetBet():
            _set_bet(tx, table, press, action)
        case _:
            host.carry_out(tx, table, press, action)


def _join(tx: Transaction, table: Table, press: Press, action: Join) -> None:
    seat = table.seat_of(press.member.id) if table.is_shared else require_seat(table, press)
    if action != table.mode.join(table):
        raise OutdatedPress  # its label named another bet
    if seat is None:
        seat = join_and_leave.join(tx, table, press.member)
    elif seat.removed:
        raise refusals.SeatIsEnding
    elif press.round_number != table.round_number:
        raise OutdatedPress
    elif table.has_live_hand(seat.member_id):
        raise refusals.AlreadyInTheRound
    elif action.bet not in (0, seat.bet):  # Join must not change a seated member's bet
        raise refusals.AlreadySeated
    elif seat.ready or not action.bet:
        raise OutdatedPress
    if action.bet:
        bets.get_ready(tx, table, seat, action.bet)


def _leave(tx: Transaction, table: Table, press: Press) -> None:
    seat = table.seat_of(press.member.id)
    if seat is None or Leave() not in table.mode.seated_actions():
        raise refusals.NoSeatToLeave
    has_a_hand = table.has_live_hand(seat.member_id)
    if has_a_hand and press.round_number != table.round_number:
        raise OutdatedPress  # they have not seen the hand that they would be walking away from
    table.announce(tx, EventKind.LEFT_A_HAND if has_a_hand else EventKind.LEFT, seat.member)
    join_and_leave.leave(tx, table, seat.member_id)


def _sit_out(tx: Transaction, table: Table, press: Press, action: SitOut) -> None:
    seat = require_seat(table, press)
    if not is_in_lobby(table, press, action):
        raise OutdatedPress
    seat.ready, seat.sitting_out, seat.sat_out = False, True, 0
    rounds.deal_if_all_are_ready(tx, table)


def _play_again(tx: Transaction, table: Table, press: Press, action: PlayAgain) -> None:
    seat = require_seat(table, press)
    if not is_in_lobby(table, press, action):
        raise OutdatedPress
    seat.name = press.member.name
    if not table.mode.takes_bets:
        rounds.deal(tx, table)
        return
    bet = bets.next_bet(table, seat, action)
    if seat.ready and bet == seat.bet:
        raise OutdatedPress
    if action.bet not in (0, bet) and not table.is_broke(seat):
        raise OutdatedPress  # its label named another amount
    bets.get_ready(tx, table, seat, bet)


def _set_bet(tx: Transaction, table: Table, press: Press, action: SetBet) -> None:
    if not table.mode.takes_bets:
        raise OutdatedPress
    if table.is_shared and table.seat_of(press.member.id) is None:
        join_and_leave.join(tx, table, press.member)
    seat = require_seat(table, press)
    is_late = table.phase.in_play or press.round_number != table.round_number
    bet = parse_bet(action.typed, table.wallet.balance(seat.member), table.options, press.notation)
    was_dealt_in = table.round and table.round.place_of(seat.member_id) is not None
    if is_late and was_dealt_in and table.mode.frees_idle_seats:
        # They are in a round that they had not seen, so they decide again once they have.
        bets.check_bet(table, seat.member, bet)
        seat.bet = bet
    else:
        bets.get_ready(tx, table, seat, bet)
    if is_late:
        table.announce(tx, EventKind.BET_KEPT, seat.member, amount=bet)
