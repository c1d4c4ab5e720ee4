"""`simulate`."""

import argparse
import json
import secrets
from collections import Counter

from blackjack.cli.console import CommandError, Commands, whole_number
from blackjack.cli.odds import add_rule_flags, rules_from
from blackjack.engine.cards import TWENTY_ONE
from blackjack.engine.round import MAX_SEATS, Mode
from blackjack.engine.rules import Rules
from blackjack.engine.table import FIXED_STRATEGY_STAYS_AT
from blackjack.odds.simulate import Simulation, Tally, estimates, run

MAX_ROUNDS = 10**10
MAX_JOBS = 60


def add_commands(commands: Commands) -> None:
    parser = commands.add_parser("simulate", help="play many rounds and report the averages")
    parser.add_argument("mode", choices=[mode.value for mode in Mode])
    parser.add_argument("--rounds", type=whole_number(1, MAX_ROUNDS), required=True)
    parser.add_argument(
        "--players", type=whole_number(1, MAX_SEATS), help="default: 4 at a table, otherwise 1"
    )
    parser.add_argument(
        "--stay-at",
        type=whole_number(2, TWENTY_ONE),
        help="hit below this total; default: 17, or basic strategy in the casino",
    )
    parser.add_argument("--seed", type=int, help="default: a random one, which is printed")
    parser.add_argument("--jobs", type=whole_number(1, MAX_JOBS), default=1, help="processes")
    add_rule_flags(parser)
    parser.set_defaults(run=_simulate)


def _simulate(arguments: argparse.Namespace) -> None:
    from tqdm import tqdm

    simulation = _simulation(arguments)
    tally: Tally = Counter()
    with tqdm(total=simulation.rounds, unit=" rounds", unit_scale=True, disable=None) as progress:
        for batch in run(simulation, arguments.jobs):
            tally += batch
            progress.update(batch.total())
    found = estimates(simulation, tally)
    about = {
        "mode": simulation.mode,
        "rounds": simulation.rounds,
        "players": simulation.players,
        "strategy": "basic strategy" if simulation.chart else f"stay at {simulation.stay_at}",
        "seed": simulation.seed,
    }
    if arguments.json:
        figures = {name: {"mean": e.mean, "ci95": [e.low, e.high]} for name, e in found.items()}
        print(json.dumps(about | figures))
        return
    print(", ".join(f"{name}: {value}" for name, value in about.items()))
    for name, (mean, low, high) in found.items():
        print(f"  {name.replace('_', ' '):<16}{mean:>9.3%}   95% interval {low:.3%} to {high:.3%}")


def _simulation(arguments: argparse.Namespace) -> Simulation:
    mode, rules = Mode(arguments.mode), rules_from(arguments)
    if mode is Mode.SOLO and arguments.players not in (None, 1):
        raise CommandError("solo has one player; leave out --players")
    if mode is not Mode.CASINO and rules != Rules():
        raise CommandError(f"the rules of {mode} are fixed; the rule flags are for the casino")
    chart = None
    if mode is Mode.CASINO and arguments.stay_at is None:
        from blackjack.odds.analysis import analyse

        chart = analyse(rules).chart
    return Simulation(
        mode,
        arguments.rounds,
        secrets.randbits(32) if arguments.seed is None else arguments.seed,
        arguments.players or (MAX_SEATS if mode is Mode.TABLE else 1),
        arguments.stay_at or FIXED_STRATEGY_STAYS_AT,
        rules,
        chart,
    )
