"""A basic-strategy chart: the moves to prefer for each hand and up-card."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from blackjack.engine.casino import Casino
from blackjack.engine.round import Move
from blackjack.odds.cells import ROWS, UPCARDS, Cell, Kind
from blackjack.odds.position import Advice, Position, sum_points

T = TypeVar("T")

# By section, then by the row's label: a cell for each of UPCARDS.
Tables = dict[Kind, dict[str, list[T]]]

# From a total (or a pair's points) and an up-card to moves, best first, ending in hit or stay.
Section = dict[tuple[int, int], tuple[Move, ...]]

LETTERS = {Move.HIT: "H", Move.STAY: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}


class Chart(NamedTuple):
    hard: Section
    soft: Section
    pairs: Section

    def choose(self, game: Casino, seat: int) -> Move:
        if game.insuring:
            return Move.DECLINE
        hand, upcard = game.hand_in_play, game.dealer.cards[0].points
        return self.move_for(hand.total, hand.hard, upcard, game.legal_moves(seat))

    def move_for(self, total: int, hard: int, upcard: int, legal: tuple[Move, ...]) -> Move:
        """The chart's move among `moves`. `hard` is the total with every ace as 1."""
        if Move.SPLIT in legal:
            preferred = self.pairs[hard // 2, upcard]
        else:
            section = self.hard if total == hard else self.soft
            preferred = section.get((total, upcard), (Move.HIT,))  # unsplit twos or aces
        # Split aces may only split again or stay.
        return next(move for move in (*preferred, Move.SPLIT, Move.STAY) if move in legal)

    def move_at(self, position: Position) -> Move:
        if Move.DECLINE in position.moves:
            return Move.DECLINE
        hard = sum_points(position.hand)
        return self.move_for(position.total, hard, position.upcard, position.moves)

    def printed(self, cell: Cell) -> tuple[Move, ...]:
        """A cell's own move, and the one to play where that is not allowed."""
        if cell.kind is Kind.INSURANCE:
            return (Move.DECLINE,)
        moves: tuple[Move, ...] = getattr(self, cell.kind)[cell.row, cell.upcard]
        return moves[:1] if moves[0] is Move.SPLIT else moves[:2]  # an unsplit pair is a total

    def letters(self, cell: Cell, alphabet: Mapping[Move, str] = LETTERS) -> str:
        """A cell as it is printed, such as "Dh": double, or hit where that is not allowed."""
        first, *rest = (alphabet[move] for move in self.printed(cell))
        return first + "".join(rest).lower()

    def tables(self, alphabet: Mapping[Move, str] = LETTERS) -> Tables[str]:
        return tabulate(lambda cell: self.letters(cell, alphabet))


class Opening(NamedTuple):
    """The first decision on two cards, against an up-card. All are given as points."""

    low: int
    high: int
    upcard: int
    is_insurance: bool = False


class Odds(NamedTuple):
    chance: float  # that a round brings the decision
    advice: Advice


class Analysis(NamedTuple):
    house_edge: float  # of the opening stake, against best play
    chart: Chart
    openings: dict[Opening, Odds]


def label(points: int) -> str:
    return "A" if points == 1 else str(points)


def row_label(kind: Kind, row: int) -> str:
    """Such as "4+4". With a comma, that would be a decimal in most languages."""
    if kind is Kind.PAIRS:
        return f"{label(row)}+{label(row)}"
    return f"A+{row - 11}" if kind is Kind.SOFT else str(row)


def tabulate(content: Callable[[Cell], T]) -> Tables[T]:
    """Something for each cell, laid out as people print a chart."""
    return {
        kind: {
            row_label(kind, row): [content(Cell(kind, row, upcard)) for upcard in UPCARDS]
            for row in rows
        }
        for kind, rows in ROWS.items()
    }
