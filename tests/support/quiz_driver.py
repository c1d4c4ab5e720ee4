"""The challenge and practice, played through a `HouseDriver`."""

from blackjack.engine.round import Move
from blackjack.house.learning import challenge, practice, questions
from blackjack.house.learning.practice import Topic
from blackjack.odds.cells import cell_of
from blackjack.odds.syllabus import Syllabus
from tests.support.house_driver import GUILD


class QuizDriver:
    def __init__(self, house, once):
        self.house, self._once, self._syllabuses = house, once, {}

    def run(self, operation, *args, guild=GUILD, **kwargs):
        while True:
            try:
                return self.house.run(operation, self._syllabuses, *args, guild=guild, **kwargs)
            except questions.SyllabusNeeded as needed:
                rules = needed.rules
                self._syllabuses[rules] = Syllabus(rules, self._once.analysis(rules))

    def advice(self, shown):
        position = shown.posed.position
        low, high = sorted(card.points for card in shown.posed.view.active_hand(0).cards)
        opening = (low, high, position.upcard, Move.DECLINE in position.moves)
        return self._syllabuses[position.rules].advice(opening)

    def best(self, shown):
        return self.advice(shown).best

    def worst(self, shown):
        values = self.advice(shown).values
        return min(values, key=values.get)

    def challenge(self, member, guild=GUILD):
        return self.run(challenge.begin, member, guild=guild)

    def answer(self, member, shown, move, after=1, guild=GUILD):
        self.house.now += after
        if isinstance(shown, practice.Practice):
            return self.run(practice.answer, member, shown.number, move, guild=guild)
        return self.run(challenge.answer, member, shown.day, shown.answered, move, guild=guild)

    def sit(self, member, wrong=(), guild=GUILD):
        """Finish a challenge, with the worst move on the questions whose indices are `wrong`."""
        shown = self.challenge(member, guild)
        while shown.posed:
            move = self.worst(shown) if shown.answered in wrong else self.best(shown)
            shown = self.answer(member, shown, move, guild=guild)
        return shown

    def practice(self, member, topic=Topic.NEEDED, **options):
        return self.run(practice.begin, member, topic, **options)


def cell(shown):
    return cell_of(shown.posed.position)
