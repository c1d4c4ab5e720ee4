"""A member's course through the casino, round by round, and how unusual their luck is.

Luck is what is left of a result after the house edge and the member's own mistakes. Rounds are
independent, so their variances add up, each in proportion to the square of what was staked.
"""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from msgspec import Struct

from blackjack.values.totals import Totals

MAX_POINTS = 100  # then every other one is dropped, so a course costs the same at any length
VARIANCE = 0.92  # of a round's result, per squared stake; measured in `tests/house/test_luck.py`
FEWEST_ROUNDS = 25  # of equal weight, before luck is near enough to a bell curve
RAREST = 1_000  # beyond one in this many, the curve is not to be trusted
MOST_PLAYERS = 0.9  # the share of them within the band

_BAND = NormalDist().inv_cdf((1 + MOST_PLAYERS) / 2)


class Point(NamedTuple):
    """The sums over the first so many rounds, in tenths."""

    rounds: int = 0
    result: float = 0.0
    expected: float = 0.0  # with best play
    variance: float = 0.0

    @property
    def band(self) -> tuple[float, float]:
        """Where most players would be, with these stakes and best play."""
        reach = _BAND * sqrt(self.variance)
        return self.expected - reach, self.expected + reach


class Course(Struct):
    """Stored as JSON."""

    points: list[Point] = []  # one every `stride` rounds
    stride: int = 1
    last: Point = Point()
    mistakes: float = 0.0
    squared_variances: float = 0.0

    def add(self, totals: Totals, staked: int) -> None:
        rounds, result, expected, so_far = self.last
        variance = VARIANCE * staked**2
        self.last = Point(
            rounds + 1, result + totals.result, expected + totals.expected, so_far + variance
        )
        self.mistakes += totals.mistakes
        self.squared_variances += variance**2
        if self.last.rounds % self.stride == 0:
            self.points.append(self.last)
        if len(self.points) >= MAX_POINTS:
            self.points, self.stride = self.points[1::2], 2 * self.stride

    @property
    def line(self) -> list[Point]:
        """The points to draw, from the start to the latest round."""
        return list(dict.fromkeys((Point(), *self.points, self.last)))

    @property
    def luck(self) -> float:
        return self.last.result - self.last.expected + self.mistakes

    @property
    def share_as_far_out(self) -> float | None:
        """The share of players with luck as good as this, or as bad. None on too few rounds.

        A few bets that dwarf the rest count as a few rounds.
        """
        variance = self.last.variance
        if not variance or variance**2 / self.squared_variances < FEWEST_ROUNDS:
            return None
        return NormalDist().cdf(-abs(self.luck) / sqrt(variance))
