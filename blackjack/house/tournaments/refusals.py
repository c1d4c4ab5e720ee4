"""What a tournament can refuse, or ask about first."""

from dataclasses import dataclass
from typing import Literal

from blackjack.house.chips.refusals import BelowMinimum
from blackjack.house.refusal import Refusal

TimeProblem = Literal[
    "unreadable", "has a zone", "day or month", "am or pm", "not this week", "clocks change"
]


class TournamentIsOver(Refusal): ...


class SignUpIsOver(Refusal): ...


class AlreadyStarted(Refusal): ...


class NotAFinalist(Refusal): ...


class TournamentTableIsClosed(Refusal): ...


@dataclass
class OutOfChips(Refusal):
    problem: BelowMinimum


class NotStartedYet(Refusal): ...


class NotAnEntrant(Refusal): ...


class NotTheOpener(Refusal): ...


class PrizeNeedsAManager(Refusal): ...


class TooFewEntrants(Refusal): ...


@dataclass
class QualifierIsPlayed(Refusal):
    place: int
    entrants: int


class WithdrawingNeedsConfirming(Refusal): ...


class CancellingNeedsConfirming(Refusal): ...


@dataclass
class TournamentIsFull(Refusal):
    most: int


@dataclass
class FinalIsOverThere(Refusal):
    address: tuple[int, int, int]  # its server, channel and message
    place: int  # the member's in the qualifier, or 0
    entrants: int


class MayStandBy(Refusal):
    """The member has no seat in the final, but could get one as a reserve."""


class PlayedTooLittle(Refusal): ...


class CancellingNeedsAModerator(Refusal): ...


class TwoStartTimes(Refusal): ...


class CannotPostHere(Refusal): ...


@dataclass
class TimeIsUnclear(Refusal):
    problem: TimeProblem
    zone: str


class WeeklyNeedsAManager(Refusal): ...


class WeeklyNeedsATime(Refusal): ...


class ChannelHasASeries(Refusal): ...


@dataclass
class TooManySeries(Refusal):
    most: int


@dataclass
class SeriesComesFirst(Refusal):
    starts_at: float
