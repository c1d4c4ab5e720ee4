"""Storing each member's course. One of their public rounds alone is what others see."""

from copy import deepcopy

import msgspec

from blackjack.house.stats.luck import Course
from blackjack.house.transaction import Transaction
from blackjack.store.queries import stats
from blackjack.values.play import Play
from blackjack.values.totals import Totals


class Courses(msgspec.Struct):
    public: Course = msgspec.field(default_factory=Course)
    with_private: Course | None = None  # from the first private round


def of_account(tx: Transaction, account_id: int) -> Courses:
    row = stats.courses.get(tx.db, account_id)
    return msgspec.json.decode(row.state, type=Courses) if row else Courses()


def add_round(tx: Transaction, play: Play, totals: Totals, staked: int) -> None:
    courses = of_account(tx, play.account_id)
    if play.is_private and courses.with_private is None:
        courses.with_private = deepcopy(courses.public)
    if courses.with_private:
        courses.with_private.add(totals, staked)
    if not play.is_private:
        courses.public.add(totals, staked)
    stats.courses.put(tx.db, play.account_id, state=msgspec.json.encode(courses).decode())
