"""Every verdict and reason, held against a plain recursion that shares no code with the coach."""

import re
from functools import cache
from random import Random

import pytest

from blackjack.engine.round import Move
from blackjack.engine.rules import Rules
from blackjack.house.learning import questions
from blackjack.odds.casino import advise_casino
from blackjack.odds.cells import CELLS, cell_of
from blackjack.odds.reasons import Reason, reason_for
from blackjack.odds.syllabus import Syllabus
from cogs.views.coach.questions import verdict_text
from cogs.views.language import ENGLISH
from cogs.views.words import MOVE_LABELS

RULE_SETS = [
    Rules(),
    Rules(surrender=False),
    Rules(decks=1, hit_soft_17=True, double_after_split=False, blackjack_pays="6:5"),
]


def dealers_totals(upcard, shoe, hits_soft_17):
    """The chances of 17 to 21 and of a bust, given no blackjack."""

    @cache
    def play(hard, has_ace, shoe, is_first):
        total = hard + 10 if has_ace and hard <= 11 else hard
        if total > 17 or (total == 17 and not (hits_soft_17 and total != hard)):
            return [float(min(total, 22) == final) for final in range(17, 23)]
        barred = {1: 10, 10: 1}.get(upcard) if is_first else None
        size, chances = sum(shoe) - (shoe[barred - 1] if barred else 0), [0.0] * 6
        for points, count in enumerate(shoe, 1):
            if count and points != barred:
                left = (*shoe[: points - 1], count - 1, *shoe[points:])
                after = play(hard + points, has_ace or points == 1, left, False)
                chances = [a + b * count / size for a, b in zip(chances, after, strict=True)]
        return chances

    return play(upcard, upcard == 1, shoe, True)


def figures_and_claims(position, advice):
    """For each reason, the figures that it should quote and whether what it says is so."""
    values, best, total = advice.values, advice.values[advice.best], position.total
    if Move.DECLINE in values:
        ten = position.unseen[9] / sum(position.unseen)
        return {Reason.INSURANCE_DOES_NOT_PAY: ([ten], ten < 1 / 3)}
    *finals, bust = dealers_totals(position.upcard, position.unseen, position.rules.hit_soft_17)
    stay = bust + sum(
        chance * ((total > final) + (total == final) / 2) for final, chance in enumerate(finals, 17)
    )
    is_safe = sum(points * count for points, count in enumerate(position.hand, 1)) <= 11
    others = {move: max(v for m, v in values.items() if m is not move) for move in Move}
    played_on = others[Move.SURRENDER]
    split, double, hit = values.get(Move.SPLIT, -9), values[Move.DOUBLE], values[Move.HIT]
    return {
        Reason.PLAYING_ON_LOSES_OVER_HALF: ([-played_on], played_on < -0.5),
        Reason.PLAYING_ON_BEATS_LOSING_HALF: ([-played_on], -0.5 < played_on <= 0),
        Reason.THE_HAND_IS_AHEAD: ([], played_on > 0),
        Reason.TWO_HANDS_DO_BETTER: ([bust], split > others[Move.SPLIT]),
        Reason.ONE_HAND_DOES_BETTER: ([bust], -9 < split < best),
        Reason.ONE_CARD_LEAVES_YOU_AHEAD: ([bust], double > 0),
        Reason.ONE_CARD_LEAVES_YOU_BEHIND: ([bust], double < 0),
        Reason.YOU_MAY_WANT_MORE_CARDS: ([bust], hit > double >= 0),
        Reason.A_CARD_MAY_BUST_YOU: ([advice.bust_chance, bust], not is_safe),
        Reason.THE_TOTAL_IS_GOOD: ([stay], stay > 0.44 and hit < values[Move.STAY]),
        Reason.A_CARD_IS_SAFE: ([stay], is_safe and stay < 0.5),
        Reason.STAYING_NEEDS_A_DEALER_BUST: ([bust], stay == pytest.approx(bust)),
        Reason.STAYING_MOSTLY_LOSES: ([stay], stay < 0.5),
    }


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_every_answer_in_every_cell(once, rules):
    syllabus, random = Syllabus(rules, once.analysis(rules)), Random(1)
    assert set(syllabus.by_cost) == set(CELLS.values())
    for cell in CELLS.values():
        question = questions.question_on(random.choice(syllabus.openings(cell)), random)
        position = questions.pose(question, rules).position
        exact, advice = advise_casino(position), syllabus.advice(question.opening)
        assert cell_of(position) == cell
        assert advice.values == pytest.approx(exact.values, abs=1e-9)
        assert advice.bust_chance == pytest.approx(exact.bust_chance, abs=1e-9)
        expected = figures_and_claims(position, exact)
        for move in position.moves:
            verdict, reason = verdict_text(
                questions.judge(question, move, syllabus), ENGLISH
            ).split("\n")
            is_wrong = exact.loss(move) >= 0.01
            assert verdict[0] == "✗✓"[not is_wrong], (cell, move)
            assert MOVE_LABELS[exact.best] in verdict
            assert not is_wrong or f"by {exact.loss(move) * 100:.1f} chips" in verdict
            figures, is_true = expected[
                reason_for(position, advice, exact.runner_up if move is exact.best else move)
            ]
            assert is_true, (cell, move, reason)
            if "start from" in reason:
                unsplit = max(v for m, v in exact.values.items() if m is not Move.SPLIT)
                for value in (exact.values[Move.SPLIT], unsplit):
                    assert f"{100 * value:+.1f}" in reason
            quoted = [float(each) / 100 for each in re.findall(r"([\d.]+)%", reason)]
            assert quoted == pytest.approx(figures, abs=0.00051), (cell, move, reason)
