"""A basic-strategy chart: the moves to prefer for each hand and up-card."""

from typing import NamedTuple

from blackjack.engine.casino import Casino
from blackjack.engine.round import Move

UPCARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)

# From a total (or a pair's points) and an up-card to moves, best first, ending in hit or stay.
Section = dict[tuple[int, int], tuple[Move, ...]]

_LETTERS = {Move.HIT: "H", Move.STAY: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}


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
        """`hard` is the total with every ace as 1."""
        if Move.SPLIT in legal:
            preferred = self.pairs[hard // 2, upcard]
        else:
            section = self.hard if total == hard else self.soft
            preferred = section.get((total, upcard), (Move.HIT,))  # unsplit twos or aces
        for move in preferred:
            if move in legal:
                return move
        raise AssertionError("every cell ends in hit or stay")

    def tables(self) -> dict[str, dict[str, list[str]]]:
        """The chart as people print it: section, then row, then a cell for each of UPCARDS."""

        def row(section: Section, key: int) -> list[str]:
            return [_cell(section[key, upcard]) for upcard in UPCARDS]

        return {
            "hard": {str(total): row(self.hard, total) for total in range(8, 19)},
            "soft": {f"A,{total - 11}": row(self.soft, total) for total in range(13, 21)},
            "pairs": {f"{label(p)},{label(p)}": row(self.pairs, p) for p in UPCARDS},
        }


class Analysis(NamedTuple):
    house_edge: float  # of the opening stake, against best play
    chart: Chart


def label(points: int) -> str:
    return "A" if points == 1 else str(points)


def _cell(moves: tuple[Move, ...]) -> str:
    letters = "".join(_LETTERS[move] for move in moves)
    if moves[0] is Move.SPLIT:
        return letters[0]  # a pair that cannot be split is played by its total
    return letters[:2].capitalize()
