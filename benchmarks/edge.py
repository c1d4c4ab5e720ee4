"""A rule set's house edge from a cold start: each figure is the median of fresh processes."""

import os
import subprocess
import sys
from dataclasses import replace
from statistics import median

from blackjack import PRESETS, Rules

RUNS = 7
_HEAVIEST = Rules(decks=8, hit_soft_17=True, resplit_aces=True)
_TIMED = """
from time import perf_counter
times = [perf_counter()]
import numpy
from blackjack import Rules, house_edge
times.append(perf_counter())
house_edge({rules!r})
times.append(perf_counter())
house_edge({again!r})
times.append(perf_counter())
print(*(after - before for before, after in zip(times, times[1:])))
"""


def seconds(rules: Rules) -> list[float]:
    """The times of the imports, the first call, and a second call on as much work."""
    again = replace(rules, blackjack_pays="6:5")
    command = [sys.executable, "-c", _TIMED.format(rules=rules, again=again)]
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    return list(map(float, subprocess.check_output(command, env=one_thread).split()))


def main() -> None:
    rule_sets = {**PRESETS, "8 decks, hits soft 17, resplit aces": _HEAVIEST}
    turns = [[seconds(rules) for rules in rule_sets.values()] for _ in range(RUNS)]
    medians = [list(map(median, zip(*runs, strict=True))) for runs in zip(*turns, strict=True)]
    for name, (imports, first, second) in zip(rule_sets, medians, strict=True):
        ratio = first / medians[0][1]
        calls = f"first {first:.2f} s ({ratio:.2f}x), next {second:.2f} s"
        print(f"{name}: imports {imports:.2f} s, {calls}")


if __name__ == "__main__":
    main()
