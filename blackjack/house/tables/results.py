"""Passing a member's result on: to their stats, with its grade later, and to a host."""

from blackjack.engine.chips import in_chips
from blackjack.engine.round import Result
from blackjack.engine.view import Outcome, SeatView
from blackjack.house.chips import activity, bank, periods
from blackjack.house.tables.players import Player
from blackjack.house.transaction import Member, Transaction
from blackjack.results import PlayerResult
from blackjack.store.queries import accounts, scores, stats
from blackjack.values.day_sums import DaySums
from blackjack.values.play import Play
from blackjack.values.shards import NO_GUILD
from blackjack.values.totals import Totals


def record_result(
    tx: Transaction, mode: str, member: Member, result: Result, seen: SeatView
) -> None:
    account = bank.account_as_named(tx, member)
    today, net = activity.day_of(tx.now), result.returned - result.staked
    if result.sign > 0 or account.played_on != today:
        wins = account.wins + (result.sign > 0)
        accounts.change(tx.db, account, wins=wins, has_played=True, played_on=today)
    activity.note(tx, DaySums(rounds=1, lost=-net))
    if tx.guild_id != NO_GUILD:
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


def for_hosts(player: Player, result: Result, *, in_server_chips: bool) -> PlayerResult:
    staked, net = result.staked, result.returned - result.staked - player.capped
    return PlayerResult(
        player.member_id,
        "win" if result.sign > 0 else "loss" if result.sign < 0 else "draw",
        staked=in_chips(staked if in_server_chips else 0),
        net=in_chips(net if in_server_chips else 0),
    )
