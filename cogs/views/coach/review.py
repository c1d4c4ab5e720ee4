"""Review: each decision of a finished round, held against the best one."""

import discord

from blackjack.engine.chips import TENTHS
from blackjack.engine.record import Step
from blackjack.engine.round import Move
from blackjack.engine.shuffle import commitment
from blackjack.house.stats.grading import Decision, Grade, Replay
from blackjack.odds.chart import label
from blackjack.odds.position import Advice

from .. import words
from ..components import ButtonSpec, button_rows
from ..ids import Button, round_id
from ..language import Language, message
from .figures import win_chance


def review_message(grade: Grade, language: Language) -> tuple[str, discord.ui.View]:
    play = grade.replay.play
    verify = round_id(Button.VERIFY, play.round_id, commitment(play.record.seed))
    return review_text(grade, language), button_rows([ButtonSpec(language.say("Verify"), verify)])


def review_text(grade: Grade, language: Language) -> str:
    say, replay, mistakes = language.say, grade.replay, grade.totals.mistakes
    head = "### " + say("Review of round {number}", number=language.number(replay.play.round_id))
    if not grade.advice:
        return head + "\n" + say("You had no move to make.")
    pairs = list(zip(replay.decisions, grade.advice, strict=True))
    count = sum(advice.mistake(decision.step.move) > 0 for decision, advice in pairs)
    is_idle = all(decision.step.idle for decision in replay.decisions)
    lead = (
        say("The bot played this hand for you.") if is_idle else say("You played this round well.")
    )
    if count and not is_idle:
        lead = language.counting(
            "{count} move could have been better.", "{count} moves could have been better.", count
        )
    if count > 1 and replay.is_in_chips:
        cost = _cost(mistakes, language)
        lead = words.sentences(lead, say("Together they cost {cost} on average.", cost=cost))
    foot = "-# " + say("A good move can still lose. This looks at your moves, not your luck.")
    for brief in (False, True):
        lines = [_reviewed(replay, *pair, language, brief=brief) for pair in pairs]
        text = "\n".join((head, lead, *lines, foot))
        if len(text) <= words.MAX_CONTENT:
            break
    return text[: words.MAX_CONTENT]


def _cost(tenths: float, language: Language) -> str:
    """An average loss: in whole chips, unless tenths matter."""
    return words.chips(int(round(tenths, -1 if tenths >= 10 * TENTHS else 0)), language)


def _reviewed(
    replay: Replay, decision: Decision, advice: Advice, language: Language, *, brief: bool
) -> str:
    say, step = language.say, decision.step
    hand, loss = decision.view.active_hand(step.seat), advice.mistake(step.move)
    move, best = say(words.MOVE_LABELS[step.move]), say(words.MOVE_LABELS[advice.best])
    if brief:
        played = f"{words.total(hand, language)}: {move}"
        return f"{played} ✗ {best}" if loss else f"{played} ✓"
    situation = words.hand(hand, language)
    if upcard := decision.position.upcard:
        situation = say("{hand} against {dealer}", hand=situation, dealer=label(upcard))
    return say(
        _verdict(replay, step.move, advice),
        situation=situation,
        move=_as_played(step, move, language),
        best=best,
        cost=_cost(loss * replay.unit, language),
        chance=win_chance(advice.values[step.move], language),
        best_chance=win_chance(advice.values[advice.best], language),
    )


def _as_played(step: Step, move: str, language: Language) -> str:
    if step.idle:
        return language.say("**{move}** (the bot played this for you)", move=move)
    return language.say("**{move}** (after a hint)", move=move) if step.hinted else f"**{move}**"


def _verdict(replay: Replay, move: Move, advice: Advice) -> str:
    if not advice.loss(move):
        return message("✓ {situation}: {move} was best.")
    if move is advice.by_the_chart:
        return message("✓ {situation}: {move}, as the chart says.")
    if not advice.mistake(move):
        return message("✓ {situation}: {move} was almost as good as {best}.")
    if replay.is_in_chips:
        return message("✗ {situation}: {move}. **{best}** is better by {cost} on average.")
    return message(
        "✗ {situation}: {move} had {chance} to win. **{best}** was better, with {best_chance}."
    )
