"""The host's buttons."""

from blackjack.house.games import play, roster
from blackjack.house.games.actions import (
    Action,
    AddBot,
    Close,
    Lock,
    Remove,
    Simulate,
    Start,
    Unlock,
)
from blackjack.house.games.game import Game
from blackjack.house.games.phases import Change
from blackjack.house.games.press import OutdatedPress, Press, is_in_lobby, require_host
from blackjack.house.transaction import Transaction


def carry_out(tx: Transaction, game: Game, press: Press, action: Action) -> None:
    if isinstance(action, Start | Simulate | AddBot):
        require_host(game, press)
        is_on_offer = is_in_lobby(game, press, action)
    else:
        require_host(game, press, or_moderator=True)
        is_on_offer = action in game.mode.host_actions(game)
    if not is_on_offer:
        raise OutdatedPress
    match action:
        case Start() | Simulate():
            play.deal(tx, game, simulated=isinstance(action, Simulate))
        case AddBot():
            roster.add_bot(game)
        case Remove(member_id):
            _remove(tx, game, member_id)
        case Lock() | Unlock():
            game.locked = isinstance(action, Lock)
        case Close():
            game.advance(Change.CLOSE)
            if not _chips_are_at_stake(game):
                play.play_out(tx, game)


def _remove(tx: Transaction, game: Game, member_id: int) -> None:
    seat = game.seat_of(member_id)
    if seat and game.has_live_hand(member_id) and _chips_are_at_stake(game):
        seat.removed = True  # the member plays the hand out first
    else:
        play.get_up(tx, game, member_id)


def _chips_are_at_stake(game: Game) -> bool:
    return game.live_round is not None and game.live_round.has_stakes
