"""`/leaderboard`. It ranks members who are not banned and have used the bot lately."""

from enum import StrEnum
from typing import NamedTuple

from blackjack.house.chips import bank
from blackjack.house.chips.periods import Period
from blackjack.house.chips.refusals import Banned
from blackjack.house.learning import challenge
from blackjack.house.refusal import NoSuchPage, RankingHasNoPeriods
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import rankings
from blackjack.store.queries.rankings import Scores

PAGE_SIZE = 10


class Ranking(StrEnum):
    """The choices of `/leaderboard by:`."""

    BALANCE = "balance"
    NET = "net"
    PEAK = "peak"
    WINS = "wins"
    CHALLENGE = "challenge"
    TROPHIES = "trophies"
    ACCURACY = "accuracy"


class Standing(NamedTuple):
    rank: int
    name: str
    score: int


class Leaderboard(NamedTuple):
    by: Ranking
    period: Period
    page: int
    standings: list[Standing]
    has_more: bool
    own: Standing | None
    last_champions: list[Standing]  # of the period before; several if they tied


def leaderboard(
    tx: Transaction, member: Member, by: Ranking, page: int, period: Period = Period.ALL
) -> Leaderboard:
    """One page of a leaderboard, counted from 1, with the member's own rank."""
    bank.note_use(tx, member)
    account = bank.find_account(tx, member.id)
    if account and account.is_banned:
        raise Banned
    scores, offset = _scores(tx, by, period), (page - 1) * PAGE_SIZE
    found = scores.page(tx.db, offset, PAGE_SIZE + 1)
    if not found and page > 1:
        raise NoSuchPage(page)
    standings: list[Standing] = []
    for position, (name, score) in enumerate(found[:PAGE_SIZE], offset + 1):
        if not standings:
            rank = scores.rank(tx.db, score)  # it may tie with the page before
        else:
            rank = standings[-1].rank if score == standings[-1].score else position
        standings.append(Standing(rank, name, score))
    own = None
    if account and (own_score := scores.score_of(tx.db, account.id)) is not None:
        own = Standing(scores.rank(tx.db, own_score), account.name, own_score)
    has_more = len(found) > PAGE_SIZE
    return Leaderboard(by, period, page, standings, has_more, own, _champions(tx, by, period))


def _scores(tx: Transaction, by: Ranking, period: Period) -> Scores:
    if period is not Period.ALL:
        if by not in (Ranking.NET, Ranking.WINS):
            raise RankingHasNoPeriods
        return rankings.of_period(tx.guild_id, period.span(tx.now).key, by.value)
    if by is Ranking.CHALLENGE:
        return rankings.of_challenge(tx.guild_id, challenge.today(tx))
    column = "held" if by is Ranking.BALANCE else by.value  # chips in play are still their owner's
    return rankings.of_accounts(tx.guild_id, column)


def _champions(tx: Transaction, by: Ranking, period: Period) -> list[Standing]:
    """The best of the period before, if they won anything."""
    if period is Period.ALL:
        return []
    before = period.span(period.span(tx.now).starts_at - 1)
    best = rankings.of_period(tx.guild_id, before.key, by.value).page(tx.db, 0, 3)
    return [Standing(1, name, score) for name, score in best if 0 < score == best[0][1]]
