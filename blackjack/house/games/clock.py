"""A game's clock. It runs only while members can see what the game is waiting for.

    new wait --> STOPPED --Discord confirms a message that shows it--> RUNNING --> time is up
                  |   ^                                                  |
                  |   +---- the message is lost, or the bot was away ----+
                  +-- after PAUSE_SECONDS, the game is played out and closed

Confirmations and outages reach many games at once, so `store/due.py` applies those in SQL.
"""

from dataclasses import dataclass
from enum import StrEnum

from msgspec import Struct

PAUSE_SECONDS = 24 * 3_600
LEAST_AFTER_A_STOP = 10  # time to read the message, however little was left

_CREEP_SECONDS = 5


class Awaited(StrEnum):
    """The values are stored: never change one."""

    ACTIVITY = "activity"  # anything at all, or the game closes
    BETS = "bets"  # the countdown, once somebody is ready
    DEAL = "deal"  # a moment at most, but chips are staked only once the table has been shown
    INSURANCE = "insurance"
    MOVE = "move"
    STAGE = "stage"  # the end of a stage of a tournament


class Wait(Struct, frozen=True):
    """One wait. A game whose wait differs from its clock's gets a new clock."""

    awaited: Awaited
    round_number: int
    decision: int = 0


@dataclass
class Clock:
    """The alarm is what comes next: a reminder, a check on the message, or the deadline."""

    wait: Wait | None = None
    wake_at: float = 0.0  # running: the alarm; stopped: the end of the pause
    stopped_with: float | None = None  # the seconds to the alarm; None while running
    after_alarm: float = 0.0  # from the alarm to the deadline
    downtime: float = 0.0  # owed for outages since it started
    shown_from: int = 0  # the first version of the game whose message may start it
    reminded: bool = False
    announced: float = 0.0  # the deadline as it stood when the clock was set

    @property
    def is_running(self) -> bool:
        return self.stopped_with is None

    def seconds_to_alarm(self, now: float) -> float:
        if self.stopped_with is not None:
            return self.stopped_with
        return self.wake_at + self.downtime - now

    def seconds_left(self, now: float) -> float:
        return self.seconds_to_alarm(now) + self.after_alarm

    def deadline_to_show(self, now: float) -> float:
        """Never later than the true one. It does not creep on while a confirmation is awaited."""
        deadline = now + self.seconds_left(now)
        return self.announced if abs(deadline - self.announced) < _CREEP_SECONDS else deadline

    def stop(self, now: float, next_version: int, least: float) -> None:
        """Keep the time that is left, until `next_version` or a later one has been shown."""
        to_alarm = max(self.seconds_to_alarm(now), least - self.after_alarm, 0)
        if self.is_running:
            self.wake_at = now + PAUSE_SECONDS
        self.stopped_with, self.downtime, self.shown_from = to_alarm, 0.0, next_version
        self.announced = now + self.seconds_left(now)

    def give_back_downtime(self, now: float, next_version: int) -> None:
        self.stop(now, next_version, least=min(self.downtime, LEAST_AFTER_A_STOP))

    def postpone_alarm(self, seconds: float) -> None:
        """Ring again that much later, or at the deadline if that is sooner."""
        step = min(seconds, self.after_alarm)
        self.wake_at += step
        self.after_alarm -= step
