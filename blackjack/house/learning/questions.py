"""A question: a hand against an up-card, as the casino would deal it, and its verdict."""

from random import Random
from typing import NamedTuple

from msgspec import Struct

from blackjack.engine.cards import DECK, Card, code
from blackjack.engine.casino import Casino
from blackjack.engine.chips import TENTHS
from blackjack.engine.round import Mode, Move
from blackjack.engine.rules import Rules
from blackjack.engine.view import View
from blackjack.house.learning.reference import Reference
from blackjack.odds.chart import Opening
from blackjack.odds.position import POINTS, Advice, Position, position_of

_BY_CODE = {code(card): card for card in DECK}
_BY_POINTS = {points: [card for card in DECK if card.points == points] for points in POINTS}
_HOLE_CARD = Card("C", "2")  # never shown, and makes no blackjack


class Question(Struct, frozen=True, omit_defaults=True):
    """A hand against an up-card, stored as JSON."""

    cards: tuple[str, ...]  # the member's, then the dealer's
    is_insurance: bool = False
    moves: tuple[Move, ...] = ()  # those that a hand had in play; if empty, all that are legal

    @property
    def opening(self) -> Opening | None:
        """The first decision of a round that this is, if it is one."""
        *own, upcard = (_BY_CODE[card].points for card in self.cards)
        return Opening(min(own), max(own), upcard, self.is_insurance) if len(own) == 2 else None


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


def question_from(view: View, seat: int, moves: tuple[Move, ...]) -> Question:
    """The decision that a seat faces in the casino, to be asked again."""
    assert view.dealer is not None
    cards = (*view.active_hand(seat).cards, view.dealer.cards[0])
    return Question(tuple(map(code, cards)), view.insuring, moves)


def pose(question: Question, rules: Rules) -> ShownQuestion:
    """Deal a question. It has no move that these rules forbid."""
    first, second, *drawn, upcard = (_BY_CODE[card] for card in question.cards)
    hidden = (_HOLE_CARD,) if rules.hole_card else ()
    dealt = Casino(iter((first, upcard, second, *hidden, *drawn)), rules, [TENTHS])
    if dealt.insuring and not question.is_insurance:
        dealt.play(0, Move.DECLINE)
    for _ in drawn:
        dealt.play(0, Move.HIT)
    view, legal = dealt.view(), dealt.legal_moves(0)
    moves = tuple(move for move in legal if move in (question.moves or legal))
    return ShownQuestion(view, position_of(view, 0, Mode.CASINO, rules, moves))


def judge(question: Question, rules: Rules, move: Move, reference: Reference) -> Verdict:
    posed, syllabus = pose(question, rules), reference.syllabus(rules)
    if (opening := question.opening) and opening in syllabus:
        advice = syllabus.advice(opening)
        if advice.values.keys() == set(posed.position.moves):
            return Verdict(posed, move, advice)
    return Verdict(posed, move, reference.advice(posed.position))


def is_an_answer(question: Question, rules: Rules, move: Move) -> bool:
    return move in pose(question, rules).position.moves
