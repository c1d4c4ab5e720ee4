"""A member's stats: their casino result inside the band of luck, and a few figures beside it."""

from PIL import Image

from blackjack.picture.furniture import WIDTH
from blackjack.picture.lettering import drawable, label
from blackjack.picture.palette import (
    FELT,
    FELT_DARK,
    FELT_PRINT,
    GOLD,
    GREY,
    MINT,
    PAPER,
    RAIL,
    ROSE,
    index_of,
)
from blackjack.picture.png import Frame
from blackjack.picture.scene import Figure, Plot, StatsCard
from blackjack.picture.sprites import Point, Sketch, Sprite

# A phone shows this at a third of its size, so no text is under 30 px.
_HEIGHT, _SMALL = 660, 30
_MARGIN = 20
_PLOT_TOP, _PLOT_WIDTH, _PLOT_HEIGHT = 130, 470, 380
_COLUMN_LEFT = _MARGIN + _PLOT_WIDTH + 10
_BY_SIGN = {1: MINT, 0: PAPER, -1: ROSE}
_KEY_WIDTH = 36


def render_stats(card: StatsCard) -> bytes:
    frame = Frame((WIDTH, _HEIGHT), bytes([index_of(RAIL)]) * WIDTH)
    canvas, room = frame.canvas, WIDTH - 2 * _MARGIN
    name = drawable(card.name) or card.undrawable_name
    _from_left(canvas, label(name, 46, PAPER, RAIL, room), _MARGIN, 40)
    _from_left(canvas, label(card.headline, 36, _BY_SIGN[card.sign], RAIL, room), _MARGIN, 96)
    if card.plot:
        _draw_plot(canvas, card.plot)
        _draw_column(canvas, card.figures)
    else:
        _draw_grid(canvas, card.figures)
    return frame.png()


def _draw_column(canvas: Image.Image, figures: tuple[Figure, ...]) -> None:
    room, step = WIDTH - _COLUMN_LEFT - 6, (_HEIGHT - _PLOT_TOP) // len(figures)
    for index, figure in enumerate(figures):
        _draw_figure(
            canvas, figure, (_COLUMN_LEFT + room // 2, _PLOT_TOP + 24 + index * step), 46, room
        )


def _draw_grid(canvas: Image.Image, figures: tuple[Figure, ...]) -> None:
    for top, row in ((235, figures[:3]), (470, figures[3:])):
        room = WIDTH // max(len(row), 1)
        for index, figure in enumerate(row):
            _draw_figure(canvas, figure, (room * index + room // 2, top), 76, room - 10)


def _draw_figure(
    canvas: Image.Image, figure: Figure, at: tuple[int, int], size: int, room: int
) -> None:
    x, y = at
    label(figure.value, size, GOLD, RAIL, room).centre(canvas, x, y)
    label(figure.caption, _SMALL + size // 20, GREY, RAIL, room).centre(
        canvas, x, y + size // 2 + 24
    )


def _draw_plot(canvas: Image.Image, plot: Plot) -> None:
    bottom, top = plot.reach

    def points(heights: tuple[float, ...]) -> list[Point]:
        scale = (_PLOT_HEIGHT - 20) / (top - bottom)
        along = zip(plot.xs, heights, strict=True)
        return [(4 + x * (_PLOT_WIDTH - 16), 10 + (top - y) * scale) for x, y in along]

    lows, highs = zip(*plot.band, strict=True)
    sketch, actual = Sketch(_PLOT_WIDTH, _PLOT_HEIGHT, scale=2), points(plot.actual)
    sketch.box((0, 0, _PLOT_WIDTH, _PLOT_HEIGHT), 0, FELT_DARK)
    sketch.shape([*points(highs), *reversed(points(lows))], FELT)
    sketch.line(points(plot.expected), FELT_PRINT, 4)
    sketch.line(actual, GOLD, 6)
    sketch.dot(*actual[-1], 9, GOLD)
    sketch.finish().paste(canvas, _MARGIN, _PLOT_TOP)
    for text, y in ((plot.top_label, 24), (plot.bottom_label, _PLOT_HEIGHT - 24)):
        _from_left(canvas, label(text, _SMALL, PAPER, FELT_DARK), _MARGIN + 8, _PLOT_TOP + y)
    _draw_legend(canvas, plot.legend, _PLOT_TOP + _PLOT_HEIGHT + 28)


def _draw_legend(canvas: Image.Image, legend: tuple[str, str, str], top: int) -> None:
    keys = ((GOLD, 4), (FELT_PRINT, 2), (FELT, 13))
    for row, (text, (colour, half_height)) in enumerate(zip(legend, keys, strict=True)):
        middle, right = top + 44 * row, _MARGIN + _KEY_WIDTH
        canvas.paste(index_of(colour), (_MARGIN, middle - half_height, right, middle + half_height))
        words = label(text, _SMALL, GREY, RAIL, _PLOT_WIDTH - _KEY_WIDTH - 12)
        _from_left(canvas, words, right + 12, middle)


def _from_left(canvas: Image.Image, words: Sprite, left: int, middle: int) -> None:
    words.paste(canvas, left, middle - words.height // 2)
