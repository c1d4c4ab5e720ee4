"""Why a command or a press at a table was refused. Amounts are in tenths of a chip."""

from dataclasses import dataclass
from typing import Literal

from blackjack.house.refusal import Refusal


@dataclass
class ChannelFull(Refusal):
    most_games: int


@dataclass
class ModeTakesNoBets(Refusal):
    mode: str


class NoChipsInDMs(Refusal): ...


class HandInPlayElsewhere(Refusal):
    """At another table in the same channel."""


class CannotPlay(Refusal):
    """The button is not this member's way into the game. `advice.py` finds out what is."""


class SomeoneElsesGame(CannotPlay): ...


class NotSeated(CannotPlay): ...


class AlreadySeated(CannotPlay): ...


class SeatIsEnding(CannotPlay): ...


class NoHandInPlay(CannotPlay): ...


class HandWasLeft(CannotPlay): ...


@dataclass
class CannotJoin(CannotPlay):
    why: Literal["closed", "closing", "locked", "full", "removed"]


class NoSeatToLeave(Refusal): ...


@dataclass
class NotHost(Refusal):
    host_id: int
    moderators_may: bool


class ClosingNeedsConfirming(Refusal):
    """Closing the table now would end the round in play."""


class AlreadyInTheRound(Refusal): ...


class DoubleTap(Refusal): ...


class NotYourTurn(Refusal): ...


class HandIsPlayed(Refusal): ...


class OthersDecidingInsurance(Refusal): ...


@dataclass
class InsuranceAnswered(Refusal):
    took_it: bool


class MoveNotAllowed(Refusal): ...


@dataclass
class MoveTooDear(Refusal):
    cost: int
    balance: int


class HintsOff(Refusal): ...


class PhraseNeedsSeat(Refusal): ...


@dataclass
class PhraseOutOfRange(Refusal):
    most_characters: int
