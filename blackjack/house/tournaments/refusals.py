"""What a tournament can refuse, or ask about first."""

from dataclasses import dataclass

from blackjack.house.chips.refusals import BelowMinimum
from blackjack.house.refusal import Refusal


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
