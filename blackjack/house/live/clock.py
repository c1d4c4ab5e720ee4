"""A game's clock, which runs only while members can see what the game is waiting for.

    new wait --> STOPPED --Discord confirms a message that shows it--> RUNNING --> time is up
                  |   ^                                                  |
                  |   +-- an edit fails, a check is due, or an outage ---+
                  +-- after PAUSE_SECONDS, the game is ended

Every transition is a method here, but for the two that reach many games at once. Those are in
`store/queries/due.py`: a confirmation starts a clock, and an outage adds to its `downtime`.
"""

from dataclasses import dataclass
from enum import StrEnum

from msgspec import Struct

PAUSE_SECONDS = 24 * 3_600
LEAST_AFTER_A_STOP = 10  # time to read the message, however little was left
# Discord tells of no deleted message or outage. An edit this long before the deadline finds out.
CHECK_SECONDS = 5
WATCH_SECONDS = 10  # between the edits of a watched message

_CREEP_SECONDS = 5
_SUMMONS_SECONDS = 1


class Wait(Struct, frozen=True):
    """What a game waits for. A different wait gets a new clock."""

    awaited: str
    round_number: int = 0
    decision: int = 0


class IfUnseen(StrEnum):
    """What becomes of a wait whose message is lost. The values are stored."""

    START_ANEW = "start anew"
    KEEP_TIME = "keep time"
    RUN_ON = "run on"  # the clock never stops: nobody has to act, or the hour is fixed


class Allowance(Struct, frozen=True, omit_defaults=True):
    """A wait, and the time that it gets."""

    wait: Wait
    seconds: float
    early_alarm_after: float | None = None  # such as for a reminder
    checks_message: bool = False  # it is drawn again just before the deadline
    is_watched: bool = False  # it is drawn again all along, so that an outage is found at once
    if_unseen: IfUnseen = IfUnseen.START_ANEW


def watched(wait: Wait, seconds: float, *, summons: bool = False) -> Allowance:
    """Time that runs only while Discord works. It `summons` members once the message shows."""
    early = _SUMMONS_SECONDS if summons else None
    return Allowance(wait, seconds, early, is_watched=True, if_unseen=IfUnseen.KEEP_TIME)


@dataclass
class Clock:
    """The alarm is what comes next: an early one, a check on the message, or the deadline."""

    allowance: Allowance | None = None
    wake_at: float = 0.0  # running: the alarm; stopped: the end of the pause
    stopped_with: float | None = None  # the seconds to the alarm; None while running
    after_alarm: float = 0.0  # from the alarm to the deadline
    downtime: float = 0.0  # owed for outages since it started
    shown_from: int = 0  # the first version of the game whose message may start it
    reminded: bool = False
    announced: float = 0.0  # the deadline as it stood when the clock was set

    @property
    def wait(self) -> Wait | None:
        return self.allowance.wait if self.allowance else None

    @property
    def is_running(self) -> bool:
        return self.stopped_with is None

    @property
    def can_stop(self) -> bool:
        return self.allowance is None or self.allowance.if_unseen is not IfUnseen.RUN_ON

    @property
    def is_watched(self) -> bool:
        return self.allowance is not None and self.allowance.is_watched

    @property
    def owes_a_summons(self) -> bool:
        return bool(self.allowance and self.allowance.early_alarm_after and not self.reminded)

    def seconds_to_alarm(self, now: float) -> float:
        if self.stopped_with is not None:
            return self.stopped_with
        return self.wake_at + (self.downtime if self.can_stop else 0) - now

    def seconds_left(self, now: float) -> float:
        return self.seconds_to_alarm(now) + self.after_alarm

    def deadline_to_show(self, now: float) -> float:
        """The deadline, never later than the true one, and steady while a confirmation is due."""
        deadline = now + self.seconds_left(now)
        return self.announced if abs(deadline - self.announced) < _CREEP_SECONDS else deadline

    def follow(self, allowance: Allowance, now: float, next_version: int) -> None:
        """Restart for a new wait, a longer allowance, or less time than is left."""
        so_far, self.allowance = self.allowance, allowance
        if so_far is None or allowance.wait != so_far.wait or allowance.seconds > so_far.seconds:
            self.reminded = False
            self.restart(now, next_version)
        elif self.seconds_left(now) > allowance.seconds + LEAST_AFTER_A_STOP:
            self.restart(now, next_version)

    def restart(self, now: float, next_version: int) -> None:
        """Give the wait its full time, from when `next_version` or a later one has been shown."""
        assert self.allowance is not None
        seconds, early = self.allowance.seconds, self.allowance.early_alarm_after
        to_alarm = seconds - CHECK_SECONDS if self.allowance.checks_message else seconds
        if self.is_watched:
            to_alarm = min(seconds, WATCH_SECONDS)
        if early and not self.reminded:
            to_alarm = early
        self.after_alarm, self.announced = seconds - to_alarm, now + seconds
        self.downtime, self.shown_from = 0.0, next_version
        if self.can_stop:
            self.stopped_with, self.wake_at = to_alarm, now + PAUSE_SECONDS
        else:
            self.stopped_with, self.wake_at = None, now + to_alarm

    def lose_message(self, now: float, next_version: int) -> None:
        """Stop, as the message has been unseen for nobody knows how long."""
        match self.allowance and self.allowance.if_unseen:
            case IfUnseen.START_ANEW:
                pause_ends_at = now + PAUSE_SECONDS if self.is_running else self.wake_at
                self.reminded = False
                self.restart(now, next_version)
                self.wake_at = pause_ends_at
            case IfUnseen.KEEP_TIME:
                if self.is_watched and self.is_running:  # it may have been lost since the last edit
                    self.after_alarm += WATCH_SECONDS
                self._stop(now, next_version, LEAST_AFTER_A_STOP)

    def give_back_downtime(self, now: float, next_version: int) -> None:
        self._stop(now, next_version, LEAST_AFTER_A_STOP)

    def postpone_alarm(self, seconds: float) -> None:
        """Ring again that much later, or at the deadline if that is sooner."""
        step = min(seconds, self.after_alarm)
        self.wake_at += step
        self.after_alarm -= step

    def await_last_check(self, now: float, next_version: int) -> None:
        """Keep the last seconds until `next_version` or a later one has been shown."""
        self.postpone_alarm(self.after_alarm)
        self._stop(now, next_version, least=CHECK_SECONDS)

    def run_out(self, at: float) -> None:
        """Make the time be up at that moment, whatever was left."""
        self.wake_at, self.stopped_with, self.after_alarm, self.downtime = at, None, 0.0, 0.0

    def _stop(self, now: float, next_version: int, least: float) -> None:
        """Keep the time that is left, until `next_version` or a later one has been shown."""
        to_alarm = max(self.seconds_to_alarm(now), least - self.after_alarm, 0)
        if self.is_running:
            self.wake_at = now + PAUSE_SECONDS
        self.stopped_with, self.downtime, self.shown_from = to_alarm, 0.0, next_version
        self.announced = now + self.seconds_left(now)
