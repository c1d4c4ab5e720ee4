from blackjack.engine.round import Mode
from blackjack.house.games import tournament as tournaments
from blackjack.house.games.actions import Action
from blackjack.house.games.clock import Awaited, Wait
from blackjack.house.games.deadlines import OPEN_TABLE_SECONDS, Allowance
from blackjack.house.games.game import Game
from blackjack.house.games.modes.base import GameMode
from blackjack.house.games.tournament import SECONDS_A_ROUND, Contest, Ending, Stage
from blackjack.house.options import Options
from blackjack.house.transaction import Transaction

STEP_SECONDS = 1


class BoardMode(GameMode):
    """A tournament's public message. It has no seats, and deals no round."""

    name = "tournament"
    engine = Mode.CASINO
    is_shared = False
    stands_alone = False

    def options(self, tx: Transaction, game: Game) -> Options:
        return tx.options if game.its_tournament.stage is Stage.SIGN_UP else game.options

    def lobby_actions(self, game: Game) -> list[Action]:
        return []

    def allowance(self, game: Game) -> Allowance:
        tournament = game.its_tournament
        seconds = {
            Stage.SIGN_UP: tournament.sign_up_seconds,
            Stage.QUALIFIER: tournament.rounds * SECONDS_A_ROUND,
            Stage.FINAL: OPEN_TABLE_SECONDS,  # then it looks whether the final is still there
        }.get(tournament.stage, STEP_SECONDS)
        return Allowance(Wait(Awaited.STAGE, list(Stage).index(tournament.stage)), seconds)

    def contest(self, tx: Transaction, game: Game) -> Contest:
        tournament = game.its_tournament
        is_won = tournament.ending is Ending.WON
        if is_won or tournament.stage is Stage.FINAL:
            standings = tournaments.standings(tx, tournament.final)
        else:
            standings = tournaments.standings(tx, tournament.qualifier, tournament.rounds)
        return Contest(tournament, standings, tournaments.leaders(standings) if is_won else [])
