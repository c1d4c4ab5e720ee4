"""What a tournament can refuse, or ask about first."""

from dataclasses import dataclass

from blackjack.house.refusal import Refusal


class TournamentIsOver(Refusal): ...


class SignUpIsOver(Refusal): ...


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
    guild_id: int
    channel_id: int
    message_id: int
