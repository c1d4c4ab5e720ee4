"""What a press does."""

from blackjack.engine.round import INSURANCE_MOVES, Move
from blackjack.house.chips.bets import parse_bet
from blackjack.house.games import betting, hosting, persistence, play, refusals, seating
from blackjack.house.games.actions import Action, Join, Leave, MakeMove, PlayAgain, SetBet, SitOut
from blackjack.house.games.announcing import announce
from blackjack.house.games.deadlines import note_activity
from blackjack.house.games.events import Happening
from blackjack.house.games.game import DealtRound, Game
from blackjack.house.games.phases import Phase
from blackjack.house.games.press import (
    OutdatedPress,
    Press,
    is_in_lobby,
    pressed_game,
    refuse_double_click,
    refuse_double_tap_after_a_bet,
    refuse_if_from_the_future,
    require_seat,
    require_turn,
)
from blackjack.house.games.snapshot import Snapshot, take_snapshot
from blackjack.house.transaction import Transaction
from blackjack.store.queries import games


def take_press(tx: Transaction, action: Action, press: Press) -> Snapshot:
    """Carry the action out, or raise a `Refusal`. An outdated press changes nothing."""
    game = pressed_game(tx, press)
    refuse_if_from_the_future(game, press, action)
    needs_redraw = _notice_message(game, press)
    try:
        _carry_out(tx, game, press, action)
    except OutdatedPress:
        # The answer may put another button under the second half of a double click.
        if seat := game.seat_of(press.member.id):
            seat.pressed_at = press.at
        persistence.save(tx, game, answering=True, visible=needs_redraw)
        return take_snapshot(tx, game)
    if seat := game.seat_of(press.member.id):
        seat.name, seat.pressed_at, seat.missed_turns = press.member.name, press.at, 0
    note_activity(game)
    persistence.save(tx, game, answering=True)
    return take_snapshot(tx, game)


def resume_if_paused(tx: Transaction, press: Press) -> Snapshot | None:
    """Let a press that is answered privately bring a game back whose message was out of reach."""
    if not games.is_out_of_reach(tx.db, tx.guild_id, press.game_id):
        return None
    game = pressed_game(tx, press)
    _notice_message(game, press)
    persistence.save(tx, game, answering=True)
    return take_snapshot(tx, game)


def _notice_message(game: Game, press: Press) -> bool:
    """Keep what the press tells of the game's messages. Says whether one needs a redraw."""
    message = game.message
    was_settled = message.reachable and message.id == press.message_id
    message.may_attach = press.may_attach
    if press.message_id and press.is_on_a_private_message:
        game.become_private()
    if press.message_id is None or press.is_on_a_private_message != game.is_private:
        message.reachable = bool(message.posts)  # worth another try
    else:
        message.note_press(press.message_id, press.command_id, press.token)
    return not was_settled


def _carry_out(tx: Transaction, game: Game, press: Press, action: Action) -> None:
    if game.phase is Phase.CLOSED:
        raise OutdatedPress
    match action:
        case MakeMove():
            _move(tx, game, press, action)
        case Join():
            _join(tx, game, press, action)
        case Leave():
            _leave(tx, game, press)
        case SitOut():
            _sit_out(tx, game, press, action)
        case PlayAgain():
            _play_again(tx, game, press, action)
        case SetBet():
            _set_bet(tx, game, press, action)
        case _:
            hosting.carry_out(tx, game, press, action)


def _move(tx: Transaction, game: Game, press: Press, action: MakeMove) -> None:
    seat, played, move = require_seat(game, press), game.live_round, action.move
    if played is None or press.round_number != game.round_number:
        raise OutdatedPress
    if action.decision != played.record.decision:
        raise OutdatedPress
    if move in INSURANCE_MOVES:
        _require_no_answer_yet(played, seat.member_id, move)
    _, place = require_turn(game, press)
    if move not in played.state.legal_moves(place):
        raise refusals.MoveNotAllowed
    cost = played.state.cost(place, move)
    if move not in play.affordable_moves(game, played, place):
        raise refusals.MoveTooDear(cost, game.wallet.balance(seat.member))
    if cost:
        refuse_double_click(seat, press)
    refuse_double_tap_after_a_bet(seat, press)
    play.make_move(game, played, place, move)
    play.play_on(tx, game, played)


def _require_no_answer_yet(played: DealtRound, member_id: int, move: Move) -> None:
    """Insurance is one decision for the whole table, so its id cannot tell a repeat."""
    place = played.place_of(member_id)
    answer = next((step.move for step in played.record.steps if step.seat == place), None)
    if answer is move:
        raise OutdatedPress
    if answer:
        raise refusals.InsuranceAnswered(took_it=answer is Move.INSURE)


def _join(tx: Transaction, game: Game, press: Press, action: Join) -> None:
    seat = require_seat(game, press) if game.tournament else game.seat_of(press.member.id)
    if action != game.mode.join(game) or not (seat or game.is_shared):
        raise OutdatedPress  # its label named another bet
    if seat is None:
        seat = seating.sit_down(tx, game, press.member)
    else:
        if seat.removed:
            raise refusals.JoiningWhileRemoved
        if seat.ready and seat.bet != action.bet:
            raise refusals.AlreadyReady(seat.bet)
        is_current = press.round_number == game.round_number
        if is_current and game.has_live_hand(seat.member_id):
            raise refusals.AlreadyInTheRound
        if not action.bet or seat.ready or not is_current:
            raise OutdatedPress
        refuse_double_click(seat, press)
    if action.bet:
        betting.get_ready(tx, game, seat, action.bet)


def _leave(tx: Transaction, game: Game, press: Press) -> None:
    seat = game.seat_of(press.member.id)
    if seat is None or game.tournament:  # which has Withdraw for that
        raise refusals.NoSeatToLeave
    has_a_hand = game.has_live_hand(seat.member_id)
    if has_a_hand and press.round_number != game.round_number:
        raise OutdatedPress  # they have not seen the hand that they would be walking away from
    announce(tx, game, Happening.LEFT_A_HAND if has_a_hand else Happening.LEFT, seat.member)
    play.get_up(tx, game, seat.member_id)
    if press.message_id is not None:
        play.deal_if_all_are_ready(tx, game)


def _sit_out(tx: Transaction, game: Game, press: Press, action: SitOut) -> None:
    seat = require_seat(game, press)
    if not is_in_lobby(game, press, action):
        raise OutdatedPress
    seat.ready, seat.sitting_out, seat.sat_out = False, True, 0
    play.deal_if_all_are_ready(tx, game)


def _play_again(tx: Transaction, game: Game, press: Press, action: PlayAgain) -> None:
    seat = require_seat(game, press)
    is_a_repeat = seat.ready and type(action) is PlayAgain and action.bet in (0, seat.bet)
    if is_a_repeat or not is_in_lobby(game, press, action):
        raise OutdatedPress
    if seat.ready:
        raise refusals.AlreadyReady(seat.bet)
    if game.mode.takes_bets:
        if action.bet not in (0, betting.next_bet(game, seat, action)):
            raise OutdatedPress  # its label named another amount
        refuse_double_click(seat, press)
        seat.rebet_at = press.at
    seat.name = press.member.name
    game.mode.play_again(tx, game, seat, action)


def _set_bet(tx: Transaction, game: Game, press: Press, action: SetBet) -> None:
    if not game.mode.takes_bets:
        raise OutdatedPress
    if game.is_shared and game.seat_of(press.member.id) is None:
        seating.sit_down(tx, game, press.member)
    seat = require_seat(game, press)
    is_late = game.phase.in_play or press.round_number != game.round_number
    bet = parse_bet(action.typed, game.wallet.balance(seat.member), game.options, press.notation)
    if is_late and game.round and game.round.place_of(seat.member_id) is not None:
        # They are in a round that they had not seen, so they decide again once they have.
        betting.check_bet(tx, game, seat.member, bet)
        seat.bet = bet
    else:
        betting.get_ready(tx, game, seat, bet)
    if is_late:
        announce(tx, game, Happening.BET_KEPT, seat.member, amount=bet)
