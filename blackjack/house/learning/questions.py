"""A question: two cards against an up-card, as the casino would deal them, and its verdict."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from msgspec import Struct

from blackjack.engine.cards import DECK, Card, code
from blackjack.engine.casino import Casino
from blackjack.engine.chips import TENTHS
from blackjack.engine.round import Mode, Move
from blackjack.engine.rules import Rules
from blackjack.engine.view import View
from blackjack.odds.chart import Opening
from blackjack.odds.position import POINTS, Advice, Position, position_of
from blackjack.odds.syllabus import Syllabus

Syllabuses = Mapping[Rules, Syllabus]

_BY_CODE = {code(card): card for card in DECK}
_BY_POINTS = {points: [card for card in DECK if card.points == points] for points in POINTS}
_HOLE_CARD = Card("C", "2")  # never shown, and makes no blackjack


class SyllabusNeeded(Exception):  # noqa: N818
    """The syllabus of these rules is missing.

    The caller makes it, which is slow, and tries again.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules


class Question(Struct, frozen=True, omit_defaults=True):
    """A hand against an up-card, stored as JSON."""

    cards: tuple[str, str, str]  # the member's two, then the dealer's
    is_insurance: bool = False

    @property
    def opening(self) -> Opening:
        *own, upcard = (_BY_CODE[card].points for card in self.cards)
        return Opening(min(own), max(own), upcard, self.is_insurance)


class ShownQuestion(NamedTuple):
    """A question as a member sees it."""

    view: View
    position: Position


class Verdict(NamedTuple):
    posed: ShownQuestion
    move: Move
    advice: Advice

    @property
    def cost(self) -> float:
        """What an answer gives away, in stakes. A right one costs nothing."""
        return self.advice.mistake(self.move)


def syllabus_for(syllabuses: Syllabuses, rules: Rules) -> Syllabus:
    if rules not in syllabuses:
        raise SyllabusNeeded(rules)
    return syllabuses[rules]


def question_on(opening: Opening, random: Random) -> Question:
    """Deal a question on a cell. Its cards all differ, so that even one deck could deal them."""
    cards: list[Card] = []
    for points in (opening.low, opening.high, opening.upcard):
        left = [card for card in _BY_POINTS[points] if card not in cards]
        if len(cards) == 1 and opening.low == opening.high:
            left = [card for card in left if card.rank == cards[0].rank]
        cards.append(random.choice(left))
    first, second = random.sample(cards[:2], 2)
    return Question((code(first), code(second), code(cards[2])), opening.is_insurance)


def pose(question: Question, rules: Rules) -> ShownQuestion:
    first, second, upcard = (_BY_CODE[card] for card in question.cards)
    dealt = Casino(iter((first, upcard, second, _HOLE_CARD)), rules, [TENTHS])
    if dealt.insuring and not question.is_insurance:
        dealt.play(0, Move.DECLINE)
    view = dealt.view()
    return ShownQuestion(view, position_of(view, 0, Mode.CASINO, rules, dealt.legal_moves(0)))


def judge(question: Question, move: Move, syllabus: Syllabus) -> Verdict:
    return Verdict(pose(question, syllabus.rules), move, syllabus.advice(question.opening))


def is_an_answer(question: Question, move: Move, syllabus: Syllabus) -> bool:
    return move in syllabus.advice(question.opening).values
