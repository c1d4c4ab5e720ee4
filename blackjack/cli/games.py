"""`solo` and `table`."""

import argparse
import random

from blackjack.cli.console import CommandError, Commands
from blackjack.engine import terminal
from blackjack.engine.table import Blackjack, Player


def add_commands(commands: Commands) -> None:
    solo = commands.add_parser("solo", help="play one game against the dealer")
    solo.set_defaults(run=_solo)
    table = commands.add_parser("table", help="print a simulated table")
    table.add_argument("names", nargs="+", metavar="NAME", help="one to four players")
    table.set_defaults(run=_table)
    for game in (solo, table):
        game.add_argument("--seed", type=int, help="the same seed deals the same cards")


def _solo(arguments: argparse.Namespace) -> None:
    random.seed(arguments.seed)
    terminal.main()


def _table(arguments: argparse.Namespace) -> None:
    random.seed(arguments.seed)
    try:
        game = Blackjack([Player(name) for name in arguments.names])
    except ValueError as error:
        raise CommandError(str(error)) from None
    print(game)
    game.play_game()
