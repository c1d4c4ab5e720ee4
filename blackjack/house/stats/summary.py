"""`/stats`, and the habits behind it."""

from typing import NamedTuple

from blackjack.house.chips import bank
from blackjack.house.learning import progress
from blackjack.house.learning.progress import Habit
from blackjack.house.transaction import Transaction
from blackjack.store.queries import stats
from blackjack.values.account import Account
from blackjack.values.totals import Totals


class MemberStats(NamedTuple):
    account: Account
    by_mode: dict[str, Totals]


def member_stats(tx: Transaction, member_id: int) -> MemberStats | None:
    account = bank.find_account(tx, member_id)
    return MemberStats(account, stats.by_mode(tx.db, account.id)) if account else None


def own_habits(tx: Transaction, member_id: int) -> list[Habit]:
    """Return a member's costliest habits, for them alone: these give away their answers."""
    account = bank.find_account(tx, member_id)
    return progress.habits(tx, account.id) if account else []
