"""`odds` and `edge`."""

import argparse
import json
import re
from dataclasses import replace

from blackjack.cli.console import CommandError, Commands, whole_number
from blackjack.engine.rules import (
    BLACKJACK_PAYOUTS,
    DOUBLING_TOTALS,
    HAND_LIMITS,
    MAX_DECKS,
    PRESETS,
    Rules,
)
from blackjack.odds.library import advise, as_card, house_edge

_JSON_ORDER = ("stay", "hit", "double", "split", "surrender")


def add_commands(commands: Commands) -> None:
    odds = commands.add_parser("odds", help="the exact value of each move for a casino hand")
    odds.add_argument("--hand", required=True, nargs="+", help="your cards, such as 10,6 or A,7")
    odds.add_argument("--upcard", required=True, help="the dealer's card")
    odds.add_argument(
        "--seen", nargs="+", action="extend", default=[], help="other cards that have left the shoe"
    )
    odds.set_defaults(run=_odds)
    edge = commands.add_parser("edge", help="the house edge of a rule set, against best play")
    edge.set_defaults(run=_edge)
    for command in (odds, edge):
        add_rule_flags(command)


def add_rule_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")
    flags = parser.add_argument_group("casino rules")
    flags.add_argument(
        "--rules", type=str.lower, choices=PRESETS, help="a preset, which the other flags change"
    )
    flags.add_argument("--decks", type=whole_number(1, MAX_DECKS))
    flags.add_argument("--blackjack-pays", choices=BLACKJACK_PAYOUTS)
    flags.add_argument("--double-on", choices=DOUBLING_TOTALS)
    flags.add_argument("--max-hands", type=int, choices=HAND_LIMITS)
    for rule in ("hit-soft-17", "resplit-aces", "surrender", "double-after-split", "hole-card"):
        flags.add_argument(f"--{rule}", action=argparse.BooleanOptionalAction)


def rules_from(arguments: argparse.Namespace) -> Rules:
    preset = PRESETS.get(arguments.rules, Rules())
    given = {name: getattr(arguments, name) for name in preset.to_json()}
    rules = replace(preset, **{name: value for name, value in given.items() if value is not None})
    if arguments.surrender and not rules.surrender:
        raise CommandError("without a hole card there is no surrender: add --hole-card")
    return rules


def _odds(arguments: argparse.Namespace) -> None:
    rules = rules_from(arguments)
    hand, upcards, seen = map(_listed, (arguments.hand, [arguments.upcard], arguments.seen))
    if len(upcards) != 1:
        raise CommandError("--upcard takes one card")
    try:
        advice = advise(hand, upcards[0], rules=rules, seen=seen)
    except ValueError as error:
        raise CommandError(str(error)) from None
    if arguments.json:
        values = {move: advice.values[move] for move in _JSON_ORDER if move in advice.values}
        print(json.dumps(values | {"best": advice.best}))
        return
    *own, upcard = (as_card(each).rank for each in hand + upcards)
    print(f"{', '.join(own)} against {upcard}: {_ascii(rules)}")
    for move, value in advice.values.items():
        print(f"  {move:<10}{value:+.6f}{'  best' if move == advice.best else ''}")
    given = ", given that the dealer has no blackjack" if rules.hole_card else ""
    print(f"Average gain for each chip bet{given}.")
    if not advice.is_exact:
        print("Few cards are left, so these are estimates.")


def _edge(arguments: argparse.Namespace) -> None:
    rules = rules_from(arguments)
    percent = house_edge(rules) * 100
    if arguments.json:
        print(json.dumps({"house_edge_pct": percent}))
        return
    print(_ascii(rules))
    note = " (favours the player)" if percent < 0 else ""
    print(f"House edge with best play: {percent:.4f}%{note}")


def _listed(words: list[str]) -> list[str]:
    return re.findall(r"[^,;+\s]+", " ".join(words))


def _ascii(rules: Rules) -> str:
    return str(rules).replace(" · ", ", ")
