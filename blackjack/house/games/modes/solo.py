from blackjack.engine.round import Mode
from blackjack.house.games import play
from blackjack.house.games.actions import Action, PlayAgain
from blackjack.house.games.game import Game, Seat
from blackjack.house.games.modes.base import GameMode
from blackjack.house.transaction import Transaction


class SoloMode(GameMode):
    """One member against the dealer, dealt at once."""

    name = "solo"
    engine = Mode.SOLO
    is_shared = False

    def lobby_actions(self, game: Game) -> list[Action]:
        return [PlayAgain()]

    def open(self, tx: Transaction, game: Game, seat: Seat) -> None:
        play.deal(tx, game)
