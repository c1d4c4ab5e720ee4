"""Why a command or a press at a game was refused. Amounts are in tenths of a chip."""

from dataclasses import dataclass
from typing import Literal

from blackjack.house.refusal import Refusal


class GameOver(Refusal):
    """The game no longer exists, so no button on the pressed message can work again."""


@dataclass
class RolledBack(Refusal):
    """The button is from the game's future, so the database has been put back to an older state."""

    game_id: int


@dataclass
class ChannelFull(Refusal):
    most_games: int


@dataclass
class ModeTakesNoBets(Refusal):
    mode: str


class NoChipsInDMs(Refusal): ...


class HandInPlayElsewhere(Refusal):
    """At another game in the same channel."""


class SomeoneElsesGame(Refusal): ...


class NotSeated(Refusal): ...


class NoSeatToLeave(Refusal): ...


@dataclass
class NotHost(Refusal):
    host_id: int
    moderators_may: bool


@dataclass
class CannotJoin(Refusal):
    why: Literal["closed", "closing", "locked", "full", "removed"]
    mode: str


class NoRoomForBot(Refusal): ...


class JoiningWhileRemoved(Refusal): ...


class BettingWhileLeaving(Refusal): ...


@dataclass
class AlreadyReady(Refusal):
    bet: int


class ClosingNeedsConfirming(Refusal):
    """Closing the table now would end the round in play."""


class AlreadyInTheRound(Refusal): ...


class NotAFinalist(Refusal): ...


class TournamentTableIsClosed(Refusal): ...


class DoubleClick(Refusal): ...


class DoubleTapAfterBet(Refusal): ...


class NoHandInPlay(Refusal): ...


class NotYourTurn(Refusal): ...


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
