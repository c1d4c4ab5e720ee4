"""The cells of the printed chart, by which a member's knowledge is tracked."""

from enum import StrEnum
from typing import NamedTuple

from blackjack.engine.cards import ACE
from blackjack.engine.round import Move
from blackjack.odds.position import Position, sum_points

UPCARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, ACE)


class Kind(StrEnum):
    """The sections of the chart. The values are stored."""

    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    INSURANCE = "insurance"


# The rows of each section: totals, or for pairs the points of one card.
ROWS = {Kind.HARD: tuple(range(8, 19)), Kind.SOFT: tuple(range(13, 21)), Kind.PAIRS: UPCARDS}


class Cell(NamedTuple):
    kind: Kind
    row: int
    upcard: int

    @property
    def key(self) -> str:
        """The cell's stored name, such as "hard 16 10"."""
        return f"{self.kind} {self.row} {self.upcard}"


INSURANCE = Cell(Kind.INSURANCE, 0, ACE)
_PRINTED = (Cell(kind, row, up) for kind, rows in ROWS.items() for row in rows for up in UPCARDS)
CELLS = {cell.key: cell for cell in (*_PRINTED, INSURANCE)}


def row_of(position: Position) -> tuple[Kind, int]:
    """A hand's section and row, as if the chart printed every total."""
    hard = sum_points(position.hand)
    if Move.SPLIT in position.moves:
        return Kind.PAIRS, hard // 2
    return Kind.HARD if hard == position.total else Kind.SOFT, position.total


def cell_of(position: Position) -> Cell:
    """A casino decision's cell. A total beyond the printed rows belongs to the nearest."""
    if Move.DECLINE in position.moves:
        return INSURANCE
    kind, row = row_of(position)
    return Cell(kind, min(max(row, min(ROWS[kind])), max(ROWS[kind])), position.upcard)
