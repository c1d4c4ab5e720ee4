"""A physical deck of 52 cards."""

import random
from collections.abc import Iterator
from typing import Protocol

from blackjack.engine.cards import DECK, Card


class HoldsCards(Protocol):
    hand: list[Card]


def make_deck() -> list[Card]:
    """The 52 cards, shuffled."""
    cards = list(DECK)
    random.shuffle(cards)
    return cards


class Deck:
    """The 52 cards, suit by suit until shuffled."""

    def __init__(self) -> None:
        self.cards = list(DECK)

    def __str__(self) -> str:
        return f"[{', '.join(map(str, self.cards))}]"

    def shuffle_deck(self, n: int = 5) -> None:
        """Shuffle the cards `n` times."""
        if n < 1:
            raise ValueError(f"a deck must be shuffled at least once, not {n} times")
        for _ in range(n):
            random.shuffle(self.cards)

    def deal_card(self, player: HoldsCards) -> None:
        """Move the top card to the end of the player's hand."""
        if not self.cards:
            raise IndexError("cannot deal a card: the deck is empty")
        player.hand.append(self.cards.pop(0))


class LazyDeck(Deck):
    """A deck that takes each card from a shuffle only when it is dealt."""

    def __init__(self, source: Iterator[Card]) -> None:
        self.cards = []
        self._source = source

    def deal_card(self, player: HoldsCards) -> None:
        player.hand.append(next(self._source))
