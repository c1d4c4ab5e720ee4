"""A member's running totals in one mode."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Totals:
    wins: int = 0
    draws: int = 0
    losses: int = 0
    blackjacks: int = 0
    decisions: int = 0
    best_decisions: int = 0
    result: float = 0.0
    expected: float = 0.0
    mistakes: float = 0.0

    @property
    def rounds(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def luck(self) -> float:
        """What is left of the result once the house edge and the mistakes are accounted for."""
        return self.result - self.expected + self.mistakes
