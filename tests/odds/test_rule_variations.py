"""The rarer rules: the odds against published edges, and the engine against the odds."""

from random import Random
from statistics import fmean, stdev

import pytest

from blackjack import PRESETS, Card, Rules, advise
from blackjack.engine.cards import DECK
from blackjack.engine.casino import Casino
from blackjack.engine.round import Move
from cogs.commands.presets import PRESET_CHOICES
from tests.support.process import ROOT
from tests.support.reference import REFERENCE, load

# From Eric Farmer's analyser, and without a hole card from Hugues Hoppe's notebook.
QUOTED = [
    {"decks": 8, "double_on": "9-11", "resplit_aces": True, "house_edge_pct": 0.3779613},
    {"double_on": "9-11", "max_hands": 2, "hole_card": False, "house_edge_pct": 0.6611},
]


@pytest.mark.parametrize(
    "case", load("rule_variations")["rule_sets"] if REFERENCE.exists() else QUOTED
)
def test_the_published_edges(once, case):
    rules = Rules(**{name: value for name, value in case.items() if name != "house_edge_pct"})
    within = 0.00001 if rules.hole_card else 0.003
    assert once.analysis(rules).house_edge * 100 == pytest.approx(
        case["house_edge_pct"], abs=within
    )


def test_each_preset_is_offered_and_documented_with_its_true_edge(once):
    manual = (ROOT / "docs/rules.md").read_text(encoding="utf-8").splitlines()
    for choice, (name, rules) in zip(PRESET_CHOICES, PRESETS.items(), strict=True):
        edge = f"{once.analysis(rules).house_edge:.2%}"
        assert (choice.value, edge in choice.name) == (name, True)
        assert edge in next(line for line in manual if line.startswith(f"| `{name}`"))


def test_a_european_table_hits_where_others_double_or_split():
    for hand, upcard, elsewhere in ((["6", "5"], "10", "double"), (["8", "8"], "A", "split")):
        assert advise(hand, upcard).best == elsewhere
        assert advise(hand, upcard, rules=PRESETS["european"]).best == "hit"


@pytest.mark.parametrize(
    ("rule", "hand", "upcard", "move"),
    [
        ({"hole_card": False}, "5 5", "10", "double"),
        ({"hole_card": False}, "8 8", "A", "split"),
        ({"resplit_aces": True}, "A A", "6", "split"),
        ({"max_hands": 2}, "8 8", "6", "split"),
        ({"double_on": "9-11"}, "A 6", "6", None),
        ({"double_on": "10-11"}, "4 4", "6", "split"),
    ],
    ids=str,
)
def test_the_engine_pays_what_the_odds_say(once, rule, hand, upcard, move):
    """One hand, played many times by the chart, on which the rule makes a difference."""
    rules, random, (one, two) = Rules(**rule), Random(1), hand.split()
    chart, first = once.analysis(rules).chart, [Card("S", each) for each in (one, upcard, two)]
    shoe = list(DECK * rules.decks)
    for card in first:
        shoe.remove(card)

    def cards():
        yield from first
        for place in range(len(shoe)):
            pick = random.randrange(place, len(shoe))
            shoe[place], shoe[pick] = shoe[pick], shoe[place]
            yield shoe[place]

    gains = []
    for _ in range(60_000):
        game = Casino(cards(), rules, [10])
        while game.waiting:
            is_again = move in game.legal_moves(0)
            game.play(0, Move(move) if is_again else chart.choose(game, 0))
        gains.append(sum(each.returned - each.staked for each in game.results()) / 10)
    advice = (advise([one, two], upcard, rules=each) for each in (rules, Rules()))
    value, usual = (each.values[move or each.best] for each in advice)
    error = stdev(gains) / len(gains) ** 0.5
    assert fmean(gains) == pytest.approx(value, abs=3 * error)
    assert abs(usual - value) > 3 * error  # or an engine that ignored the rule would pass
