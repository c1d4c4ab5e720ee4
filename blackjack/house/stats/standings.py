"""Stats, leaderboards and past rounds."""

from enum import StrEnum
from typing import NamedTuple

from blackjack.engine.record import Record
from blackjack.house.chips import bank
from blackjack.house.learning import challenge, progress
from blackjack.house.learning.progress import Habit
from blackjack.house.refusal import NoSuchPage, NotYourRound, RoundNotKept
from blackjack.house.transaction import Transaction
from blackjack.store import boards, rounds, stats
from blackjack.store.accounts import Account
from blackjack.store.rounds import Play
from blackjack.store.stats import Totals

PAGE_SIZE = 10
HISTORY_LENGTH = 10


class Ranking(StrEnum):
    """The values are those of `/leaderboard by:`."""

    BALANCE = "balance"
    NET = "net"
    PEAK = "peak"
    WINS = "wins"
    CHALLENGE = "challenge"


class Standing(NamedTuple):
    rank: int
    name: str
    score: int


class Leaderboard(NamedTuple):
    page: int
    standings: list[Standing]
    has_more: bool
    own: Standing | None


class MemberStats(NamedTuple):
    account: Account
    by_mode: dict[str, Totals]
    habits: list[Habit]


def member_stats(tx: Transaction, member_id: int) -> MemberStats | None:
    account = bank.find_account(tx, member_id)
    if account is None:
        return None
    return MemberStats(account, stats.by_mode(tx.db, account.id), progress.habits(tx, account.id))


def leaderboard(tx: Transaction, member_id: int, by: Ranking, page: int) -> Leaderboard:
    """`page` counts from 1."""
    board, offset = _board(tx, by), (page - 1) * PAGE_SIZE
    found = board.page(tx.db, offset, PAGE_SIZE + 1)
    if not found and page > 1:
        raise NoSuchPage(page)
    standings: list[Standing] = []
    for position, (name, score) in enumerate(found[:PAGE_SIZE], offset + 1):
        if not standings:
            rank = board.rank(tx.db, score)  # it may tie with the page before
        else:
            rank = standings[-1].rank if score == standings[-1].score else position
        standings.append(Standing(rank, name, score))
    own, account = None, bank.find_account(tx, member_id)
    if account and (own_score := board.score_of(tx.db, account.id)) is not None:
        own = Standing(board.rank(tx.db, own_score), account.name, own_score)
    return Leaderboard(page, standings, len(found) > PAGE_SIZE, own)


def _board(tx: Transaction, by: Ranking) -> boards.Board:
    if by is Ranking.CHALLENGE:
        return boards.of_challenge(tx.guild_id, challenge.today(tx))
    column = "held" if by is Ranking.BALANCE else by.value  # chips in play are still their owner's
    return boards.of_accounts(tx.guild_id, column)


def history(tx: Transaction, member_id: int) -> list[Play]:
    account = bank.find_account(tx, member_id)
    found = rounds.recent_plays(tx.db, account.id, HISTORY_LENGTH) if account else []
    return [rounds.as_play(row) for row in found]


def finished_round(tx: Transaction, round_id: int) -> Record:
    record = rounds.finished(tx.db, tx.guild_id, round_id)
    if record is None:
        raise RoundNotKept
    return record


def own_play(tx: Transaction, member_id: int, round_id: int) -> Play:
    account = bank.find_account(tx, member_id)
    play = rounds.play_in(tx.db, round_id, account.id) if account else None
    if play is None:
        raise NotYourRound
    return play
