"""Why a file of balances, or one of its rows, cannot be used."""

from dataclasses import dataclass
from enum import Enum, auto

from blackjack.house.refusal import Refusal


class Cause(Enum):
    NOT_AN_ID = auto()
    ROUNDED_ID = auto()
    NOT_A_NUMBER = auto()
    ROUNDED_NUMBER = auto()
    UNCLEAR_MARK = auto()
    NEGATIVE = auto()
    TOO_LARGE = auto()
    TOO_MANY_CELLS = auto()
    TWO_BALANCES = auto()


@dataclass
class UnusableCell(Exception):  # noqa: N818
    cause: Cause
    text: str


@dataclass
class FileTooLarge(Refusal):
    most_members: int
    most_megabytes: int


class FileIsNotText(Refusal): ...


@dataclass
class FileIsBroken(Refusal):
    line: int


class NoColumnsFound(Refusal): ...


class SeveralBalanceColumns(Refusal): ...


class SeveralServers(Refusal): ...


class ImportUnderWay(Refusal): ...


class ImportIsGone(Refusal): ...
