"""Being ready for the next round, in a mode that takes bets."""

from blackjack.house.chips.bets import bet_problem, parse_bet
from blackjack.house.chips.refusals import BelowMinimum, BetRefused, Refill
from blackjack.house.games import play
from blackjack.house.games.game import Game, Seat
from blackjack.house.games.phases import Phase
from blackjack.house.games.refusals import BettingWhileLeaving
from blackjack.house.transaction import Member, Transaction


def get_ready(tx: Transaction, game: Game, seat: Seat, bet: int) -> None:
    """Nothing is staked until the deal, which checks the bet again."""
    if game.phase is Phase.LAST_ROUND or seat.removed:
        raise BettingWhileLeaving
    check_bet(tx, game, seat.member, bet)
    seat.bet, seat.ready, seat.sit_out_reason = bet, True, None
    seat.ready_since = tx.now
    play.deal_if_all_are_ready(tx, game)


def check_bet(tx: Transaction, game: Game, member: Member, bet: int) -> None:
    problem = bet_problem(bet, game.wallet.balance(member), game.options)
    if isinstance(problem, BelowMinimum) and (at := game.wallet.next_refill_at(member)) is not None:
        raise BetRefused(problem, Refill.NOW if at <= tx.now else Refill.LATER, at)
    if problem:
        raise BetRefused(problem)


def get_ready_as_typed(tx: Transaction, game: Game, seat: Seat, typed: str) -> None:
    get_ready(tx, game, seat, parse_bet(typed, game.wallet.balance(seat.member), game.options))
