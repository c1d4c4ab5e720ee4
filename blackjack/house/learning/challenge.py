"""`/challenge`: ten questions a day, the same for a whole server, and one try at them.

The day's first caller has them drawn at random, and they are stored with the rules of that moment.
A member has one stored attempt, which gives way to the next only once it is finished.
"""

from dataclasses import dataclass
from random import SystemRandom
from typing import NamedTuple

import msgspec

from blackjack.engine.round import Move
from blackjack.engine.rules import Rules
from blackjack.house.chips import bank, exclusions, streaks
from blackjack.house.chips.bank import DAY
from blackjack.house.double_taps import is_double_tap
from blackjack.house.learning import daily_questions, progress, questions, refusals
from blackjack.house.learning.questions import Question, ShownQuestion, Verdict
from blackjack.house.learning.reference import Reference
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import learning
from blackjack.store.queries.accounts import Kind
from blackjack.values.account import Account
from blackjack.values.shards import NO_GUILD

PAY_PERCENT = 4  # of the server's daily chips, for each right answer


class _DailySet(msgspec.Struct):
    """One day's questions, stored as JSON."""

    rules: Rules
    questions: list[Question]
    answered: list[int]  # how many members have, for each question
    right: list[int]


class _Attempt(msgspec.Struct):
    streak_before: int  # the challenges in a row that were finished, up to the one before this
    moves: list[Move] = []
    answered_at: float = 0.0
    earned: int = 0
    is_shared: bool = False


class Challenge(NamedTuple):
    """An attempt, as its member sees it."""

    day: int
    posed: ShownQuestion | None  # None once it is finished
    answered: int
    verdicts: list[Verdict]  # all of them once it is finished, and until then only the latest
    shares_right: list[float]  # of those in the server who have answered each; empty in DMs
    streak: int
    streak_lapses_at: float | None
    earned: int
    is_shared: bool
    is_todays: bool
    with_picture: bool

    @property
    def score(self) -> int:
        return sum(not verdict.cost for verdict in self.verdicts)


@dataclass
class _Sitting:
    account: Account
    day: int
    daily_set: _DailySet
    attempt: _Attempt
    reference: Reference

    @property
    def is_finished(self) -> bool:
        return len(self.attempt.moves) == len(self.daily_set.questions)


def today(tx: Transaction) -> int:
    return int(tx.now // DAY)


def begin(tx: Transaction, reference: Reference, member: Member) -> Challenge:
    """Resume an attempt of any day, show today's result, or else start today's."""
    account, day = exclusions.require_allowed(tx, member), today(tx)
    last = _load(tx, reference, account)
    if last and (not last.is_finished or last.day >= day):
        return _shown(tx, last)
    if (erased_at := bank.erased_at(tx, member.id)) and erased_at // DAY == day:
        raise refusals.ChallengeCountsAsTaken((day + 1) * DAY)
    daily_set = _paper(tx, day) or _set_paper(tx, reference, day)
    return _save(tx, _Sitting(account, day, daily_set, _Attempt(streak(tx, account)), reference))


def streak(tx: Transaction, account: Account) -> int:
    """How many challenges the member has finished in a row, unless that run has lapsed."""
    row = learning.attempts.get(tx.db, account.id)
    if row is None:
        return 0
    attempt = msgspec.json.decode(row.state, type=_Attempt)
    is_alive = _streak_lapses_at(tx, row.day, attempt)
    return attempt.streak_before + (row.score is not None) if is_alive else 0


def _streak_lapses_at(tx: Transaction, day: int, attempt: _Attempt) -> float | None:
    """A challenge that is finished late counts as of its own day."""
    day_ends_at = (day + 1) * DAY
    return streaks.lapses_at(min(attempt.answered_at or day_ends_at, day_ends_at), tx.now)


def answer(
    tx: Transaction, reference: Reference, member: Member, day: int, index: int, move: Move
) -> Challenge:
    """Take an answer, and return the attempt. A repeated or outdated press answers nothing."""
    sitting = _require(tx, reference, member)
    daily_set, attempt = sitting.daily_set, sitting.attempt
    is_open = (day, index) == (sitting.day, len(attempt.moves)) and not sitting.is_finished
    is_current = is_open and questions.is_an_answer(
        daily_set.questions[index], daily_set.rules, move
    )
    if not is_current or is_double_tap(tx.now, attempt.answered_at):
        return _shown(tx, sitting)
    verdict = questions.judge(daily_set.questions[index], daily_set.rules, move, reference)
    attempt.moves.append(move)
    attempt.answered_at = tx.now
    daily_set.answered[index] += 1
    if not verdict.cost:
        daily_set.right[index] += 1
        attempt.earned += _pay(tx, sitting.account)
    progress.note_move(tx, sitting.account.id, daily_set.questions[index], verdict)
    _save_paper(tx, day, daily_set)
    return _save(tx, sitting)


def set_shared(
    tx: Transaction, reference: Reference, member: Member, day: int, is_shared: bool
) -> Challenge:
    """Claim the one post of a result, or give the claim back if the post was refused."""
    sitting = _require(tx, reference, member)
    if sitting.day != day or not sitting.is_finished:
        raise refusals.ChallengeIsGone
    if is_shared and sitting.attempt.is_shared:
        raise refusals.AlreadyShared
    sitting.attempt.is_shared = is_shared
    return _save(tx, sitting)


def _pay(tx: Transaction, account: Account) -> int:
    pay = 0 if tx.guild_id == NO_GUILD else tx.options.daily_chips * PAY_PERCENT // 100
    return pay and pay - bank.credit(tx, account, Kind.CHALLENGE, pay)


def _paper(tx: Transaction, day: int) -> _DailySet | None:
    row = learning.challenges.get(tx.db, tx.guild_id, day)
    return msgspec.json.decode(row.state, type=_DailySet) if row else None


def _set_paper(tx: Transaction, reference: Reference, day: int) -> _DailySet:
    rules = tx.options.rules
    asked = daily_questions.pick_questions(reference.syllabus(rules), SystemRandom())
    daily_set = _DailySet(rules, asked, [0] * len(asked), [0] * len(asked))
    _save_paper(tx, day, daily_set)
    return daily_set


def _save_paper(tx: Transaction, day: int, daily_set: _DailySet) -> None:
    learning.challenges.put(tx.db, tx.guild_id, day, state=msgspec.json.encode(daily_set).decode())


def _load(tx: Transaction, reference: Reference, account: Account) -> _Sitting | None:
    """The member's attempt, or None if there is none or its questions are no longer kept."""
    row = learning.attempts.get(tx.db, account.id)
    if row is None or (daily_set := _paper(tx, row.day)) is None:
        return None
    attempt = msgspec.json.decode(row.state, type=_Attempt)
    return _Sitting(account, row.day, daily_set, attempt, reference)


def _require(tx: Transaction, reference: Reference, member: Member) -> _Sitting:
    account = bank.find_account(tx, member.id)
    sitting = _load(tx, reference, account) if account else None
    if sitting is None:
        raise refusals.ChallengeIsGone
    exclusions.require_allowed(tx, member)
    return sitting


def _save(tx: Transaction, sitting: _Sitting) -> Challenge:
    shown = _shown(tx, sitting)
    learning.attempts.put(
        tx.db,
        sitting.account.id,
        guild_id=tx.guild_id,
        day=sitting.day,
        score=shown.score if sitting.is_finished else None,
        state=msgspec.json.encode(sitting.attempt).decode(),
    )
    return shown


def _shown(tx: Transaction, sitting: _Sitting) -> Challenge:
    daily_set, attempt, is_finished = sitting.daily_set, sitting.attempt, sitting.is_finished
    answers = list(zip(daily_set.questions, attempt.moves, strict=False))
    tallies = zip(daily_set.right, daily_set.answered, strict=True)
    return Challenge(
        day=sitting.day,
        posed=None
        if is_finished
        else questions.pose(daily_set.questions[len(answers)], daily_set.rules),
        answered=len(answers),
        verdicts=[
            questions.judge(question, daily_set.rules, move, sitting.reference)
            for question, move in (answers if is_finished else answers[-1:])
        ],
        shares_right=[right / answered for right, answered in tallies]
        if is_finished and tx.guild_id != NO_GUILD
        else [],
        streak=attempt.streak_before + is_finished,
        streak_lapses_at=_streak_lapses_at(tx, sitting.day, attempt),
        earned=attempt.earned,
        is_shared=attempt.is_shared,
        is_todays=sitting.day >= today(tx),
        with_picture=tx.options.pictures,
    )
