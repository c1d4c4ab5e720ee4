"""The checks that presses share: whose table, whose turn, and whether it was a double tap."""

from blackjack.house.double_taps import is_double_tap
from blackjack.house.live.refusals import GameOver, RolledBack
from blackjack.house.live.requests import Press
from blackjack.house.tables import refusals, seats, storage
from blackjack.house.tables.actions import AFTER_A_ROUND, Action, MakeMove
from blackjack.house.tables.dealt_round import DealtRound
from blackjack.house.tables.phases import Phase
from blackjack.house.tables.players import Seat
from blackjack.house.tables.table import Table
from blackjack.house.transaction import Transaction


class OutdatedPress(Exception):  # noqa: N818
    """The decision that the button named has been made. The answer is the current state."""


def pressed_table(tx: Transaction, press: Press) -> Table:
    table = storage.load(tx, press.game_id)
    if table is None:
        raise GameOver
    if press.round_number > table.round_number:
        raise RolledBack(table.id)
    return table


def open_table(tx: Transaction, press: Press) -> Table:
    """The pressed table, which must not be closed."""
    table = pressed_table(tx, press)
    if table.phase is Phase.CLOSED:
        raise table.mode.refusal_when_closed()
    return table


def refuse_if_from_the_future(table: Table, press: Press, action: Action) -> None:
    """Raise `RolledBack` for a button that this round has yet to bring. Its seed may be known."""
    if (played := table.live_round) and press.round_number == table.round_number:
        is_a_later_move = isinstance(action, MakeMove) and action.decision > played.record.decision
        if is_a_later_move or isinstance(action, AFTER_A_ROUND):
            raise RolledBack(table.id)


def require_seat(table: Table, press: Press) -> Seat:
    seat = table.seat_of(press.member.id)
    if seat is None:
        seats.require_free_seat(table)  # whose refusal says more
        raise refusals.NotSeated
    return seat


def require_host(table: Table, press: Press, *, or_moderator: bool = False) -> None:
    if press.member.id != table.host_id and not (or_moderator and press.member.is_moderator):
        raise refusals.NotHost(table.host_id, or_moderator)


def is_in_lobby(table: Table, press: Press, action: Action) -> bool:
    """Whether the action is on offer for the round that the press has in mind."""
    is_current = table.phase.can_deal and press.round_number == table.round_number
    return is_current and table.mode.accepts(table, action)


def require_decision(table: Table, press: Press) -> tuple[DealtRound, int]:
    """The round and the presser's place in it, if they have a move to choose, now or early."""
    played = table.live_round
    if played is None or (place := played.place_of(press.member.id)) is None:
        has_left_it = played and any(each.member_id == press.member.id for each in played.lineup)
        raise refusals.HandWasLeft if has_left_it else refusals.NoHandInPlay
    if played.open_moves(place):
        return played, place
    if played.is_insuring:
        raise refusals.OthersDecidingInsurance
    hand = played.state.view().seats[place].hands[-1]
    is_done = played.state.has_early_moves or hand.stayed or hand.outcome
    raise refusals.HandIsPlayed if is_done else refusals.NotYourTurn


def refuse_double_tap(seat: Seat, at: float) -> None:
    """Refuse the second half of a double tap. The first may have put another button under it."""
    if is_double_tap(at, seat.pressed_at):
        raise refusals.DoubleTap
