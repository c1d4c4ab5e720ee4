"""Every verdict and reason, held against a plain recursion that shares no code with the coach."""

import re
from functools import cache
from random import Random

import pytest

from blackjack.engine.record import Record
from blackjack.engine.round import Mode, Move
from blackjack.engine.rules import PRESETS, Rules
from blackjack.house.learning import questions
from blackjack.house.learning.reference import Reference
from blackjack.house.tables.hint import HintRequest
from blackjack.odds.casino import advise_casino
from blackjack.odds.cells import CELLS, cell_of
from blackjack.odds.position import position_of
from blackjack.odds.reasons import Reason, reason_for, rival_of
from blackjack.odds.syllabus import Syllabus
from blackjack.odds.worker import judge
from cogs.views.coach.figures import exact_text
from cogs.views.coach.hints import hint_message
from cogs.views.coach.questions import verdict_text
from cogs.views.ids import parse_id
from cogs.views.language import ENGLISH
from cogs.views.words import MOVE_LABELS

BRIEF = 220  # characters
RULE_SETS = [
    *PRESETS.values(),
    Rules(decks=1, hit_soft_17=True, double_after_split=False, blackjack_pays="6:5"),
]


@cache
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


def figures_and_claims(position, advice, rival):
    """For each reason, the figures that it should quote and whether what it says is so."""
    values, best, total = advice.values, advice.values[advice.best], position.total
    if Move.DECLINE in values:
        ten = position.unseen[9] / sum(position.unseen)
        return {
            Reason.INSURANCE_DOES_NOT_PAY: ([ten], ten < 1 / 3),
            Reason.ALMOST_EQUAL: ([], best - values[rival] < 0.01),
        }
    *finals, bust = dealers_totals(position.upcard, position.unseen, position.rules.hit_soft_17)
    needed = {1: 10, 10: 1}.get(position.upcard)
    to_come = (
        position.unseen[needed - 1] / sum(position.unseen)
        if needed and not position.rules.hole_card
        else 0
    )
    *finals, bust = (each * (1 - to_come) for each in (*finals, bust))
    stay = bust + sum(
        chance * ((total > final) + (total == final) / 2) for final, chance in enumerate(finals, 17)
    )
    is_safe = sum(points * count for points, count in enumerate(position.hand, 1)) <= 11
    double, hit = values.get(Move.DOUBLE), values[Move.HIT]
    return {
        Reason.ALMOST_EQUAL: ([], best - values[rival] < 0.01),
        Reason.A_BLACKJACK_TAKES_BOTH_BETS: ([], values[rival] + to_come > best),
        Reason.PLAYING_ON_LOSES_OVER_HALF: ([-values[rival]], values[rival] < -0.505),
        Reason.PLAYING_ON_BEATS_LOSING_HALF: ([-best], -0.495 < best <= 0),
        Reason.THE_HAND_IS_AHEAD: ([], best > 0),
        Reason.TWO_HANDS_DO_BETTER: ([], values.get(Move.SPLIT) == best),
        Reason.ONE_HAND_DOES_BETTER: ([], rival is Move.SPLIT),
        Reason.ONE_CARD_LEAVES_YOU_AHEAD: ([], double == best > 0),
        Reason.ONE_CARD_LEAVES_YOU_BEHIND: ([], rival is Move.DOUBLE and double < 0),
        Reason.YOU_MAY_WANT_MORE_CARDS: ([], rival is Move.DOUBLE and hit > double >= 0),
        Reason.A_CARD_MAY_BUST_YOU: ([advice.bust_chance], not is_safe),
        Reason.THE_TOTAL_IS_GOOD: ([], stay > 0.44 and hit < values[Move.STAY]),
        Reason.A_CARD_IS_SAFE: ([], is_safe and 2 * stay - 1 < hit),
        Reason.STAYING_NEEDS_A_DEALER_BUST: ([bust], stay == pytest.approx(bust)),
        Reason.STAYING_MOSTLY_LOSES: ([], stay < 0.5),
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
        for move in position.moves:
            judged = questions.judge(question, rules, move, Reference({rules: syllabus}))
            whole = verdict_text(judged, ENGLISH)
            verdict, reason, values = whole.replace("\xa0", " ").split("\n")
            is_wrong = exact.loss(move) >= 0.01 and move is not advice.by_the_chart
            assert len(whole) <= BRIEF
            assert verdict[0] == "✗✓"[not is_wrong], (cell, move)
            assert f"**{MOVE_LABELS[exact.best if is_wrong else move]}**" in verdict
            rival = rival_of(advice) if move is exact.best else move
            assert MOVE_LABELS[rival] in reason, (cell, move, reason)
            expected = figures_and_claims(position, exact, rival)
            figures, is_true = expected[reason_for(position, advice, rival)]
            assert is_true, (cell, move, reason)
            quoted = [int(each) / 100 for each in re.findall(r"(\d+)%", reason)]
            assert quoted == pytest.approx(figures, abs=0.0051), (cell, move, reason)
            assert re.findall(r"(?:: |· )([A-Za-z ]+) \+?(-?\d+)", values) == [
                (MOVE_LABELS[each], str(round(100 * exact.values[each])))
                for each in (exact.best, rival)
            ]


@pytest.mark.parametrize("rules", [Rules(), PRESETS["european"], None], ids=str)
def test_every_hint_in_random_play_is_brief_and_true(rules):
    random, mode = Random(1), Mode.CASINO if rules else Mode.SOLO
    for _ in range(150):
        stakes = (
            tuple(10 * random.choice((1, 100, 999_999, 10**12)) for _ in range(2))
            if rules
            else (0,)
        )
        game = Record(mode, random.randbytes(32), stakes, rules).deal()
        while game.waiting:
            seat, view = game.waiting[0], game.view()
            position = position_of(view, seat, mode, rules, game.legal_moves(seat))
            advice = judge(position)
            asked = HintRequest(position, view, seat, [], stakes[seat], True, 0, False)
            hint, buttons = hint_message(asked, advice, ENGLISH)
            assert len(hint) <= BRIEF, hint
            assert f"**{MOVE_LABELS[advice.best]}**" in hint
            (button,) = buttons.children
            assert len(button.custom_id) <= 100
            exact = exact_text(parse_id(button.custom_id)[1], ENGLISH)
            if rules:
                shown = [float(each) for each in re.findall(r"\*\*([-+\d.]+)\*\*", exact)]
                wanted = sorted((100 * each for each in advice.values.values()), reverse=True)
                assert shown == pytest.approx(wanted, abs=0.0051)
                rival = rival_of(advice)
                claims = figures_and_claims(position, advice, rival)
                assert claims[reason_for(position, advice, rival)][1], hint
            game.play(seat, random.choice(position.moves))
