"""Cards, and the two ways of counting an ace."""

from collections.abc import Iterable
from dataclasses import dataclass, field

ranks = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
suits = ["H", "D", "C", "S"]

TWENTY_ONE = 21
ACE = 1
TEN = 10

_POINTS = {rank: int(rank) if rank.isdigit() else TEN for rank in ranks} | {"A": ACE}
_SYMBOLS = dict(zip(suits, "♥♦♣♠", strict=True))
_SUIT_SPELLINGS = {
    spelling: suit
    for suit, symbol in _SYMBOLS.items()
    for spelling in (suit, symbol, symbol + "\N{VARIATION SELECTOR-16}")
}


@dataclass(frozen=True, slots=True)
class Card:
    """A playing card. Its suit may be a letter or a symbol: "H" and "♥" make the same card."""

    suit: str
    rank: str
    points: int = field(init=False, repr=False, compare=False)  # an ace counts 1 here

    def __post_init__(self) -> None:
        if not isinstance(self.suit, str) or self.suit not in _SUIT_SPELLINGS:
            raise ValueError(f"{self.suit!r} is not a suit: use one of {list(_SYMBOLS)}")
        if not isinstance(self.rank, str) or self.rank not in _POINTS:
            raise ValueError(f"{self.rank!r} is not a rank: use one of {list(_POINTS)}")
        object.__setattr__(self, "suit", _SUIT_SPELLINGS[self.suit])
        object.__setattr__(self, "points", _POINTS[self.rank])

    def __str__(self) -> str:
        return f"[{self.suit}, {self.rank}]"

    def value(self, total: int) -> int:
        """The card's worth when added to `total` under solo's ace rule."""
        return fixed_value(self.points, total)


DECK = tuple(Card(suit, rank) for suit in suits for rank in ranks)


def face(card: Card) -> str:
    """The card as members read it: ``10♥``."""
    return card.rank + _SYMBOLS[card.suit]


def code(card: Card) -> str:
    """The card as records hold it: ``10H``."""
    return card.rank + card.suit


def fixed_value(points: int, total: int) -> int:
    """Solo's rule: an ace is 11 unless that passes 21, and it never changes afterwards."""
    return 11 if points == ACE and total + 11 <= TWENTY_ONE else points


def flexible_total(hard: int, has_ace: bool) -> int:
    """The usual rule: one ace counts 11 while it can. `hard` counts every ace as 1."""
    return hard + 10 if has_ace and hard + 10 <= TWENTY_ONE else hard


def hard_total(cards: Iterable[Card]) -> int:
    return sum(card.points for card in cards)


def best_total(cards: Iterable[Card]) -> int:
    points = [card.points for card in cards]
    return flexible_total(sum(points), ACE in points)
