from blackjack.engine.round import Mode
from blackjack.house.games.actions import Action, AddBot, PlayAgain, Simulate, Start
from blackjack.house.games.game import DealtRound, Game
from blackjack.house.games.modes.base import GameMode


class TableMode(GameMode):
    """Members and bots against each other. The host starts the first round."""

    name = "table"
    engine = Mode.TABLE
    joins_by_command = True
    is_graded = False  # the best move depends on what the others do
    keeps_score = True

    def lobby_actions(self, game: Game) -> list[Action]:
        starts: list[Action] = [PlayAgain() if game.round else Start(), Simulate()]
        return starts if game.is_full else [*starts, AddBot(len(game.seats) - len(game.members))]

    def counts(self, played: DealtRound) -> bool:
        return len(played.lineup) > 1  # a table of one is practice
