"""Adding a member's result, and later its grade, to their stats."""

from blackjack.engine.round import Result
from blackjack.engine.view import Outcome, SeatView
from blackjack.house.chips import bank, periods
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import accounts, scores, stats
from blackjack.values.play import Play
from blackjack.values.shards import NO_GUILD
from blackjack.values.totals import Totals


def record_result(
    tx: Transaction, mode: str, member: Member, result: Result, seen: SeatView
) -> None:
    account = bank.account_as_named(tx, member)
    if result.sign > 0:
        accounts.change(tx.db, account, wins=account.wins + 1)
    net = result.returned - result.staked
    if tx.guild_id != NO_GUILD and (net or result.sign > 0):
        scores.add(tx.db, account, periods.running(tx.now), net, int(result.sign > 0))
    totals = Totals(
        wins=int(result.sign > 0),
        draws=int(result.sign == 0),
        losses=int(result.sign < 0),
        blackjacks=sum(hand.outcome is Outcome.BLACKJACK for hand in seen.hands),
    )
    stats.add(tx.db, account.id, mode, totals)


def record_grade(tx: Transaction, play: Play, totals: Totals) -> None:
    stats.add(tx.db, play.account_id, play.mode, totals)
    if totals.decisions:
        accounts.add_decisions(tx.db, play.account_id, totals.decisions, totals.best_decisions)
