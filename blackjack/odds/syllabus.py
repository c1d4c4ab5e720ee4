"""What there is to learn under one rule set: each cell's hands, and how much each cell matters."""

from collections import defaultdict
from functools import cached_property

from blackjack.engine.cards import ACE, flexible_total
from blackjack.engine.round import DEALER_STAYS_AT, Mode, Move
from blackjack.engine.rules import Rules
from blackjack.odds.cells import Cell, Kind, cell_of
from blackjack.odds.chart import Analysis, Opening
from blackjack.odds.position import Advice, Position, count_points

TEMPTING = 0.1  # of the stake: a surrender that costs less is worth asking about

# Two ways in which the untaught play, as the total that they stay on.
_COPYING_THE_DEALER, _NEVER_BUSTING = DEALER_STAYS_AT, 12


class Syllabus:
    def __init__(self, rules: Rules, analysis: Analysis) -> None:
        self.rules = rules
        self.chart = analysis.chart
        self._odds = analysis.openings
        self._advice: dict[Opening, Advice] = {}
        self._openings: dict[Cell, list[Opening]] = defaultdict(list)
        for opening, (_, advice) in analysis.openings.items():
            low, high, upcard, _ = opening
            total, moves = flexible_total(low + high, low == ACE), tuple(advice.values)
            position = Position(
                Mode.CASINO, rules, count_points((low, high)), total, upcard, (), moves
            )
            self._advice[opening] = advice._replace(by_the_chart=self.chart.move_at(position))
            cell = cell_of(position)
            if cell.kind is not Kind.HARD or cell.row == total:
                self._openings[cell].append(opening)

    def __contains__(self, opening: Opening) -> bool:
        return opening in self._advice

    def advice(self, opening: Opening) -> Advice:
        return self._advice[opening]

    def openings(self, cell: Cell) -> list[Opening]:
        """The cell's hands, but for the rare ones whose exact best move is not the chart's."""
        every = self._openings[cell]
        return [o for o in every if self.advice(o).best is self.advice(o).by_the_chart] or every

    def margin(self, opening: Opening) -> float:
        """By how much the best move wins. The less, the harder it is to see."""
        advice = self.advice(opening)
        return advice.loss(advice.runner_up)

    @cached_property
    def by_cost(self) -> list[Cell]:
        """Every cell, with those first that cost an untaught player the most a round."""

        def weight(cell: Cell) -> tuple[float, float]:
            openings = self._openings[cell]
            cost = sum(self._odds[o].chance * self._untaught_loss(o) for o in openings)
            return cost, sum(self._odds[o].chance for o in openings)

        return sorted(self._openings, key=weight, reverse=True)

    @cached_property
    def surrenders(self) -> frozenset[Cell]:
        """The cells in which surrender is best, or looks as if it might be."""
        return frozenset(
            cell
            for cell, (opening, *_) in self._openings.items()
            if Move.SURRENDER in self.advice(opening).values
            and self.advice(opening).loss(Move.SURRENDER) < TEMPTING
        )

    def _untaught_loss(self, opening: Opening) -> float:
        """The mean loss of two untaught players: a bold one, who insures, and a timid one."""
        advice = self.advice(opening)
        if opening.is_insurance:
            return advice.loss(Move.INSURE) / 2
        total = flexible_total(opening.low + opening.high, opening.low == ACE)
        habits = (_COPYING_THE_DEALER, _NEVER_BUSTING)
        return sum(advice.loss(Move.HIT if total < stop else Move.STAY) for stop in habits) / 2
