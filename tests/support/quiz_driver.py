"""The challenge and practice, played through a `HouseDriver`."""

from functools import partial

from blackjack.engine.rules import Rules
from blackjack.house.learning import challenge, practice, questions
from blackjack.house.learning.practice import Topic
from blackjack.house.learning.reference import NotWorkedOut, Reference
from blackjack.house.stats import summary
from blackjack.odds.cells import cell_of
from blackjack.odds.syllabus import Syllabus
from blackjack.odds.worker import judge
from tests.support.house_driver import GUILD


class QuizDriver:
    def __init__(self, house, once):
        self.house, self._once, self._reference = house, once, Reference()

    def run(self, operation, *args, guild=GUILD, **kwargs):
        return self._with_coach(
            lambda: self.house.run(operation, self._reference, *args, guild=guild, **kwargs)
        )

    def _with_coach(self, work):
        while True:
            try:
                return work()
            except NotWorkedOut as lacking:
                subject = lacking.subject
            if isinstance(subject, Rules):
                self._reference.syllabuses[subject] = Syllabus(
                    subject, self._once.analysis(subject)
                )
            else:
                self._reference.other_hands[subject] = judge(subject)

    def advice(self, shown):
        view, position = shown.posed
        asked = questions.question_from(view, 0, position.moves)
        judging = partial(questions.judge, asked, position.rules, None, self._reference)
        return self._with_coach(judging).advice

    def habits(self, member):
        return self.run(summary.own_habits, member.id)

    def marks(self, member):
        return self.run(summary.own_marks, member.id)

    def stats(self, member, **options):
        return self.run(summary.member_stats, member.id, **options)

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
