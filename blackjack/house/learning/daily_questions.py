"""Choosing a challenge's questions."""

from random import Random

from blackjack.house.learning.questions import Question, question_on
from blackjack.odds.cells import Kind
from blackjack.odds.position import NEAR_TIE
from blackjack.odds.syllabus import Syllabus

_SHARES = {Kind.HARD: 4, Kind.SOFT: 3, Kind.PAIRS: 3}

QUESTIONS = sum(_SHARES.values())
LEAST_MARGIN = 2 * NEAR_TIE  # so that every question has one right answer, and clearly


def pick_questions(syllabus: Syllabus, random: Random) -> list[Question]:
    """Pick a day's questions, easiest first: each section gives one from each band of margins."""
    chosen = []
    for kind, share in _SHARES.items():
        hands = (random.choice(syllabus.openings(c)) for c in syllabus.by_cost if c.kind is kind)
        clear = [hand for hand in hands if syllabus.margin(hand) >= LEAST_MARGIN]
        clear.sort(key=syllabus.margin)
        for band in range(share):
            first, last = (len(clear) * edge // share for edge in (band, band + 1))
            chosen.append(random.choice(clear[first:last]))
    chosen.sort(key=syllabus.margin, reverse=True)
    return [question_on(opening, random) for opening in chosen]
