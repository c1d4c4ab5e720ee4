"""Stats and past rounds."""

from typing import NamedTuple

from blackjack.engine.record import Record
from blackjack.house.chips import bank
from blackjack.house.learning import progress
from blackjack.house.learning.progress import Habit
from blackjack.house.refusal import NotYourRound, RoundNotKept
from blackjack.house.transaction import Transaction
from blackjack.store import rounds, stats
from blackjack.store.accounts import Account
from blackjack.store.rounds import Play
from blackjack.store.stats import Totals

HISTORY_LENGTH = 10


class MemberStats(NamedTuple):
    account: Account
    by_mode: dict[str, Totals]
    habits: list[Habit]


def member_stats(tx: Transaction, member_id: int) -> MemberStats | None:
    account = bank.find_account(tx, member_id)
    if account is None:
        return None
    return MemberStats(account, stats.by_mode(tx.db, account.id), progress.habits(tx, account.id))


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
