"""What a press of a table's button does."""

from blackjack.engine.round import INSURANCE_MOVES, Move
from blackjack.house.chips.typed_bets import parse_bet
from blackjack.house.live.requests import Press, note_press
from blackjack.house.tables import bets, host, join_and_leave, refusals, rounds, storage
from blackjack.house.tables.actions import Action, Join, Leave, MakeMove, PlayAgain, SetBet, SitOut
from blackjack.house.tables.checks import (
    OutdatedPress,
    is_in_lobby,
    pressed_table,
    refuse_double_click,
    refuse_double_tap_after_a_bet,
    refuse_if_from_the_future,
    require_seat,
    require_turn,
)
from blackjack.house.tables.dealt_round import DealtRound
from blackjack.house.tables.events import EventKind
from blackjack.house.tables.phases import Phase
from blackjack.house.tables.snapshot import TableSnapshot, take_snapshot
from blackjack.house.tables.table import Table
from blackjack.house.tables.timeouts import note_activity
from blackjack.house.transaction import Transaction


def take_press(tx: Transaction, action: Action, press: Press) -> TableSnapshot:
    """Carry the action out, or raise a `Refusal`. An outdated press changes nothing."""
    table = pressed_table(tx, press)
    refuse_if_from_the_future(table, press, action)
    needs_redraw = note_press(table.message, press)
    try:
        _carry_out(tx, table, press, action)
    except OutdatedPress:
        # The answer may put another button under the second half of a double click.
        if seat := table.seat_of(press.member.id):
            seat.pressed_at = press.at
        storage.save(tx, table, answering=True, visible=needs_redraw)
        return take_snapshot(tx, table)
    if seat := table.seat_of(press.member.id):
        seat.name, seat.pressed_at, seat.missed_turns = press.member.name, press.at, 0
    note_activity(table)
    storage.save(tx, table, answering=True)
    return take_snapshot(tx, table)


def _carry_out(tx: Transaction, table: Table, press: Press, action: Action) -> None:
    if table.phase is Phase.CLOSED:
        raise OutdatedPress
    match action:
        case MakeMove():
            _move(tx, table, press, action)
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


def _move(tx: Transaction, table: Table, press: Press, action: MakeMove) -> None:
    seat, played, move = require_seat(table, press), table.live_round, action.move
    if played is None or press.round_number != table.round_number:
        raise OutdatedPress
    if action.decision != played.record.decision:
        raise OutdatedPress
    if move in INSURANCE_MOVES:
        _require_no_answer_yet(played, seat.member_id, move)
    _, place = require_turn(table, press)
    if move not in played.state.legal_moves(place):
        raise refusals.MoveNotAllowed
    cost = played.state.cost(place, move)
    if move not in rounds.affordable_moves(table, played, place):
        raise refusals.MoveTooDear(cost, table.wallet.balance(seat.member))
    if cost:
        refuse_double_click(seat, press)
    refuse_double_tap_after_a_bet(seat, press)
    rounds.make_move(table, played, place, move)
    rounds.play_on(tx, table, played)


def _require_no_answer_yet(played: DealtRound, member_id: int, move: Move) -> None:
    """Refuse a second answer on insurance. All seats share that decision, and so its number."""
    place = played.place_of(member_id)
    answer = next((step.move for step in played.record.steps if step.seat == place), None)
    if answer is move:
        raise OutdatedPress
    if answer:
        raise refusals.InsuranceAnswered(took_it=answer is Move.INSURE)


def _join(tx: Transaction, table: Table, press: Press, action: Join) -> None:
    seat = table.seat_of(press.member.id) if table.is_shared else require_seat(table, press)
    if action != table.mode.join(table):
        raise OutdatedPress  # its label named another bet
    if seat is None:
        seat = join_and_leave.join(tx, table, press.member)
    else:
        if seat.removed:
            raise refusals.JoiningWhileRemoved
        if seat.ready and seat.bet != action.bet:
            raise refusals.AlreadyReady(seat.bet)
        is_current = press.round_number == table.round_number
        if is_current and table.has_live_hand(seat.member_id):
            raise refusals.AlreadyInTheRound
        if not action.bet or seat.ready or not is_current:
            raise OutdatedPress
        refuse_double_click(seat, press)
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
    is_a_repeat = seat.ready and type(action) is PlayAgain and action.bet in (0, seat.bet)
    if is_a_repeat or not is_in_lobby(table, press, action):
        raise OutdatedPress
    if seat.ready:
        raise refusals.AlreadyReady(seat.bet)
    seat.name = press.member.name
    if not table.mode.takes_bets:
        rounds.deal(tx, table)
        return
    bet = bets.next_bet(table, seat, action)
    if action.bet not in (0, bet):
        raise OutdatedPress  # its label named another amount
    refuse_double_click(seat, press)
    seat.rebet_at = press.at
    bets.get_ready(tx, table, seat, bet)


def _set_bet(tx: Transaction, table: Table, press: Press, action: SetBet) -> None:
    if not table.mode.takes_bets:
        raise OutdatedPress
    if table.is_shared and table.seat_of(press.member.id) is None:
        join_and_leave.join(tx, table, press.member)
    seat = require_seat(table, press)
    is_late = table.phase.in_play or press.round_number != table.round_number
    bet = parse_bet(action.typed, table.wallet.balance(seat.member), table.options, press.notation)
    if is_late and table.round and table.round.place_of(seat.member_id) is not None:
        # They are in a round that they had not seen, so they decide again once they have.
        bets.check_bet(table, seat.member, bet)
        seat.bet = bet
    else:
        bets.get_ready(tx, table, seat, bet)
    if is_late:
        table.announce(tx, EventKind.BET_KEPT, seat.member, amount=bet)
