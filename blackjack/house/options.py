"""What a server's admins can set. Amounts are in tenths of a chip."""

from dataclasses import dataclass, field

from blackjack.engine.chips import TENTHS
from blackjack.engine.rules import Rules
from blackjack.house.refusal import (
    AmountSetting,
    MinimumAboveMaximum,
    SettingOutOfRange,
    TurnOutOfRange,
)

MAX_BALANCE = 10**15 * TENTHS
MAX_AMOUNT = 10**12 * TENTHS  # of any one setting; keeps lifetime totals far inside 64 bits
MIN_TURN_SECONDS = 15
MAX_TURN_SECONDS = 600

_LEAST_AMOUNTS: dict[AmountSetting, int] = {
    "min_bet": TENTHS,
    "max_bet": TENTHS,
    "starting_chips": 0,
    "daily_chips": 0,
}


@dataclass(frozen=True)
class Options:
    """A server's settings, stored as JSON."""

    rules: Rules = field(default_factory=Rules)
    min_bet: int = 10 * TENTHS
    max_bet: int = 10_000 * TENTHS
    starting_chips: int = 1_000 * TENTHS
    daily_chips: int = 500 * TENTHS
    turn_seconds: int = 60
    default_mode: str = "solo"
    pictures: bool = True
    hints: bool = True
    private: bool = False  # the default of `/blackjack private:`, for lone play
    language: str = ""  # of public games, as Discord names locales; if empty, each opener's
    timezone: str = "UTC"  # an IANA name, for the times that members type

    def check(self) -> None:
        """Raise a `Refusal` for settings that cannot work."""
        for setting, least in _LEAST_AMOUNTS.items():
            if not least <= getattr(self, setting) <= MAX_AMOUNT:
                raise SettingOutOfRange(setting, least, MAX_AMOUNT)
        if self.min_bet > self.max_bet:
            raise MinimumAboveMaximum(self.min_bet, self.max_bet)
        if not MIN_TURN_SECONDS <= self.turn_seconds <= MAX_TURN_SECONDS:
            raise TurnOutOfRange(MIN_TURN_SECONDS, MAX_TURN_SECONDS)
