"""The casino rules that a server may choose."""

from dataclasses import dataclass
from typing import Any, Self

from blackjack.engine.round import DEALER_STAYS_AT

MAX_DECKS = 8
MAX_HANDS = 4
BLACKJACK_PAYOUTS = {"3:2": (3, 2), "6:5": (6, 5)}


@dataclass(frozen=True, slots=True)
class Rules:
    decks: int = 6
    hit_soft_17: bool = False
    blackjack_pays: str = "3:2"
    double_after_split: bool = True
    surrender: bool = True

    def __post_init__(self) -> None:
        if type(self.decks) is not int or not 1 <= self.decks <= MAX_DECKS:
            raise ValueError(f"decks must be from 1 to {MAX_DECKS}, not {self.decks!r}")
        if self.blackjack_pays not in BLACKJACK_PAYOUTS:
            choices = " or ".join(BLACKJACK_PAYOUTS)
            raise ValueError(f"blackjack pays {choices}, not {self.blackjack_pays!r}")

    def __str__(self) -> str:
        return " · ".join(
            (
                "1 deck" if self.decks == 1 else f"{self.decks} decks",
                f"dealer {'hits' if self.hit_soft_17 else 'stays on'} soft 17",
                f"blackjack pays {self.blackjack_pays}",
                f"{'' if self.double_after_split else 'no '}double after split",
                "late surrender" if self.surrender else "no surrender",
            )
        )

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(**data)


def dealer_draws(total: int, soft: bool, hit_soft_17: bool) -> bool:
    return total < DEALER_STAYS_AT or (total == DEALER_STAYS_AT and soft and hit_soft_17)
