"""Hints and reviews, in words that a beginner follows."""

from collections.abc import Iterator
from itertools import groupby

from blackjack.engine.cards import TEN
from blackjack.engine.chips import TENTHS
from blackjack.engine.round import Mode, Move
from blackjack.engine.rules import Rules
from blackjack.engine.view import Outcome
from blackjack.house.games.prompts import Question
from blackjack.house.stats.grading import Decision, Grade
from blackjack.odds.chart import LEGEND, UPCARDS, Analysis, label
from blackjack.odds.position import Advice, table_bust_chance
from cogs.views import words
from cogs.views.names import escaped

_MEANINGS = {
    Move.HIT: "take another card",
    Move.STAY: "take no more cards",
    Move.DOUBLE: "double your bet for exactly one more card",
    Move.SPLIT: "play the pair as two hands, with a second bet",
    Move.SURRENDER: "give the hand up for half your bet back",
    Move.INSURE: "bet half as much again that the dealer has blackjack",
    Move.DECLINE: "play on without the side bet",
}


def hint_text(question: Question, advice: Advice) -> str:
    best, hand = advice.best, question.view.active_hand(question.place)
    unit, mode = question.stake or 1, question.position.mode
    lines = [
        f"With {words.cards(hand.cards)} ({words.total(hand)}), the best move is "
        f"**{words.MOVE_LABELS[best]}**: {_MEANINGS[best]}.",
        _what_the_values_are(question),
        *(
            f"› {words.MOVE_LABELS[move]}: **{amount(value * unit, mode)}**"
            for move, value in sorted(advice.values.items(), key=lambda item: -item[1])
        ),
    ]
    if question.view.insuring:
        unseen = question.position.unseen
        lines.append(
            f"The dealer has blackjack {unseen[TEN - 1] / sum(unseen):.1%} of the time here. "
            "Insurance needs more than 33.3% to pay its way."
        )
    else:
        lines.append(f"Your chance of busting on the next card is **{advice.bust_chance:.1%}**.")
    if not advice.exact:
        lines.append("-# The shoe is running out, so these figures are estimates.")
    elif question.position.hands_at_seat > 1:
        lines.append("-# For this one of your split hands, from the cards on the table.")
    else:
        lines.append("-# Worked out from the cards on the table. The coach sees no hidden card.")
    return "\n".join(lines)


def _what_the_values_are(question: Question) -> str:
    if question.view.insuring:
        return "What the side bet alone wins or loses on average:"
    scoring = " (a win is +1 and a loss is -1)" * (question.position.mode is Mode.SOLO)
    return f"What each move wins or loses on average{scoring}, if you play well afterwards:"


def table_hint_text(question: Question) -> str:
    view, place = question.view, question.place
    mine = view.active_hand(place)
    lines = [
        f"With {words.cards(mine.cards)} ({words.total(mine)}), your chance of busting on the next "
        f"card is **{table_bust_chance(view, place):.1%}**."
    ]
    for other, (name, seat) in enumerate(zip(question.names, view.seats, strict=True)):
        hand = seat.hands[0]
        if other == place:
            continue
        if hand.outcome is Outcome.BUST:
            lines.append(f"› **{escaped(name)}** has bust.")
            continue
        lead = mine.total - hand.total
        standing = "level with" if not lead else "ahead of" if lead > 0 else "behind"
        state = "has stayed on" if hand.stayed else "can still draw, on"
        lines.append(f"› You are {standing} **{escaped(name)}**, who {state} {hand.total}.")
    lines.append("-# The best move depends on what the others do, so the coach names none.")
    return "\n".join(lines)


def review_text(grade: Grade) -> str:
    play, totals = grade.replay.play, grade.totals()
    mode = play.record.mode
    head = f"### Review of round {play.round_id:,}"
    if not grade.advice:
        return f"{head}\nThe cards left you nothing to decide."
    summary = "Every move was the best one."
    if totals.mistakes:
        summary = f"On average, the mistakes cost {_cost(totals.mistakes, mode)}."
    foot = f"{summary}\n-# A good move can lose and a bad one can win: this judges the move alone."
    for brief in (False, True):
        lines = [
            _reviewed(decision, advice, grade.replay.unit, brief=brief)
            for decision, advice in zip(grade.replay.decisions, grade.advice, strict=True)
        ]
        text = "\n".join((head, *lines, foot))
        if len(text) <= words.MAX_CONTENT:
            break
    return text[: words.MAX_CONTENT]


def edge_text(analysis: Analysis) -> str:
    edge = analysis.house_edge
    if edge < 0:
        return f"House edge: **{edge:.2%}** with best play. **These rules favour the players.**"
    return f"House edge: **{edge:.2%}** of each bet, with best play."


def chart_text(analysis: Analysis) -> str:
    """The chart for a channel without pictures."""
    header = [label(upcard) for upcard in UPCARDS]
    rows = [
        f"{heading:<6}" + "".join(f"{cell:<3}" for cell in cells).rstrip()
        for title, section in analysis.chart.tables().items()
        for heading, cells in ((title, header), *section.items())
    ]
    return "```\n" + "\n".join(rows) + "\n```"


def chart_alt_text(analysis: Analysis) -> str:
    """Each row as runs of up-cards, such as "2-6 S, 7-A H"."""

    def runs(cells: list[str]) -> Iterator[str]:
        for cell, run in groupby(zip(cells, map(label, UPCARDS), strict=True), lambda c: c[0]):
            first, *rest = (upcard for _, upcard in run)
            yield f"{first}-{rest[-1]} {cell}" if rest else f"{first} {cell}"

    sections = (
        f"{title}. " + "; ".join(f"{row}: {', '.join(runs(cells))}" for row, cells in rows.items())
        for title, rows in analysis.chart.tables().items()
    )
    return f"Strategy by dealer's card. {'. '.join(sections)}."[: words.MAX_ALT_TEXT]


def strategy_text(rules: Rules, analysis: Analysis) -> str:
    return (
        "### Basic strategy\nFind your hand on the left and the dealer's card on top. Hit any "
        "hard total below 8, and stay on any above 18. Decline insurance.\n"
        f"{edge_text(analysis)}\n-# {LEGEND}\n-# {rules}"
    )


def amount(value: float, mode: Mode) -> str:
    """A gain or loss that is in tenths of a chip in the casino, and in games in solo."""
    return f"{value / TENTHS:+,.2f} chips" if mode is Mode.CASINO else f"{value:+,.3f} wins"


def _cost(value: float, mode: Mode) -> str:
    return amount(value, mode).removeprefix("+")


def _reviewed(decision: Decision, advice: Advice, unit: int, *, brief: bool) -> str:
    step, hand = decision.step, decision.view.active_hand(decision.step.seat)
    move, best = words.MOVE_LABELS[step.move], words.MOVE_LABELS[advice.best]
    loss = advice.loss(step.move)
    cost = _cost(loss * unit, decision.position.mode)
    if brief:
        return f"{words.total(hand)}: {move}" + (f" ✗ {best}, {cost}" if loss else " ✓")
    upcard = decision.position.upcard
    situation = f"{words.cards(hand.cards)} ({words.total(hand)})"
    situation += f" against {label(upcard)}" if upcard else ""
    played = f"**{move}**{' (played for you)' * step.idle}"
    if loss:
        return f"✗ {situation}: {played}. Best was **{best}**; that cost {cost}."
    return f"✓ {situation}: {played} was best."
