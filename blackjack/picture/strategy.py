"""A basic-strategy chart as a picture."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from PIL import Image

from blackjack.engine.round import Move
from blackjack.picture.lettering import coverage, label
from blackjack.picture.palette import (
    BLUE,
    GOLD,
    GREY,
    INK,
    MINT,
    PAPER,
    RAIL,
    RED,
    Colour,
    index_of,
)
from blackjack.picture.png import Frame
from blackjack.picture.sprites import Sketch, Sprite

_CELL_WIDTH, _CELL_HEIGHT = 54, 34
_LABEL_WIDTH = 92
_MARGIN = 14
_MARK_SIZE = 18
_COLOURS = {
    Move.HIT: (PAPER, INK),
    Move.STAY: (GOLD, INK),
    Move.DOUBLE: (MINT, INK),
    Move.SPLIT: (BLUE, PAPER),
    Move.SURRENDER: (RED, PAPER),
}


class Mark(Enum):
    """How well a cell is known. Each mark has its own shape, as well as its own colour."""

    TICK = auto()
    WARNING = auto()
    BLANK = auto()


_MARK_COLOURS = {Mark.TICK: (MINT, INK), Mark.WARNING: (RED, PAPER), Mark.BLANK: (RAIL, GREY)}


class ChartCell(NamedTuple):
    move: Move
    letters: str
    mark: Mark | None = None  # with one, the colour tells that and not the move


def render_chart(
    sections: Mapping[str, Mapping[str, Sequence[ChartCell]]], upcards: list[str]
) -> bytes:
    rows = sum(len(section) + 1 for section in sections.values())
    width = 2 * _MARGIN + _LABEL_WIDTH + len(upcards) * _CELL_WIDTH
    height = rows * _CELL_HEIGHT + (len(sections) + 1) * _MARGIN
    frame = Frame((width, height), bytes([index_of(RAIL)]) * width)
    canvas = frame.canvas
    lefts = range(_MARGIN + _LABEL_WIDTH, width - _MARGIN, _CELL_WIDTH)
    top = _MARGIN
    for title, section in sections.items():
        _draw_heading(canvas, title, GOLD, top)
        for left, upcard in zip(lefts, upcards, strict=True):
            _draw_box(canvas, upcard, RAIL, GOLD, left, top)
        for heading, cells in section.items():
            top += _CELL_HEIGHT
            _draw_heading(canvas, heading, PAPER, top)
            for left, cell in zip(lefts, cells, strict=True):
                _draw_cell(canvas, cell, left, top)
        top += _CELL_HEIGHT + _MARGIN
    return frame.png()


def _draw_heading(canvas: Image.Image, text: str, ink: Colour, top: int) -> None:
    words = label(text, 22, ink, RAIL, _LABEL_WIDTH)
    words.centre(canvas, _MARGIN + _LABEL_WIDTH // 2, top + _CELL_HEIGHT // 2)


def _draw_cell(canvas: Image.Image, cell: ChartCell, left: int, top: int) -> None:
    if cell.mark is None:
        _draw_box(canvas, cell.letters, *_COLOURS[cell.move], left, top)
        return
    _draw_box(canvas, cell.letters[0], *_MARK_COLOURS[cell.mark], left, top, shift=-10)
    _sign(cell.mark).centre(canvas, left + _CELL_WIDTH - 15, top + _CELL_HEIGHT // 2)


def _draw_box(
    canvas: Image.Image, text: str, paper: Colour, ink: Colour, left: int, top: int, shift: int = 0
) -> None:
    canvas.paste(
        index_of(paper), (left + 1, top + 1, left + _CELL_WIDTH - 1, top + _CELL_HEIGHT - 1)
    )
    x, y = left + _CELL_WIDTH // 2 + shift, top + _CELL_HEIGHT // 2
    label(text, 22, ink, paper).centre(canvas, x, y)


@cache
def _sign(mark: Mark) -> Sprite:
    (paper, ink), sketch = _MARK_COLOURS[mark], Sketch(_MARK_SIZE, _MARK_SIZE + 4)
    if mark is Mark.TICK:
        sketch.line([(2, 12), (7, 17), (16, 5)], ink, 3)
    elif mark is Mark.WARNING:
        sketch.stamp(coverage("!", 26 * sketch.unit), 9, 11, ink)
    else:
        sketch.oval((4, 6, 14, 16), None, ink, 1.5)
    return sketch.finish(paper)
