"""`odds` and `edge`."""

import argparse
import json
import re

from blackjack.cli.console import CommandError, Commands, whole_number
from blackjack.engine.cards import TWENTY_ONE, Card, best_total
from blackjack.engine.casino import hand_moves
from blackjack.engine.round import Mode, Move
from blackjack.engine.rules import BLACKJACK_PAYOUTS, MAX_DECKS, Rules
from blackjack.odds.chart import label
from blackjack.odds.position import POINTS, Advice, Position, count_points, unseen_counts

_OTHER_SPELLINGS = {"T": "10", "1": "A", "11": "A", "ACE": "A"} | {
    name: name[0] for name in ("JACK", "QUEEN", "KING")
}


def add_commands(commands: Commands) -> None:
    odds = commands.add_parser("odds", help="the exact value of each move for a casino hand")
    odds.add_argument("--hand", required=True, nargs="+", help="your cards, such as 10,6 or A,7")
    odds.add_argument("--upcard", required=True, help="the dealer's card")
    odds.set_defaults(run=_odds)
    edge = commands.add_parser("edge", help="the house edge of a rule set, against best play")
    edge.set_defaults(run=_edge)
    for command in (odds, edge):
        add_rule_flags(command)


def add_rule_flags(parser: argparse.ArgumentParser) -> None:
    default = Rules()
    parser.add_argument("--json", action="store_true", help="print JSON")
    flags = parser.add_argument_group("casino rules")
    flags.add_argument("--decks", type=whole_number(1, MAX_DECKS), default=default.decks)
    flags.add_argument("--hit-soft-17", action="store_true")
    flags.add_argument("--no-surrender", action="store_true")
    flags.add_argument("--no-double-after-split", action="store_true")
    flags.add_argument(
        "--blackjack-pays", choices=BLACKJACK_PAYOUTS, default=default.blackjack_pays
    )


def rules_from(arguments: argparse.Namespace) -> Rules:
    return Rules(
        arguments.decks,
        arguments.hit_soft_17,
        arguments.blackjack_pays,
        not arguments.no_double_after_split,
        not arguments.no_surrender,
    )


def _odds(arguments: argparse.Namespace) -> None:
    from blackjack.odds.casino import advise_casino

    rules = rules_from(arguments)
    hand, upcard = _cards(" ".join(arguments.hand)), _cards(arguments.upcard)
    position = _position(hand, upcard, rules)
    if position.total == TWENTY_ONE and len(hand) == 2:
        won, per = BLACKJACK_PAYOUTS[rules.blackjack_pays]
        advice = Advice({Move.STAY: won / per}, 0.0)
    else:
        advice = advise_casino(position)
    if arguments.json:
        print(json.dumps({**advice.values, "best": advice.best}))
        return
    print(f"{', '.join(card.rank for card in hand)} against {upcard[0].rank}: {_ascii(rules)}")
    for move, value in sorted(advice.values.items(), key=lambda item: -item[1]):
        mark = "  best" if move is advice.best else ""
        print(f"  {move:<10}{value:+.6f}{mark}")
    print("Expected gain per stake, given that the dealer has no blackjack.")


def _edge(arguments: argparse.Namespace) -> None:
    from blackjack.odds.analysis import analyse

    rules = rules_from(arguments)
    percent = analyse(rules).house_edge * 100
    if arguments.json:
        print(json.dumps({"house_edge_pct": percent}))
        return
    print(_ascii(rules))
    note = " (favours the player)" if percent < 0 else ""
    print(f"House edge with best play: {percent:.4f}%{note}")


def _position(hand: list[Card], upcard: list[Card], rules: Rules) -> Position:
    total = best_total(hand)
    if len(upcard) != 1:
        raise CommandError("--upcard takes one card")
    if len(hand) < 2:
        raise CommandError("--hand takes at least two cards, such as 10,6")
    if total > TWENTY_ONE:
        raise CommandError(f"that hand has already bust, with {total}")
    unseen = unseen_counts(rules.decks, hand + upcard)
    for points, left in zip(POINTS, unseen, strict=True):
        if left < 0:
            raise CommandError(f"the shoe does not hold that many of the card {label(points)}")
    moves = (Move.STAY,) if total == TWENTY_ONE else hand_moves(rules, hand, 1)
    held = count_points(card.points for card in hand)
    return Position(Mode.CASINO, rules, held, total, upcard[0].points, unseen, moves)


def _cards(text: str) -> list[Card]:
    """Parse a list of cards.

    Suits make no difference to the odds, so any that are given are dropped.
    """
    cards = []
    for typed in re.findall(r"[^,;+\s]+", text):
        rank = re.sub(r"(?<=.)[HDCS♥♦♣♠]\ufe0f?$", "", typed.upper())
        try:
            cards.append(Card("S", _OTHER_SPELLINGS.get(rank, rank)))
        except ValueError:
            raise CommandError(f"{typed!r} is not a card: use 2 to 10, J, Q, K or A") from None
    return cards


def _ascii(rules: Rules) -> str:
    return str(rules).replace(" · ", ", ")
