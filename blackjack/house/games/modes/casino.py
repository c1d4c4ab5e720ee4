from blackjack.engine.round import HIT_OR_STAY, Mode, Move
from blackjack.engine.rules import Rules
from blackjack.house.chips import bank, exclusions
from blackjack.house.chips.bets import bet_problem
from blackjack.house.chips.refusals import BetProblem, Lapsed, Withdrawn
from blackjack.house.games import betting, roster
from blackjack.house.games.actions import Action, DoubleBet, HalveBet, PlayAgain, SetBet, SitOut
from blackjack.house.games.announcing import announce
from blackjack.house.games.events import Happening
from blackjack.house.games.game import Game, Seat
from blackjack.house.games.modes.base import GameMode, Stake
from blackjack.house.transaction import Transaction

BET_LAPSES_SECONDS = 600
SIT_OUTS_ALLOWED = 5  # deals in a row, for a member who has pressed Sit out


class CasinoMode(GameMode):
    """Members against the dealer, for chips. Those who are ready and can pay are dealt in."""

    name = "casino"
    engine = Mode.CASINO
    moves = (*HIT_OR_STAY, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
    joins_by_command = True
    takes_bets = True
    uses_server_chips = True

    def lobby_actions(self, game: Game) -> list[Action]:
        rebets = (PlayAgain(), HalveBet(), DoubleBet()) if game.round else ()
        offered: list[Action] = [each for rebet in rebets if (each := betting.offer(game, rebet))]
        offered.append(SetBet())
        if len(game.seats) > 1 and not all(seat.sitting_out for seat in game.seats):
            offered.append(SitOut())
        return offered

    def seat_actions(self, game: Game) -> list[Action]:
        """Join is also how a member who is seated, but was not in the last deal, gets in."""
        return [self.join(game)] if game.has_free_seat or game.newcomers else []

    def accepts(self, game: Game, action: Action) -> bool:
        is_rebet = isinstance(action, PlayAgain) and game.round is not None
        return is_rebet or super().accepts(game, action)

    def play_again(self, tx: Transaction, game: Game, seat: Seat, action: PlayAgain) -> None:
        betting.get_ready(tx, game, seat, betting.next_bet(game, seat, action))

    def rules(self, game: Game) -> Rules:
        return game.options.rules

    def stakes(self, tx: Transaction, game: Game) -> list[Stake]:
        playing = []
        for seat in game.seats:
            if seat.ready and (problem := _problem(tx, game, seat)):
                announce(tx, game, Happening.NOT_DEALT_IN, seat.member, problem=problem)
            elif seat.ready:
                playing.append(seat)
            seat.ready = False
        if playing:
            _count_absences(tx, game, playing)
        return [Stake(seat, seat.bet) for seat in playing]


def _problem(tx: Transaction, game: Game, seat: Seat) -> BetProblem | None:
    if tx.now - seat.ready_since > BET_LAPSES_SECONDS:
        return Lapsed()
    if exclusions.is_on_a_break(tx, bank.account_as_named(tx, seat.member)):
        return Withdrawn()
    return bet_problem(seat.bet, game.wallet.balance(seat.member), game.options)


def _count_absences(tx: Transaction, game: Game, playing: list[Seat]) -> None:
    for seat in list(game.seats):
        seat.sat_out = 0 if seat in playing else seat.sat_out + 1
        allowed = SIT_OUTS_ALLOWED if seat.sitting_out else roster.MISSES_ALLOWED
        if seat.sat_out >= allowed:
            announce(tx, game, Happening.SAT_OUT_TOO_OFTEN, seat.member)
            roster.free_seat(tx, game, seat)
        elif seat.sat_out == allowed - 1:
            announce(tx, game, Happening.ONE_DEAL_FROM_LOSING_SEAT, seat.member)
