"""Holding a member's decisions against the coach's, for Review and for `/stats`."""

import logging
from dataclasses import replace
from typing import NamedTuple

from blackjack.engine.record import Record, Step
from blackjack.engine.round import Mode
from blackjack.engine.view import View
from blackjack.house.chips import activity
from blackjack.house.learning import progress
from blackjack.house.learning.questions import ShownQuestion, Verdict, question_from
from blackjack.house.stats import courses
from blackjack.house.tables.modes.registry import mode_named
from blackjack.house.transaction import Transaction
from blackjack.odds.coach import Coach, CoachBusyError
from blackjack.odds.position import Advice, Position, position_of
from blackjack.store.database import lock
from blackjack.store.queries import rounds
from blackjack.values.day_sums import DaySums
from blackjack.values.play import Play
from blackjack.values.shards import Shards
from blackjack.values.totals import Totals

log = logging.getLogger(__name__)

BATCH = 25


class Decision(NamedTuple):
    step: Step
    view: View  # as the member saw it
    position: Position


class Replay(NamedTuple):
    play: Play
    decisions: list[Decision]
    unit: int  # the opening stake, or 1 in solo
    result: int  # in tenths, or in games
    staked: int  # on its hands, with doubles and splits

    @property
    def is_in_chips(self) -> bool:
        return any(self.play.record.stakes)


class Grade(NamedTuple):
    replay: Replay
    advice: list[Advice]
    totals: Totals


def replay(play: Play) -> Replay:
    record, game, decisions = play.record, play.record.deal(), []
    seen = _view_at(record, play.chose_at)
    for step in record.steps:
        if step.seat == play.seat:
            view, legal = game.view(), game.legal_moves(step.seat)
            if seen and not view.insuring:
                view, seen = seen, None
            moves = tuple(move for move in legal if not (step.short and game.cost(step.seat, move)))
            if len(moves) > 1:
                position = position_of(view, step.seat, record.mode, record.rules, moves)
                decisions.append(Decision(step, view, position))
        game.play(step.seat, step.move)
    result, stake = game.results()[play.seat], record.stakes[play.seat]
    gain = result.returned - result.staked if stake else result.sign
    staked = sum(hand.stake for hand in game.view().seats[play.seat].hands)
    return Replay(play, decisions, stake or 1, gain, staked)


def _view_at(record: Record, decision: int | None) -> View | None:
    """The table as it stood at that decision, with any insurance behind it."""
    if decision is None:
        return None
    insurance = len(record.steps) - len(record.turns)
    return replace(record, steps=record.steps[: insurance + decision]).replay().view()


def ungraded(tx: Transaction, shards: Shards) -> list[Replay]:
    replays = []
    for row in rounds.ungraded_plays(tx.db, shards, BATCH):
        try:
            replays.append(replay(rounds.as_play(row)))
        except Exception:
            log.exception("Round %d cannot be read, so it is left out of the stats", row.round_id)
            rounds.mark_graded(tx.db, row.round_id, row.seat)
    return replays


async def review(coach: Coach, played: Replay) -> Grade:
    """Grade one round, without the house edge, which takes a while to work out."""
    advice = await coach.judge([decision.position for decision in played.decisions])
    return _graded(played, advice, expected_gain=0)


async def grade(coach: Coach, replays: list[Replay]) -> list[Grade]:
    # First, as the worker then has each chart at hand.
    gains = [await coach.expected_gain(each.play.record.rules) for each in replays]
    positions = [decision.position for each in replays for decision in each.decisions]
    answers = iter(await coach.judge(positions))
    return [
        _graded(each, [next(answers) for _ in each.decisions], gain)
        for each, gain in zip(replays, gains, strict=True)
    ]


def _graded(played: Replay, advice: list[Advice], expected_gain: float) -> Grade:
    """Add up a round's grade. Every loss counts as a mistake, but not every move for accuracy."""
    steps = [decision.step for decision in played.decisions]
    losses = [each.mistake(step.move) for step, each in zip(steps, advice, strict=True)]
    chosen = [loss for step, loss in zip(steps, losses, strict=True) if _is_own(step, loss)]
    totals = Totals(
        decisions=len(chosen),
        best_decisions=chosen.count(0),
        result=played.result,
        expected=expected_gain * played.unit,
        mistakes=sum(losses) * played.unit,
    )
    return Grade(played, advice, totals)


async def grade_what_can_be(coach: Coach, replays: list[Replay]) -> tuple[list[Grade], list[Play]]:
    """The grades, and the plays that fail by themselves. Raises if the coach is at fault."""
    try:
        return await grade(coach, replays), []
    except CoachBusyError:
        raise
    except Exception as error:
        log.warning("Grading failed, so those rounds are tried one at a time: %r", error)
    grades, failures = [], []
    for each in replays:
        try:
            grades += await grade(coach, [each])
        except CoachBusyError:
            raise
        except Exception:
            await coach.check()
            log.exception(
                "Round %d cannot be graded, so it is left out of the stats", each.play.round_id
            )
            failures.append(each.play)
    return grades, failures


def store_grades(tx: Transaction, grades: list[Grade], failures: list[Play]) -> None:
    lock(tx.db, *(graded.replay.play.guild_id for graded in grades))
    for play in failures:
        rounds.mark_graded(tx.db, play.round_id, play.seat)
    for graded in grades:
        play = graded.replay.play
        if rounds.mark_graded(tx.db, play.round_id, play.seat):
            mode = mode_named(play.mode)
            mode.record_grade(tx, play, graded.totals)
            if mode.teaches:
                _note_progress(tx, graded)
            if mode.uses_server_chips:
                _note_the_odds(tx.in_guild(play.guild_id), graded)


def _note_the_odds(tx: Transaction, graded: Grade) -> None:
    """Set a casino round's result beside what was expected: for its member, and for its server."""
    played, totals = graded.replay, graded.totals
    courses.add_round(tx, played.play, totals, played.staked)
    activity.note(
        tx,
        DaySums(
            bets=played.unit,
            result=totals.result,
            expected=totals.expected,
            mistakes=totals.mistakes,
        ),
    )


def _note_progress(tx: Transaction, graded: Grade) -> None:
    for (step, view, position), advice in zip(graded.replay.decisions, graded.advice, strict=True):
        if position.mode is Mode.CASINO and _is_own(step, advice.mistake(step.move)):
            question = question_from(view, step.seat, position.moves)
            verdict = Verdict(ShownQuestion(view, position), step.move, advice)
            progress.note_move(tx, graded.replay.play.account_id, question, verdict)


def _is_own(step: Step, mistake: float) -> bool:
    """Whether a move shows what the member knows. Following a hint does not; defying one does."""
    return not step.idle and (mistake > 0 or not step.hinted)
