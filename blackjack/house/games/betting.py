"""Being ready for the next round, in a mode that takes bets."""

from blackjack.house.chips import exclusions
from blackjack.house.chips.bets import bet_problem, fitted
from blackjack.house.chips.refusals import BelowMinimum, BetRefused, Refill
from blackjack.house.games import play
from blackjack.house.games.actions import DoubleBet, HalveBet, PlayAgain
from blackjack.house.games.game import Game, Seat
from blackjack.house.games.phases import Phase
from blackjack.house.games.refusals import BettingWhileLeaving
from blackjack.house.transaction import Member, Transaction


def get_ready(tx: Transaction, game: Game, seat: Seat, bet: int) -> None:
    """Nothing is staked until the deal, which checks the bet again."""
    if game.phase is Phase.LAST_ROUND or seat.removed:
        raise BettingWhileLeaving
    exclusions.admit(tx, seat.member, to_chips=True)
    check_bet(tx, game, seat.member, bet)
    seat.bet, seat.ready, seat.sitting_out = bet, True, False
    seat.ready_since = tx.now
    play.deal_if_all_are_ready(tx, game)


def next_bet(game: Game, seat: Seat, action: PlayAgain) -> int:
    """What that button would stake for this seat."""
    if isinstance(action, HalveBet):
        return fitted(seat.bet // 2, game.options)
    return fitted(seat.bet * 2, game.options) if isinstance(action, DoubleBet) else seat.bet


def offer(game: Game, action: PlayAgain) -> PlayAgain | None:
    """The button, if anybody can use it. It names its amount if that is the same for all."""
    bets = [(seat, next_bet(game, seat, action)) for seat in game.seats if not seat.ready]
    is_usable = any(
        (bet != seat.bet or type(action) is PlayAgain)
        and bet_problem(bet, game.wallet.balance(seat.member), game.options) is None
        for seat, bet in bets
    )
    if not is_usable:
        return None
    first, *others = {bet for _, bet in bets}
    return action if others else type(action)(first)


def check_bet(tx: Transaction, game: Game, member: Member, bet: int) -> None:
    problem = bet_problem(bet, game.wallet.balance(member), game.options)
    if problem and game.tournament:
        raise BetRefused(problem, Refill.NEVER)
    if isinstance(problem, BelowMinimum) and (at := game.wallet.next_refill_at(member)) is not None:
        raise BetRefused(problem, Refill.NOW if at <= tx.discord_time else Refill.LATER, at)
    if problem:
        raise BetRefused(problem)
