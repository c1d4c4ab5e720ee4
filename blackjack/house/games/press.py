"""A button press, and the checks that every press shares."""

from enum import StrEnum
from typing import NamedTuple

from blackjack.engine.round import Mode, Move
from blackjack.house.games import persistence
from blackjack.house.games.game import Game, Seat
from blackjack.house.refusal import Refusal
from blackjack.house.transaction import Member, Transaction

DOUBLE_CLICK_SECONDS = 0.5


class Action(StrEnum):
    """The values are in the ids of buttons that are already posted: never change one."""

    JOIN = "join"
    LEAVE = "leave"
    AGAIN = "again"
    BET = "bet"
    START = "start"
    SIMULATE = "simulate"
    ADD_BOT = "add-bot"
    REMOVE = "remove"
    LOCK = "lock"
    UNLOCK = "unlock"
    CLOSE = "close"


class Press(NamedTuple):
    member: Member
    at: float  # when it arrived, which can be well before its transaction
    game_id: int
    round_number: int
    # The rest of what the button names: a move's decision, Join's bet, the seat to remove,
    # or how many bots there were.
    detail: int = 0
    typed: str = ""
    message_id: int | None = None  # None for a press on a private panel
    may_attach: bool = True


class OutdatedPress(Exception):  # noqa: N818
    """The decision that the button named has been made. The answer is the current state."""


class GameOver(Refusal):
    """The game no longer exists, so no button on the pressed message can work again."""


def pressed_game(tx: Transaction, press: Press) -> Game:
    game = persistence.load(tx, press.game_id)
    if game is None:
        raise GameOver("This game is over. Start another with `/blackjack`, or see `/history`.")
    return game


def require_seat(game: Game, press: Press) -> Seat:
    seat = game.seat_of(press.member.id)
    if seat is None:
        if game.mode is Mode.SOLO:
            raise Refusal("This is someone else's game. Start your own with `/blackjack`.")
        raise Refusal("You have no seat at this table. Press **Join** to take one.")
    return seat


def require_host(game: Game, press: Press, *, or_moderator: bool = False) -> None:
    if press.member.id != game.host_id and not (or_moderator and press.member.is_moderator):
        moderators = ", or someone with Manage Messages," if or_moderator else ""
        raise Refusal(f"Only the host{moderators} can do that. Ask <@{game.host_id}>.")


def require_between_rounds(game: Game, press: Press) -> None:
    if game.in_play or press.round_number != game.round_number:
        raise OutdatedPress


def require_turn(game: Game, press: Press) -> int:
    """The presser's place in the lineup, if a decision there is theirs to make."""
    place = game.live_place_of(press.member.id)
    if place is None:
        raise Refusal("You have no hand in play. Wait for the next round.")
    assert game.round is not None
    if place not in game.round.waiting:
        if Move.DECLINE in game.round.legal_moves(game.round.waiting[0]):
            raise Refusal("You have answered. Wait for the others to decide on insurance.")
        raise Refusal("It is not your turn. The table shows whose it is.")
    return place


def refuse_double_click(seat: Seat, press: Press) -> None:
    """For presses that stake chips: a button can change under the second half of a click."""
    if abs(press.at - seat.pressed_at) < DOUBLE_CLICK_SECONDS:
        raise Refusal("That looked like a double click, so nothing was staked. Press it again.")
