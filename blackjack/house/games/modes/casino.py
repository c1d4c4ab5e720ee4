from blackjack.engine.round import HIT_OR_STAY, Mode, Move
from blackjack.engine.rules import Rules
from blackjack.house.chips.bets import bet_problem
from blackjack.house.chips.refusals import Lapsed
from blackjack.house.games import betting, roster
from blackjack.house.games.actions import Action, PlayAgain, SetBet
from blackjack.house.games.events import SatOutTwice
from blackjack.house.games.game import Game, Seat
from blackjack.house.games.modes.base import GameMode, Stake
from blackjack.house.transaction import Transaction

BET_LAPSES_SECONDS = 600


class CasinoMode(GameMode):
    """Members against the dealer, for chips. Those who are ready and can pay are dealt in."""

    name = "casino"
    engine = Mode.CASINO
    moves = (*HIT_OR_STAY, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
    takes_bets = True
    uses_server_chips = True

    def lobby_actions(self, game: Game) -> list[Action]:
        return [PlayAgain(), SetBet()] if game.round else [SetBet()]

    def play_again(self, tx: Transaction, game: Game, seat: Seat) -> None:
        betting.get_ready(tx, game, seat, seat.bet)

    def rules(self, game: Game) -> Rules:
        return game.options.rules

    def stakes(self, tx: Transaction, game: Game) -> list[Stake]:
        playing = []
        for seat in game.seats:
            seat.sit_out_reason = None
            if seat.ready and tx.now - seat.ready_since > BET_LAPSES_SECONDS:
                seat.sit_out_reason = Lapsed()
            elif seat.ready:
                balance = game.wallet.balance(seat.member)
                seat.sit_out_reason = bet_problem(seat.bet, balance, game.options)
                if seat.sit_out_reason is None:
                    playing.append(seat)
            seat.ready = False
        if playing:
            _count_absences(game, playing)
        return [Stake(seat, seat.bet) for seat in playing]


def _count_absences(game: Game, playing: list[Seat]) -> None:
    for seat in list(game.seats):
        seat.sat_out = 0 if seat in playing else seat.sat_out + 1
        if seat.sat_out >= roster.MISSES_ALLOWED:
            roster.free_seat(game, seat)
            game.event = SatOutTwice(seat.sit_out_reason)
