"""Being ready for the next round, in a mode that takes bets."""

from blackjack.house.chips import exclusions
from blackjack.house.chips.refusals import BelowMinimum, BetRefused
from blackjack.house.chips.typed_bets import bet_problem, fitted
from blackjack.house.tables import rounds
from blackjack.house.tables.actions import DoubleBet, HalveBet, PlayAgain
from blackjack.house.tables.players import Seat
from blackjack.house.tables.refusals import SeatIsEnding
from blackjack.house.tables.table import Table
from blackjack.house.transaction import Member, Transaction


def get_ready(tx: Transaction, table: Table, seat: Seat, bet: int) -> None:
    """Ready a bet. Nothing is staked until the deal, which checks the bet again."""
    if not table.goes_on_for(seat):
        raise SeatIsEnding
    exclusions.require_allowed(tx, seat.member, to_chips=True)
    check_bet(table, seat.member, bet)
    seat.bet, seat.ready, seat.sitting_out = bet, True, False
    seat.ready_since = tx.now
    rounds.deal_if_all_are_ready(tx, table)


def next_bet(table: Table, seat: Seat, action: PlayAgain) -> int:
    """The amount that a rebet action would stake for this seat."""
    if isinstance(action, HalveBet):
        return fitted(seat.bet // 2, table.options)
    return fitted(seat.bet * 2, table.options) if isinstance(action, DoubleBet) else seat.bet


def offer(table: Table, action: PlayAgain) -> PlayAgain | None:
    """The rebet action, or None if no seat can use it.

    It names its amount if that is the same for every seat with chips. Ready seats count too, so
    that the button's id stays the same while members press it.
    """
    bets = [
        (seat, next_bet(table, seat, action)) for seat in table.seats if not table.is_broke(seat)
    ]
    is_usable = any(
        (not seat.ready if type(action) is PlayAgain else bet != seat.bet)
        and can_stake(table, seat, bet)
        for seat, bet in bets
    )
    if not is_usable:
        return None
    first, *others = {bet for _, bet in bets}
    return action if others else type(action)(first)


def can_stake(table: Table, seat: Seat, bet: int) -> bool:
    return bet_problem(bet, table.wallet.balance(seat.member), table.options) is None


def check_bet(table: Table, member: Member, bet: int) -> None:
    problem = bet_problem(bet, table.wallet.balance(member), table.options)
    if isinstance(problem, BelowMinimum):
        raise table.wallet.refusal_when_broke(member, problem)
    if problem:
        raise BetRefused(problem)
