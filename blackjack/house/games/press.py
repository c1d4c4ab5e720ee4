"""A button press, and the checks that presses share."""

from typing import NamedTuple

from blackjack.house.chips.notation import ENGLISH_NOTATION, Notation
from blackjack.house.games import persistence, refusals, roster
from blackjack.house.games.actions import AFTER_A_ROUND, Action, MakeMove
from blackjack.house.games.game import DealtRound, Game, Seat
from blackjack.house.games.posts import Token
from blackjack.house.pace import is_double_tap
from blackjack.house.transaction import Member, Transaction


class Press(NamedTuple):
    member: Member
    at: float  # when it arrived, which can be well before its transaction
    game_id: int
    round_number: int
    message_id: int | None = None  # None for a press on the panel behind More
    may_attach: bool = True
    token: Token | None = None
    is_on_a_private_message: bool = False
    command_id: int | None = None  # of the command that the pressed message answered
    notation: Notation = ENGLISH_NOTATION


class OutdatedPress(Exception):  # noqa: N818
    """The decision that the button named has been made. The answer is the current state."""


def pressed_game(tx: Transaction, press: Press) -> Game:
    game = persistence.load(tx, press.game_id)
    if game is None:
        raise refusals.GameOver
    if press.round_number > game.round_number:
        raise refusals.RolledBack(game.id)
    return game


def refuse_if_from_the_future(game: Game, press: Press, action: Action) -> None:
    """Raise `RolledBack` for a button that this round has yet to bring. Its seed may be known."""
    if (played := game.live_round) and press.round_number == game.round_number:
        is_a_later_move = isinstance(action, MakeMove) and action.decision > played.record.decision
        if is_a_later_move or isinstance(action, AFTER_A_ROUND):
            raise refusals.RolledBack(game.id)


def require_seat(game: Game, press: Press) -> Seat:
    seat = game.seat_of(press.member.id)
    if seat is None and not game.is_shared:
        raise refusals.NotAFinalist if game.tournament else refusals.SomeoneElsesGame
    if seat is None:
        roster.require_room(game)  # so that the advice to join is given only where it works
        raise refusals.NotSeated
    return seat


def require_host(game: Game, press: Press, *, or_moderator: bool = False) -> None:
    if press.member.id != game.host_id and not (or_moderator and press.member.is_moderator):
        raise refusals.NotHost(game.host_id, or_moderator)


def is_in_lobby(game: Game, press: Press, action: Action) -> bool:
    """Whether the action is on offer for the round that the press has in mind."""
    is_current = game.phase.can_deal and press.round_number == game.round_number
    return is_current and game.mode.accepts(game, action)


def require_turn(game: Game, press: Press) -> tuple[DealtRound, int]:
    """The round and the presser's place in it, if a decision there is theirs to make."""
    played = game.live_round
    if played is None or (place := played.place_of(press.member.id)) is None:
        raise refusals.NoHandInPlay
    if place not in played.state.waiting:
        raise refusals.OthersDecidingInsurance if played.is_insuring else refusals.NotYourTurn
    return played, place


def refuse_double_tap_after_a_bet(seat: Seat, press: Press) -> None:
    """Hit appears where Play again was, and the rest of a double tap could bust a good hand."""
    if is_double_tap(press.at, seat.rebet_at):
        raise refusals.DoubleTapAfterBet


def refuse_double_click(seat: Seat, press: Press) -> None:
    """For presses that stake chips: a button can change under the second half of a click."""
    if is_double_tap(press.at, seat.pressed_at):
        raise refusals.DoubleClick
