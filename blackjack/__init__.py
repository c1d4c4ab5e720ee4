"""Blackjack as a library. These names are the public API; `cogs` is the extension."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 - before the imports that would fail
    _why = f"blackjack needs Python 3.11 or newer, and not {sys.version.split()[0]}"
    raise SystemExit(_why) if sys.argv[:1] == ["-m"] else ImportError(_why)

from blackjack.engine.cards import Card, ranks, suits
from blackjack.engine.casino_round import CasinoRound
from blackjack.engine.deck import Deck, make_deck
from blackjack.engine.rules import PRESETS, Rules
from blackjack.engine.table import Blackjack, Player
from blackjack.engine.terminal import main
from blackjack.errors import DatabaseUnavailableError, NotEnoughChipsError
from blackjack.odds.library import advise, house_edge, strategy_chart
from blackjack.results import PlayerResult, RoundResult

__all__ = [
    "PRESETS",
    "Blackjack",
    "Card",
    "CasinoRound",
    "DatabaseUnavailableError",
    "Deck",
    "NotEnoughChipsError",
    "Player",
    "PlayerResult",
    "RoundResult",
    "Rules",
    "advise",
    "house_edge",
    "main",
    "make_deck",
    "ranks",
    "strategy_chart",
    "suits",
]
