"""What a server's admins can set. Amounts are in tenths of a chip."""

from dataclasses import dataclass, field
from typing import Any, Self

from blackjack.engine.chips import TENTHS, format_chips
from blackjack.engine.round import Mode
from blackjack.engine.rules import Rules

MAX_BALANCE = 10**15 * TENTHS
MAX_AMOUNT = 10**12 * TENTHS  # of any one setting; keeps lifetime totals far inside 64 bits
MIN_TURN_SECONDS = 15
MAX_TURN_SECONDS = 600


@dataclass(frozen=True)
class Options:
    rules: Rules = field(default_factory=Rules)
    min_bet: int = 10 * TENTHS
    max_bet: int = 10_000 * TENTHS
    starting_chips: int = 1_000 * TENTHS
    daily_chips: int = 500 * TENTHS
    turn_seconds: int = 60
    default_mode: Mode = Mode.SOLO
    pictures: bool = True
    hints: bool = True

    def check(self) -> None:
        """Raise `ValueError` for settings that cannot work."""
        for name, amount, least in (
            ("the minimum bet", self.min_bet, TENTHS),
            ("the maximum bet", self.max_bet, TENTHS),
            ("starting chips", self.starting_chips, 0),
            ("daily chips", self.daily_chips, 0),
        ):
            if not least <= amount <= MAX_AMOUNT:
                limits = f"{format_chips(least)} to {format_chips(MAX_AMOUNT)}"
                raise ValueError(f"{name} must be from {limits}")
        if self.min_bet > self.max_bet:
            raise ValueError(
                f"the minimum bet ({format_chips(self.min_bet)}) would be above "
                f"the maximum ({format_chips(self.max_bet)})"
            )
        if not MIN_TURN_SECONDS <= self.turn_seconds <= MAX_TURN_SECONDS:
            raise ValueError(f"a turn must be {MIN_TURN_SECONDS} to {MAX_TURN_SECONDS} seconds")

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"rules": self.rules.to_json()}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        if not data:
            return cls()
        parsed: dict[str, Any] = {
            "rules": Rules.from_json(data["rules"]),
            "default_mode": Mode(data["default_mode"]),
        }
        return cls(**data | parsed)
