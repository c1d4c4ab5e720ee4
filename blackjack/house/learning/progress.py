"""What a member knows of each cell of the chart, from real rounds and from questions.

A cell that has only been played right is mastered. A mistake makes it shaky, and puts it on a
spaced schedule: it is due after a minute, then ten minutes, and then days that grow. It is
mastered again once the steps of minutes are behind it.
"""

from datetime import UTC, datetime
from enum import Enum, auto
from typing import NamedTuple

import fsrs

from blackjack.engine.round import Move
from blackjack.house.chips import bank
from blackjack.house.transaction import Transaction
from blackjack.odds.cells import CELLS, Cell
from blackjack.odds.position import Advice
from blackjack.store.queries import learning
from blackjack.store.schema import AnyRow

HABITS_NAMED = 3

_SCHEDULER = fsrs.Scheduler(enable_fuzzing=False)


class Mastery(Enum):
    MASTERED = auto()
    SHAKY = auto()
    UNSEEN = auto()


class Habit(NamedTuple):
    cell: Cell
    move: Move  # the latest wrong one
    better: Move
    times: int
    cost: float  # of all those times, in stakes


def note_move(tx: Transaction, account_id: int, cell: Cell, move: Move, advice: Advice) -> None:
    known = learning.progress.get(tx.db, account_id, cell.key)
    misses, cost = (known.misses, known.cost) if known else (0, 0.0)
    values: dict[str, object] = {}
    if loss := advice.mistake(move):
        misses, cost = misses + 1, cost + loss
        values = {"wrong_move": move, "better_move": advice.best}
        values |= _rescheduled(known, fsrs.Rating.Again, tx.now)
    elif known is None:
        values = {"is_shaky": False}
    elif known.due_at is not None and known.due_at <= tx.now:  # an early answer proves no memory
        values = _rescheduled(known, fsrs.Rating.Good, tx.now)
    learning.progress.put(
        tx.db, account_id, cell.key, seen_at=tx.now, misses=misses, cost=cost, **values
    )


def habits(tx: Transaction, account_id: int) -> list[Habit]:
    """The costliest mistakes that have not been mended since."""
    return [
        Habit(CELLS[row.cell], Move(row.wrong_move), Move(row.better_move), row.misses, row.cost)
        for row in learning.costliest_shaky(tx.db, account_id, HABITS_NAMED)
    ]


def mastery(tx: Transaction, member_id: int) -> dict[Cell, Mastery]:
    marks = dict.fromkeys(CELLS.values(), Mastery.UNSEEN)
    account = bank.find_account(tx, member_id)
    for row in learning.times(tx.db, account.id) if account else ():
        marks[CELLS[row.cell]] = Mastery.SHAKY if row.is_shaky else Mastery.MASTERED
    return marks


def _rescheduled(known: AnyRow | None, rating: fsrs.Rating, now: float) -> dict[str, object]:
    at = datetime.fromtimestamp(now, UTC)
    card = fsrs.Card.from_json(known.schedule) if known and known.schedule else fsrs.Card(1, due=at)
    card, _ = _SCHEDULER.review_card(card, rating, max(at, card.last_review or at))
    return {
        "schedule": card.to_json(),
        "due_at": card.due.timestamp(),
        "is_shaky": card.state is not fsrs.State.Review,
    }
