"""Cards written as short text, and stacked decks."""

from itertools import chain, repeat

from blackjack import Card, Deck

_SUITS = "SHDC"


def cards(text):
    """`"A 10H K"`: a rank alone takes the next suit in turn."""
    return [
        Card(word[-1], word[:-1]) if word[-1] in _SUITS else Card(_SUITS[index % 4], word)
        for index, word in enumerate(text.split())
    ]


def stacked(text):
    return iter(cards(text))


def deck(text):
    ordered = Deck()
    ordered.cards = cards(text)
    return ordered


class Stacker:
    """Stands in for the shuffle: each new seed gets the next stack, and keeps it on replay."""

    def __init__(self, shuffled):
        self._shuffled = shuffled
        self._waiting = []
        self._by_seed = {}

    def __call__(self, *texts):
        self._waiting += texts

    def shuffled(self, seed, decks=1, phrases=()):
        if seed not in self._by_seed:
            self._by_seed[seed] = self._waiting.pop(0) if self._waiting else None
        if self._by_seed[seed] is None:
            return self._shuffled(seed, decks, phrases)
        return chain(cards(self._by_seed[seed]), repeat(Card("C", "9")))
