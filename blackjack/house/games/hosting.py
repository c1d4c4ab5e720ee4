"""The host's buttons."""

from blackjack.house.chips import bank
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
from blackjack.house.games.announcing import announce
from blackjack.house.games.events import Happening
from blackjack.house.games.game import Game
from blackjack.house.games.phases import Change
from blackjack.house.games.press import OutdatedPress, Press, is_in_lobby, require_host
from blackjack.house.games.refusals import ClosingNeedsConfirming
from blackjack.house.transaction import Transaction

MAX_BARRED = 200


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
            _remove(tx, game, press, member_id)
        case Lock() | Unlock():
            game.locked = isinstance(action, Lock)
            what = Happening.LOCKED if game.locked else Happening.UNLOCKED
            announce(tx, game, what, by=press.member)
        case Close():
            _close(tx, game, press, action)


def _remove(tx: Transaction, game: Game, press: Press, member_id: int) -> None:
    (seat,) = (seat for seat in game.seats if seat.member_id == member_id)
    if not seat.is_bot:
        account_id = bank.account_as_named(tx, seat.member).id
        game.barred = [*game.barred, account_id][-MAX_BARRED:]
    if game.has_live_hand(member_id) and _chips_are_at_stake(game):
        announce(tx, game, Happening.TO_BE_REMOVED, seat.member, by=press.member)
        seat.removed = True  # the member plays the hand out first
    else:
        announce(tx, game, Happening.REMOVED, seat.member, by=press.member)
        play.get_up(tx, game, member_id)


def _close(tx: Transaction, game: Game, press: Press, action: Close) -> None:
    must_wait = _chips_are_at_stake(game)
    if game.phase.in_play and not (must_wait or action.is_confirmed):
        raise ClosingNeedsConfirming
    announce(tx, game, Happening.CLOSING if must_wait else Happening.CLOSED, by=press.member)
    game.advance(Change.CLOSE)
    if not must_wait:
        play.play_out(tx, game)


def _chips_are_at_stake(game: Game) -> bool:
    return game.live_round is not None and game.live_round.has_stakes
