"""A basic-strategy chart as a picture."""

from collections.abc import Mapping, Sequence

from PIL import Image

from blackjack.picture.lettering import label
from blackjack.picture.palette import BLUE, GOLD, INK, MINT, PAPER, RAIL, RED, index_of
from blackjack.picture.png import encode

_CELL_WIDTH, _CELL_HEIGHT = 54, 34
_LABEL_WIDTH = 92
_MARGIN = 14
_COLOURS = {
    "H": (PAPER, INK),
    "S": (GOLD, INK),
    "D": (MINT, INK),
    "P": (BLUE, PAPER),
    "R": (RED, PAPER),
}


def render_chart(sections: Mapping[str, Mapping[str, Sequence[str]]], upcards: list[str]) -> bytes:
    rows = sum(len(section) + 1 for section in sections.values())
    width = 2 * _MARGIN + _LABEL_WIDTH + len(upcards) * _CELL_WIDTH
    height = rows * _CELL_HEIGHT + (len(sections) + 1) * _MARGIN
    canvas = Image.new("L", (width, height), index_of(RAIL))
    top = _MARGIN
    for title, section in sections.items():
        for heading, cells in ((title, upcards), *section.items()):
            is_header = cells is upcards
            y = top + _CELL_HEIGHT // 2
            words = label(heading, 22, GOLD if is_header else PAPER, RAIL)
            words.centre(canvas, _MARGIN + _LABEL_WIDTH // 2, y)
            for column, cell in enumerate(cells):
                left = _MARGIN + _LABEL_WIDTH + column * _CELL_WIDTH
                paper, ink = (RAIL, GOLD) if is_header else _COLOURS[cell[0]]
                box = (left + 1, top + 1, left + _CELL_WIDTH - 1, top + _CELL_HEIGHT - 1)
                canvas.paste(index_of(paper), box)
                label(cell, 22, ink, paper).centre(canvas, left + _CELL_WIDTH // 2, y)
            top += _CELL_HEIGHT
        top += _MARGIN
    return encode(canvas)
