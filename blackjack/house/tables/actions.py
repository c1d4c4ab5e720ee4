"""What a button can ask of a table. An action that is no longer on offer is an outdated press."""

from dataclasses import dataclass, field

from blackjack.engine.round import Move


@dataclass(frozen=True)
class Action: ...


@dataclass(frozen=True)
class MakeMove(Action):
    move: Move
    decision: int  # the `Record.decision` that it answers


@dataclass(frozen=True)
class Join(Action):
    bet: int = 0  # what its label named, where joining places a bet


@dataclass(frozen=True)
class SetBet(Action):
    typed: str = field(default="", compare=False)


@dataclass(frozen=True)
class AddBot(Action):
    bots_seated: int  # so that a repeat adds no second one


@dataclass(frozen=True)
class Remove(Action):
    member_id: int


class Leave(Action): ...


@dataclass(frozen=True)
class PlayAgain(Action):
    bet: int = field(default=0, compare=False)  # what its label named, if it named an amount


class HalveBet(PlayAgain): ...


class DoubleBet(PlayAgain): ...


class SitOut(Action): ...


class Start(Action): ...


class Simulate(Action): ...


class Lock(Action): ...


class Unlock(Action): ...


@dataclass(frozen=True)
class Close(Action):
    is_confirmed: int = field(default=0, compare=False)


AFTER_A_ROUND = (PlayAgain, SetBet, SitOut, Start, Simulate, AddBot)  # never offered during one
