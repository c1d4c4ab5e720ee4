"""The end of a round: payouts, stats, and the seats that were waiting to be freed."""

from blackjack.engine.round import Result
from blackjack.engine.view import Outcome, SeatView
from blackjack.house.chips import bank, periods
from blackjack.house.games import roster
from blackjack.house.games.game import DealtRound, Game
from blackjack.house.games.phases import Change
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import accounts, rounds, scores, stats
from blackjack.values.shards import NO_GUILD
from blackjack.values.totals import Totals


def settle(tx: Transaction, game: Game, played: DealtRound) -> None:
    if not played.simulated:
        _settle_seats(tx, game, played)
    game.advance(Change.SETTLE)
    for seat in list(game.seats):
        if seat.ready:
            seat.ready_since = tx.now
        if seat.removed:
            roster.free_seat(tx, game, seat)
    if not game.members:
        game.advance(Change.CLOSE)
    game.mode.after_round(tx, game)


def _settle_seats(tx: Transaction, game: Game, played: DealtRound) -> None:
    seen = played.state.view().seats
    for place, result in enumerate(played.state.results()):
        entrant = played.lineup[place]
        seat = game.seat_of(entrant.member_id)
        if seat and result.sign > 0 and game.mode.counts(played):
            seat.wins += 1
        if result.staked:
            entrant.capped = game.wallet.pay(entrant.member, result, played.id)
            entrant.balance = game.wallet.balance(entrant.member)
        if entrant.is_member and game.mode.counts(played):
            if game.mode.stands_alone:
                _add_to_stats(tx, game, entrant.member, result, seen[place])
            if game.mode.is_graded:
                rounds.set_ungraded(tx.db, played.id, place, True)


def _add_to_stats(
    tx: Transaction, game: Game, member: Member, result: Result, seen: SeatView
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
    stats.add(tx.db, account.id, game.mode.name, totals)
