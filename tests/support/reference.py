"""Published figures that the tests and benchmarks are held against."""

import json
from pathlib import Path

from blackjack.engine.round import Move
from blackjack.odds.cells import UPCARDS
from blackjack.odds.chart import Chart

# Optional: full tables of figures, and Discord's API schema, beside the checkout.
REFERENCE = Path(__file__).parents[3] / "shared" / "reference"

# Hugues Hoppe's total-dependent chart for the default rules (github.com/hhoppe/blackjack), and
# its exact house edge by Eric Farmer's analyser (github.com/possibly-wrong/blackjack).
CHART_HOUSE_EDGE = 0.0033321556
_HARD = {
    (5, 6, 7, 8): "H H H H H H H H H H",
    (9,): "H Dh Dh Dh Dh H H H H H",
    (10,): "Dh Dh Dh Dh Dh Dh Dh Dh H H",
    (11,): "Dh Dh Dh Dh Dh Dh Dh Dh Dh H",
    (12,): "H H S S S H H H H H",
    (13, 14): "S S S S S H H H H H",
    (15,): "S S S S S H H H Rh H",
    (16,): "S S S S S H H Rh Rh Rh",
    (17, 18, 19, 20): "S S S S S S S S S S",
}
_SOFT = {
    (13, 14): "H H H Dh Dh H H H H H",
    (15, 16): "H H Dh Dh Dh H H H H H",
    (17,): "H Dh Dh Dh Dh H H H H H",
    (18,): "S Ds Ds Ds Ds S S H H H",
    (19, 20): "S S S S S S S S S S",
}
_PAIRS = {
    (2, 3): "Ph Ph Ph Ph Ph Ph H H H H",
    (4,): "H H H Ph Ph H H H H H",
    (5,): "Dh Dh Dh Dh Dh Dh Dh Dh H H",
    (6,): "Ph Ph Ps Ps Ps H H H H H",
    (7,): "Ps Ps Ps Ps Ps Ph H H H H",
    (8,): "Ps Ps Ps Ps Ps Ph Ph Ph Ph Ph",
    (9,): "Ps Ps Ps Ps Ps S Ps Ps S S",
    (10,): "S S S S S S S S S S",
    (1,): "Ph Ph Ph Ph Ph Ph Ph Ph Ph Ph",
}
_MOVES = {"H": Move.HIT, "S": Move.STAY, "D": Move.DOUBLE, "P": Move.SPLIT, "R": Move.SURRENDER}


def section(rows):
    return {
        (key, upcard): tuple(_MOVES[letter] for letter in cell.upper())
        for keys, row in rows.items()
        for key in keys
        for upcard, cell in zip(UPCARDS, row.split(), strict=True)
    }


PUBLISHED_CHART = Chart(section(_HARD), section(_SOFT), section(_PAIRS))


def load(name):
    return json.loads((REFERENCE / f"{name}.json").read_text(encoding="utf-8"))


def points(rank):
    return 1 if rank == "A" else int(rank)
