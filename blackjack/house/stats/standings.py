"""Stats, leaderboards and past rounds."""

from enum import StrEnum
from typing import NamedTuple

from blackjack.engine.record import Record
from blackjack.house.chips import bank
from blackjack.house.refusal import NoSuchPage, NotYourRound, RoundNotKept
from blackjack.house.transaction import Transaction
from blackjack.store import accounts, rounds, stats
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

    @property
    def field(self) -> str:
        """Of `Account`. Chips in play are still their owner's."""
        return "held" if self is Ranking.BALANCE else self.value


class Standing(NamedTuple):
    rank: int
    name: str
    score: int


class Leaderboard(NamedTuple):
    page: int
    standings: list[Standing]
    has_more: bool
    own: Standing | None


def member_stats(tx: Transaction, member_id: int) -> tuple[Account, dict[str, Totals]] | None:
    account = bank.find_account(tx, member_id)
    return (account, stats.by_mode(tx.db, account.id)) if account else None


def leaderboard(tx: Transaction, member_id: int, by: Ranking, page: int) -> Leaderboard:
    """`page` counts from 1."""

    def standing(account: Account) -> Standing:
        score = getattr(account, by.field)
        return Standing(accounts.rank(tx.db, tx.guild_id, by.field, score), account.name, score)

    offset = (page - 1) * PAGE_SIZE
    found = accounts.ranked(tx.db, tx.guild_id, by.field, offset, PAGE_SIZE + 1)
    if not found and page > 1:
        raise NoSuchPage(page)
    standings: list[Standing] = []
    for position, account in enumerate(found[:PAGE_SIZE], offset + 1):
        score = getattr(account, by.field)
        if not standings:
            standings.append(standing(account))  # it may tie with the page before
        else:
            rank = standings[-1].rank if score == standings[-1].score else position
            standings.append(Standing(rank, account.name, score))
    own = bank.find_account(tx, member_id)
    return Leaderboard(page, standings, len(found) > PAGE_SIZE, standing(own) if own else None)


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
