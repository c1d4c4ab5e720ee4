"""The coach's results that a transaction can use. It cannot wait for the coach itself."""

from dataclasses import dataclass, field

from blackjack.engine.rules import Rules
from blackjack.odds.position import Advice, Position
from blackjack.odds.syllabus import Syllabus


class NotWorkedOut(Exception):  # noqa: N818
    """The reference lacks something. The caller asks the coach for it, and tries again."""

    def __init__(self, subject: Rules | Position) -> None:
        self.subject = subject


@dataclass
class Reference:
    syllabuses: dict[Rules, Syllabus] = field(default_factory=dict)
    other_hands: dict[Position, Advice] = field(default_factory=dict)  # than a syllabus has

    def syllabus(self, rules: Rules) -> Syllabus:
        if rules not in self.syllabuses:
            raise NotWorkedOut(rules)
        return self.syllabuses[rules]

    def advice(self, position: Position) -> Advice:
        if position not in self.other_hands:
            raise NotWorkedOut(position)
        return self.other_hands[position]
