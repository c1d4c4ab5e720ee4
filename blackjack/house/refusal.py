"""Requests that are not allowed, as values. `cogs/views/refusals.py` puts them into words.

Those about games and chips are in their own groups. Amounts are in tenths of a chip.
"""

from dataclasses import dataclass
from typing import Literal

AmountSetting = Literal["min_bet", "max_bet", "starting_chips", "daily_chips"]


class Refusal(Exception):  # noqa: N818
    """A request that is not allowed. Raising one undoes the transaction."""


@dataclass
class SettingOutOfRange(Refusal):
    setting: AmountSetting
    least: int
    most: int


@dataclass
class MinimumAboveMaximum(Refusal):
    min_bet: int
    max_bet: int


@dataclass
class TurnOutOfRange(Refusal):
    least_seconds: int
    most_seconds: int


@dataclass
class UnknownTimeZone(Refusal):
    typed: str


class SurrenderNeedsAHoleCard(Refusal): ...


class NothingToSet(Refusal): ...


class NotAManager(Refusal): ...


class NotInAServer(Refusal): ...


class AlreadyReset(Refusal): ...


@dataclass
class NoSuchPage(Refusal):
    page: int


class RoundNotKept(Refusal): ...


class SomeoneElsesDMs(Refusal): ...


class NotYourRound(Refusal): ...


@dataclass
class DeletionMidRound(Refusal):
    channel_id: int
    is_found_by_command: bool  # or else it is a tournament's


class RecordNeedsAFile(Refusal): ...


class ExportNeedsAFile(Refusal): ...


class ExportUnderWay(Refusal): ...


class TooManyExports(Refusal): ...


class UnknownButton(Refusal): ...


class ArrivedLate(Refusal): ...


class CheckerNeedsAFile(Refusal): ...


class RankingHasNoPeriods(Refusal): ...


class AlreadyBanned(Refusal): ...


class NotBanned(Refusal): ...
