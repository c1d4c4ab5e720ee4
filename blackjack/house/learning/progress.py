"""What a member knows of the chart, from real rounds and from questions.

A lesson is a cell with its answer. So 11 against 6 is one lesson where Double is allowed, and
another after a third card. Other rules bring other lessons, and spoil none that is learnt.

A lesson is mastered by playing its answer. A mistake makes it shaky, and puts it on a spaced
schedule: it is due after a minute, then ten minutes, and then days that grow. It is mastered again
once the steps of minutes are behind it.
"""

from collections.abc import Iterator
from datetime import UTC, datetime
from enum import Enum, auto
from typing import NamedTuple

import fsrs
import msgspec

from blackjack.engine.round import Move
from blackjack.house.learning import questions
from blackjack.house.learning.questions import Question, Verdict
from blackjack.house.transaction import Transaction
from blackjack.odds.cells import CELLS, ROWS, Cell, Kind, cell_of, row_of
from blackjack.odds.syllabus import Syllabus
from blackjack.store.queries import learning
from blackjack.store.schema import AnyRow

HABITS_NAMED = 3

_SCHEDULER = fsrs.Scheduler(enable_fuzzing=False)


class Mastery(Enum):
    MASTERED = auto()
    SHAKY = auto()
    UNSEEN = auto()


class Lesson(NamedTuple):
    cell: Cell
    answer: Move

    @property
    def key(self) -> str:
        """The lesson's stored name, such as "hard 16 10 hit"."""
        return f"{self.cell.key} {self.answer}"


class Slip(msgspec.Struct):
    """One wrong move in a lesson, stored as JSON."""

    move: Move
    question: Question  # the hand on which it was last played
    times: int
    cost: float  # of all those times, in stakes


class Habit(NamedTuple):
    lesson: Lesson
    slip: Slip


_decode_slips = msgspec.json.Decoder(list[Slip]).decode


def own_lesson(cell: Cell, syllabus: Syllabus) -> Lesson:
    """The lesson that the chart prints in a cell."""
    return Lesson(cell, syllabus.chart.printed(cell)[0])


def note_move(tx: Transaction, account_id: int, question: Question, verdict: Verdict) -> None:
    position, move, answer = verdict.posed.position, verdict.move, verdict.advice.by_the_chart
    is_unsplit_aces = row_of(position) == (Kind.SOFT, ROWS[Kind.SOFT][0] - 1)
    is_off_the_chart = is_unsplit_aces and not question.is_insurance
    if answer is None or is_off_the_chart or not (verdict.cost or move is answer):
        return
    lesson = Lesson(cell_of(position), answer)
    known = learning.progress.get(tx.db, account_id, lesson.key)
    values: dict[str, object] = {}
    if verdict.cost:
        slips = _with_slip(_decode_slips(known.slips) if known else [], question, verdict)
        values = {"slips": msgspec.json.encode(slips).decode()}
        values |= {"misses": (known.misses if known else 0) + 1}
        values |= _rescheduled(known, fsrs.Rating.Again, tx.now)
    elif known and known.due_at is not None and known.due_at <= tx.now:  # earlier proves no memory
        values = _rescheduled(known, fsrs.Rating.Good, tx.now)
    learning.progress.put(tx.db, account_id, lesson.key, seen_at=tx.now, **values)


def habits(tx: Transaction, account_id: int, syllabus: Syllabus) -> list[Habit]:
    """The costliest mistakes that are not mended, and are still mistakes under these rules."""
    found = _habits_in(learning.shaky(tx.db, account_id), syllabus)
    return sorted(found, key=lambda habit: -habit.slip.cost)[:HABITS_NAMED]


def due(tx: Transaction, account_id: int, syllabus: Syllabus) -> Iterator[Habit]:
    """The mistakes that are due under these rules, the longest due first."""
    return _habits_in(learning.due(tx.db, account_id, tx.now), syllabus)


def has_any_lesson(tx: Transaction, account_id: int) -> bool:
    return bool(learning.times(tx.db, account_id))


def seen_at(tx: Transaction, account_id: int, syllabus: Syllabus) -> dict[Cell, float]:
    """When the member last met each cell's own lesson."""
    times = {row.lesson: row.seen_at for row in learning.times(tx.db, account_id)}
    keys = ((cell, own_lesson(cell, syllabus).key) for cell in CELLS.values())
    return {cell: times[key] for cell, key in keys if key in times}


def mastery(tx: Transaction, account_id: int, syllabus: Syllabus) -> dict[Cell, Mastery]:
    marks = dict.fromkeys(CELLS.values(), Mastery.UNSEEN)
    shaky = learning.shaky(tx.db, account_id)
    shaky_keys = {row.lesson for row in shaky}
    for cell in seen_at(tx, account_id, syllabus):
        is_shaky = own_lesson(cell, syllabus).key in shaky_keys
        marks[cell] = Mastery.SHAKY if is_shaky else Mastery.MASTERED
    return marks | {habit.lesson.cell: Mastery.SHAKY for habit in _habits_in(shaky, syllabus)}


def _habits_in(rows: list[AnyRow], syllabus: Syllabus) -> Iterator[Habit]:
    for row in rows:
        for slip in _decode_slips(row.slips):
            position = questions.pose(slip.question, syllabus.rules).position
            lesson = Lesson(cell_of(position), syllabus.chart.move_at(position))
            if lesson.key == row.lesson and slip.move in position.moves:
                yield Habit(lesson, slip)


def _with_slip(slips: list[Slip], question: Question, verdict: Verdict) -> list[Slip]:
    """The slips with one more, the latest first."""
    move, asked = (
        verdict.move,
        msgspec.structs.replace(question, moves=verdict.posed.position.moves),
    )
    same = next((slip for slip in slips if slip.move is move), Slip(move, asked, 0, 0.0))
    latest = Slip(move, asked, same.times + 1, same.cost + verdict.cost)
    return [latest, *(slip for slip in slips if slip is not same)]


def _rescheduled(known: AnyRow | None, rating: fsrs.Rating, now: float) -> dict[str, object]:
    at = datetime.fromtimestamp(now, UTC)
    card = fsrs.Card.from_json(known.schedule) if known and known.schedule else fsrs.Card(1, due=at)
    card, _ = _SCHEDULER.review_card(card, rating, max(at, card.last_review or at))
    return {
        "schedule": card.to_json(),
        "due_at": card.due.timestamp(),
        "is_shaky": card.state is not fsrs.State.Review,
    }
