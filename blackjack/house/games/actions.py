"""What each button does."""

from collections.abc import Callable

from blackjack.engine.chips import format_chips
from blackjack.engine.record import Record
from blackjack.engine.round import INSURANCE_MOVES, Move
from blackjack.house.chips import bank
from blackjack.house.chips.bets import parse_bet
from blackjack.house.games import hosting, persistence, play, seating
from blackjack.house.games.deadlines import restart_wait
from blackjack.house.games.game import Game
from blackjack.house.games.press import (
    Action,
    OutdatedPress,
    Press,
    pressed_game,
    refuse_double_click,
    require_between_rounds,
    require_seat,
    require_turn,
)
from blackjack.house.games.snapshot import Snapshot, take_snapshot
from blackjack.house.refusal import Refusal
from blackjack.house.transaction import Transaction


def take_press(tx: Transaction, action: Action | Move, press: Press) -> Snapshot:
    game = pressed_game(tx, press)
    found_message = _notice_message(game, press)
    try:
        if game.closed:
            raise OutdatedPress
        if isinstance(action, Move):
            _move(tx, game, press, action)
        else:
            _ACTIONS[action](tx, game, press)
    except OutdatedPress:
        # The answer may put another button under the second half of a double click.
        if seat := game.seat_of(press.member.id):
            seat.pressed_at = press.at
        persistence.save(tx, game, answering=True, visible=found_message)
        return take_snapshot(tx, game)
    if seat := game.seat_of(press.member.id):
        seat.name, seat.pressed_at, seat.missed_turns = press.member.name, press.at, 0
    restart_wait(game)
    persistence.save(tx, game, answering=True)
    return take_snapshot(tx, game)


def _notice_message(game: Game, press: Press) -> bool:
    """A press shows that its message exists, which a crash can keep the game from learning."""
    game.may_attach = press.may_attach
    if press.message_id is None or press.message_id < (game.message_id or 0):
        return False
    is_news = press.message_id != game.message_id or not game.reachable
    game.message_id, game.reachable = press.message_id, True
    return is_news


def _move(tx: Transaction, game: Game, press: Press, move: Move) -> None:
    seat = require_seat(game, press)
    if game.record is None or game.round is None or not game.in_play:
        raise OutdatedPress
    if (press.round_number, press.detail) != (game.round_number, game.record.decision):
        raise OutdatedPress
    if move in INSURANCE_MOVES:
        _require_no_answer_yet(game.record, game.live_place_of(seat.member_id), move)
    place = require_turn(game, press)
    if move not in game.round.legal_moves(place):
        raise Refusal(f"You cannot {move} with this hand. Press one of the lit buttons.")
    cost = game.round.cost(place, move)
    if move not in play.affordable_moves(tx, game, place):
        balance = format_chips(bank.account_of(tx, seat.member).balance)
        raise Refusal(
            f"That needs {format_chips(cost)} more chips, and you have {balance}. "
            "Choose another move."
        )
    if cost:
        refuse_double_click(seat, press)
    play.make_move(tx, game, place, move)
    play.play_on(tx, game)


def _require_no_answer_yet(record: Record, place: int | None, move: Move) -> None:
    """Insurance is one decision for the whole table, so its id cannot tell a repeat."""
    answer = next((step.move for step in record.steps if step.seat == place), None)
    if answer is move:
        raise OutdatedPress
    if answer:
        did = "took" if answer is Move.INSURE else "declined"
        raise Refusal(f"You already {did} insurance, and that stands for this round.")


def _join(tx: Transaction, game: Game, press: Press) -> None:
    if game.for_chips and press.detail != game.options.min_bet:
        raise OutdatedPress  # its label named another bet
    seat = game.seat_of(press.member.id)
    if seat is None:
        seat = seating.sit_down(tx, game, press.member)
    else:
        if seat.removed:
            raise Refusal("Your seat ends with this round. Press **Join** when it is over.")
        if seat.ready and seat.bet != press.detail:
            raise Refusal(f"You are already in, for {format_chips(seat.bet)}. Wait for the deal.")
        is_playing = game.live_place_of(seat.member_id) is not None
        is_old = press.round_number != game.round_number
        if not game.for_chips or seat.ready or is_playing or is_old:
            raise OutdatedPress
        refuse_double_click(seat, press)
    if game.for_chips:
        seating.get_ready(tx, game, seat, game.options.min_bet)


def _leave(tx: Transaction, game: Game, press: Press) -> None:
    seat = game.seat_of(press.member.id)
    if seat is None:
        raise Refusal("You have no seat at this table, so there is nothing to leave.")
    if press.round_number != game.round_number and game.live_place_of(seat.member_id) is not None:
        raise OutdatedPress  # they have not seen the hand that they would be walking away from
    seating.get_up(tx, game, seat.member_id)


def _again(tx: Transaction, game: Game, press: Press) -> None:
    seat = require_seat(game, press)
    require_between_rounds(game, press)
    seat.name = press.member.name
    if not game.for_chips:
        play.deal(tx, game)
        return
    if seat.ready:
        raise OutdatedPress
    refuse_double_click(seat, press)
    seating.get_ready(tx, game, seat, seat.bet)


def _bet(tx: Transaction, game: Game, press: Press) -> None:
    seat = require_seat(game, press)
    if press.round_number != game.round_number or game.in_play:
        raise Refusal("A round was dealt while you typed. Set your bet again when it is over.")
    bet = parse_bet(press.typed, bank.account_of(tx, press.member).balance, game.options)
    seating.get_ready(tx, game, seat, bet)


_ACTIONS: dict[Action, Callable[[Transaction, Game, Press], None]] = {
    Action.JOIN: _join,
    Action.LEAVE: _leave,
    Action.AGAIN: _again,
    Action.BET: _bet,
    Action.START: hosting.start,
    Action.SIMULATE: hosting.simulate,
    Action.ADD_BOT: hosting.add_bot,
    Action.REMOVE: hosting.remove,
    Action.LOCK: hosting.lock,
    Action.UNLOCK: hosting.unlock,
    Action.CLOSE: hosting.close,
}
