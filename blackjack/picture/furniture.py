"""The table itself: its rail, the print on its felt, its chips and its markers."""

import math
from functools import cache, lru_cache
from itertools import pairwise

from PIL import Image

from blackjack.engine.view import Outcome
from blackjack.picture.lettering import coverage, length
from blackjack.picture.palette import (
    BLUE,
    FELT,
    FELT_DARK,
    FELT_PRINT,
    GOLD,
    GREY,
    INK,
    MINT,
    PAPER,
    RAIL,
    RED,
    WOOD,
    Colour,
    index_of,
)
from blackjack.picture.png import Frame
from blackjack.picture.sprites import SCALE, Sketch, Sprite

WIDTH = 720
RAIL_HEIGHT = 70
MOTTO_HEIGHT = 104
BADGE_HEIGHT = 36

_BADGE_TEXT = 23 * SCALE
_CORNER = 110
_RAYS = 18
_MOTTO_RADIUS = 900
_MOTTO_WIDTH = WIDTH - 60
_MOTTO_ROOM = 620
# From the outside in: each band's colour, and how far in from the edge it starts.
_BANDS = ((WOOD, 0), (GOLD, 7), (FELT_DARK, 8), (FELT, 14))
_BADGE_COLOURS = {1: (MINT, INK), 0: (GREY, INK), -1: (RED, PAPER)}


def bare_table(height: int) -> Frame:
    frame = Frame((WIDTH, height), _row_of_felt())
    edge = _near_edge()
    edge.paste(frame.canvas, 0, height - edge.height)
    return frame


@cache
def _row_of_felt() -> bytes:
    side = b"".join(
        bytes([index_of(colour)]) * (next_inset - inset)
        for (colour, inset), (_, next_inset) in pairwise(_BANDS)
    )
    return side + bytes([index_of(FELT)]) * (WIDTH - 2 * len(side)) + side[::-1]


@cache
def _near_edge() -> Sprite:
    """The table's near edge, made of one corner: a sketch of the whole width would take 16 MB."""
    sketch = Sketch(_CORNER + 1, _CORNER + RAIL_HEIGHT)
    for colour, inset in _BANDS:
        sketch.box((inset, -2 * _CORNER, WIDTH, _CORNER - inset), _CORNER - inset, colour)
    corner = sketch.finish(RAIL).indices
    edge = corner.crop((_CORNER, 0, *corner.size)).resize((WIDTH, corner.height))
    edge.paste(corner)
    edge.paste(corner.transpose(Image.Transpose.FLIP_LEFT_RIGHT), (WIDTH - corner.width, 0))
    return Sprite(edge)


@lru_cache(maxsize=64)  # each language has several, and they are slow to draw
def motto(text: str) -> Sprite:
    """The rule of the table, printed along an arc. It goes on bare felt, so it needs no mask."""
    sketch = Sketch(_MOTTO_WIDTH, MOTTO_HEIGHT, scale=2)  # the largest sketch, so the coarsest
    middle, lowest = _MOTTO_WIDTH / 2, MOTTO_HEIGHT - 20

    def on_arc(along: float, offset: float = 0) -> tuple[float, float]:
        angle, radius = along / _MOTTO_RADIUS, _MOTTO_RADIUS + offset
        return middle + radius * math.sin(angle), lowest - _MOTTO_RADIUS + radius * math.cos(angle)

    span = range(-320, 321, 8)
    band = [*(on_arc(x, -17) for x in span), *(on_arc(-x, 17) for x in span)]
    sketch.shape(band, FELT)
    sketch.line([*band, band[0]], FELT_PRINT, 1.5)
    widths = [length(letter, 19 * SCALE) / SCALE + 3 for letter in text]
    shrink = min(1, _MOTTO_ROOM / (sum(widths) or 1))
    widths = [width * shrink for width in widths]
    along = -sum(widths) / 2
    for letter, width in zip(text, widths, strict=True):
        centre = along + width / 2
        tilt = math.degrees(centre / _MOTTO_RADIUS)
        mask = coverage(letter, 19 * shrink * sketch.unit).rotate(
            tilt, Image.Resampling.BICUBIC, expand=True
        )
        sketch.stamp(mask, *on_arc(centre), FELT_PRINT)
        along += width
    return Sprite(sketch.finish().indices)


def badge(text: str, outcome: Outcome | None, active: bool, max_width: int) -> Sprite:
    """A hand's total and result. The result is always a word, so colour only repeats it."""
    paper, ink = (GOLD, INK) if active else (INK, PAPER)
    if outcome:
        paper, ink = (GOLD, INK) if outcome is Outcome.BLACKJACK else _BADGE_COLOURS[outcome.sign]
    arrow = 16 if active else 0
    words_width = min(_width_of_badge_words(text), (max_width - 24 - arrow) * SCALE)
    return _badge(text, words_width, arrow, paper, ink)


@lru_cache(maxsize=1024)
def _width_of_badge_words(text: str) -> int:
    return coverage(text, _BADGE_TEXT).width


@lru_cache(maxsize=256)  # by the room that it takes, so all the layouts that it fits share one
def _badge(text: str, words_width: int, arrow: int, paper: Colour, ink: Colour) -> Sprite:
    words = coverage(text, _BADGE_TEXT)
    words = words.resize((words_width, words.height))
    width = max(words_width // SCALE + 24 + arrow, 48)
    sketch = Sketch(width, BADGE_HEIGHT)
    sketch.box((0, 0, width, BADGE_HEIGHT), BADGE_HEIGHT / 2, paper, INK, 2)
    sketch.stamp(words, (width + arrow) / 2, BADGE_HEIGHT / 2, ink)
    if arrow:
        sketch.shape(((12, 10), (23, 18), (12, 26)), ink)
    return sketch.finish()


@cache
def turn_plate(width: int) -> Sprite:
    """The plate behind the name of whoever is on turn, which points at their cards."""
    height = RAIL_HEIGHT - 12
    sketch = Sketch(width, height + 12)
    sketch.box((0, 12, width, height + 12), 12, GOLD)
    sketch.shape(((width / 2 - 13, 13), (width / 2, 0), (width / 2 + 13, 13)), GOLD)
    return sketch.finish(RAIL)


@lru_cache(maxsize=8)  # one for each width that a seat can have
def rays(width: int, height: int) -> Sprite:
    """The burst behind a blackjack."""
    sketch = Sketch(width, height, scale=2)

    def point(number: int, reach: float) -> tuple[float, float]:
        angle = number * math.pi / _RAYS
        return width * (1 + reach * math.cos(angle)) / 2, height * (1 + reach * math.sin(angle)) / 2

    for size, colour in ((1, GOLD), (0.82, RED)):
        sketch.shape((point(n, size * (0.7 if n % 2 else 1)) for n in range(2 * _RAYS)), colour)
    return sketch.finish()


@cache
def chip(digits: int) -> Sprite:
    """A chip whose colour goes by the size of the stake."""
    colour = (BLUE, RED, INK)[min(max(digits - 2, 0), 2)]
    sketch = Sketch(28, 28)
    sketch.dot(14, 14, 14, PAPER)
    sketch.dot(14, 14, 13, colour)
    for notch in range(6):
        across, down = math.cos(notch * math.pi / 3), math.sin(notch * math.pi / 3)
        sketch.line([(14 + across * r, 14 + down * r) for r in (9.5, 13.4)], PAPER, 4.5)
    sketch.oval((7, 7, 21, 21), None, PAPER, 1.25)
    return sketch.finish()
