"""The king, queen and jack, as busts in the lower right of a card that is 72 by 100."""

from blackjack.picture.palette import BLUE, GOLD, GREY, INK, PAPER, RED, SKIN, WOOD, Colour
from blackjack.picture.sprites import Point, Sketch
from blackjack.picture.suits import curve

_X = 47  # the figure's centre line


def draw_court(sketch: Sketch, rank: str, suit: str) -> None:
    robe, trim = (RED, BLUE) if suit in "HD" else (BLUE, RED)
    shoulders = _both_sides(*curve((0, 66), (12, 66), (20, 72), (20, 93)))
    sketch.shape(shoulders, robe, INK)
    {"K": _king, "Q": _queen, "J": _jack}[rank](sketch, trim)


def _king(sketch: Sketch, trim: Colour) -> None:
    sketch.shape(_both_sides((5, 68), (5, 93)), GOLD, INK)
    sketch.shape(_both_sides((12, 38), (15, 58), (10, 64)), GREY, INK)
    _face(sketch)
    beard = curve((0, 56), (5, 55), (8, 57), (10.5, 51), (13, 66), (6, 74), (0, 80))
    sketch.shape(_both_sides(*beard), PAPER, INK)
    sketch.line(_at((-3, 61), (3, 61)), RED, 1.4)
    sketch.shape(_both_sides((0, 15), (5.5, 29), (15, 20), (12, 40)), GOLD, INK)
    for x, y in _at((0, 14), (-15, 19), (15, 19), (0, 34)):
        sketch.dot(x, y, 2.4, trim)


def _queen(sketch: Sketch, trim: Colour) -> None:
    hair = curve((0, 33), (16, 33), (13, 52), (18, 68), (18, 75), (8, 75), (0, 72))
    sketch.shape(_both_sides(*hair), WOOD, INK)
    sketch.shape(_both_sides((3.5, 60), (4, 69), (9, 73), (0, 85)), SKIN, INK)
    _face(sketch)
    sketch.oval((_X - 2.8, 56.5, _X + 2.8, 59.5), RED)
    fringe = curve((0, 35), (8, 35), (11, 40), (11, 49), (8, 44), (3, 43), (0, 39))
    sketch.shape(_both_sides(*fringe), WOOD)
    sketch.shape(_both_sides((0, 22), (3, 30), (7, 25), (8, 31), (13, 28), (10, 37)), GOLD, INK)
    sketch.dot(_X, 21, 2.4, trim)
    for x, y in _at((-4, 73.5), (0, 76), (4, 73.5)):
        sketch.dot(x, y, 1.7, trim)


def _jack(sketch: Sketch, trim: Colour) -> None:
    sketch.shape(_at((-15, 72), (-9, 69), (14, 93), (5, 93)), GOLD, INK)
    sketch.shape(_both_sides((12, 38), (15, 59), (8, 60)), GOLD, INK)
    sketch.shape(_both_sides((5, 61), (11, 68), (5, 74), (0, 69)), PAPER, INK)
    _face(sketch)
    sketch.line(curve(*_at((-3.5, 57), (-1.5, 59.5), (1.5, 59.5), (3.5, 57))), RED, 1.2)
    feather = curve(*_at((3, 33), (2, 22), (10, 15), (19, 14), (19, 24), (13, 31), (3, 33)))
    sketch.shape(feather, GOLD, INK)
    cap = curve(*_at((-13, 42), (-22, 32), (-2, 23), (10, 31), (14, 33), (14, 38), (12, 41)))
    sketch.shape(cap, trim, INK)


def _face(sketch: Sketch) -> None:
    sketch.oval((_X - 10.5, 35, _X + 10.5, 65), SKIN, INK, 0.9)
    for x, y in _at((-4.2, 48.5), (4.2, 48.5)):
        sketch.dot(x, y, 1.4, INK)


def _at(*points: Point) -> list[Point]:
    return [(_X + x, y) for x, y in points]


def _both_sides(*right: Point) -> list[Point]:
    return _at(*right, *((-x, y) for x, y in reversed(right)))
