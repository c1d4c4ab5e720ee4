"""`/stats`, and what is behind it for the member alone."""

from typing import NamedTuple

from blackjack.engine.rules import Rules
from blackjack.house.chips import bank
from blackjack.house.learning import challenge, progress
from blackjack.house.learning.progress import Habit, Mastery
from blackjack.house.learning.reference import Reference
from blackjack.house.stats import courses
from blackjack.house.stats.luck import Course
from blackjack.house.transaction import Transaction
from blackjack.odds.cells import CELLS, Cell
from blackjack.store.queries import stats
from blackjack.values.account import Account
from blackjack.values.totals import Totals


class MemberStats(NamedTuple):
    account: Account
    by_mode: dict[str, Totals]
    course: Course
    has_private_rounds: bool  # that the course leaves out
    challenge_streak: int
    mastered: int | None  # cells; None without the coach
    with_picture: bool


def member_stats(
    tx: Transaction, reference: Reference | None, member_id: int, *, with_private: bool = False
) -> MemberStats | None:
    """A member's stats, or None if they have done nothing that counts."""
    account = bank.find_account(tx, member_id)
    if account is None:
        return None
    by_mode = stats.by_mode(tx.db, account.id)
    marks = list(own_marks(tx, reference, member_id).values()) if reference else []
    if not (by_mode or account.trophies or set(marks) - {Mastery.UNSEEN}):
        return None
    both = courses.of_account(tx, account.id)
    return MemberStats(
        account,
        by_mode,
        both.with_private if with_private and both.with_private else both.public,
        both.with_private is not None and not with_private,
        challenge.streak(tx, account),
        marks.count(Mastery.MASTERED) if marks else None,
        tx.options.pictures,
    )


def own_marks(
    tx: Transaction, reference: Reference, member_id: int, rules: Rules | None = None
) -> dict[Cell, Mastery]:
    """What a member knows of the chart for these rules, or else for the server's."""
    account = bank.find_account(tx, member_id)
    if account is None or not progress.has_any_lesson(tx, account.id):
        return dict.fromkeys(CELLS.values(), Mastery.UNSEEN)  # without waiting for the coach
    return progress.mastery(tx, account.id, reference.syllabus(rules or tx.options.rules))


def own_habits(tx: Transaction, reference: Reference, member_id: int) -> list[Habit]:
    """A member's costliest habits, for them alone: these give away their answers."""
    account, syllabus = bank.find_account(tx, member_id), reference.syllabus(tx.options.rules)
    return progress.habits(tx, account.id, syllabus) if account else []
