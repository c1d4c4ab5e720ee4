"""The host's buttons."""

from blackjack.house.games import play, roster, seating
from blackjack.house.games.game import Game
from blackjack.house.games.press import OutdatedPress, Press, require_between_rounds, require_host
from blackjack.house.transaction import Transaction


def start(tx: Transaction, game: Game, press: Press) -> None:
    require_host(game, press)
    require_between_rounds(game, press)
    play.deal(tx, game)


def simulate(tx: Transaction, game: Game, press: Press) -> None:
    require_host(game, press)
    require_between_rounds(game, press)
    play.deal(tx, game, simulated=True)


def add_bot(tx: Transaction, game: Game, press: Press) -> None:
    require_host(game, press)
    require_between_rounds(game, press)
    if press.detail != len(game.seats) - len(game.members):
        raise OutdatedPress
    roster.add_bot(game)


def remove(tx: Transaction, game: Game, press: Press) -> None:
    require_host(game, press, or_moderator=True)
    seat = game.seat_of(press.detail)
    if seat is None:
        raise OutdatedPress
    if game.for_chips and game.live_place_of(seat.member_id) is not None:
        seat.removed = True  # chips are at stake, so the member plays the hand out
    else:
        seating.get_up(tx, game, seat.member_id)


def lock(tx: Transaction, game: Game, press: Press) -> None:
    require_host(game, press, or_moderator=True)
    game.locked = True


def unlock(tx: Transaction, game: Game, press: Press) -> None:
    require_host(game, press, or_moderator=True)
    game.locked = False


def close(tx: Transaction, game: Game, press: Press) -> None:
    require_host(game, press, or_moderator=True)
    game.closing = True
    if not game.in_play:
        game.closed = True
    elif not game.for_chips:
        play.play_out(tx, game)
