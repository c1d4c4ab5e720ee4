"""What has happened in a server over some days. Amounts are in tenths."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DaySums:
    rounds: int = 0  # one for each member in each
    given: float = 0.0
    lost: float = 0.0  # in the casino, less what was won
    spent: float = 0.0
    # Over the casino's graded rounds:
    bets: float = 0.0
    result: float = 0.0
    expected: float = 0.0
    mistakes: float = 0.0
