"""Blackjack as a library. These names are the public API; every submodule is private."""

from blackjack.engine.cards import Card, ranks, suits
from blackjack.engine.deck import Deck, make_deck
from blackjack.engine.table import Blackjack, Player
from blackjack.engine.terminal import main

__all__ = ["Blackjack", "Card", "Deck", "Player", "main", "make_deck", "ranks", "suits"]
