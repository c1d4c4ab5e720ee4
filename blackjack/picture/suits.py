"""The four suit signs, which differ in outline as well as in colour."""

from collections.abc import Iterator

from blackjack.picture.palette import INK, RED, Colour
from blackjack.picture.sprites import Point, Sketch


def suit_colour(suit: str) -> Colour:
    return RED if suit in "HD" else INK


def draw_suit(sketch: Sketch, suit: str, x: float, y: float, size: float) -> None:
    colour, radius = suit_colour(suit), size / 2
    for half in _RIGHT_HALVES[suit]:
        outline = [*half, *((-across, down) for across, down in reversed(half))]
        sketch.shape(((x + across * radius, y + down * radius) for across, down in outline), colour)
    if suit == "C":
        for across, down in ((0, -0.54), (-0.52, 0.18), (0.52, 0.18)):
            sketch.dot(x + across * radius, y + down * radius, 0.46 * radius, colour)


def curve(*points: Point) -> Iterator[Point]:
    """A chain of cubic Bézier curves: a start, then two handles and an end for each."""
    for start in range(0, len(points) - 1, 3):
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = points[start : start + 4]
        for step in range(17):
            t = step / 16
            a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
            yield a * ax + b * bx + c * cx + d * dx, a * ay + b * by + c * cy + d * dy


_HEART = list(
    curve((0, -0.5), (0.15, -1.1), (0.96, -1.1), (0.96, -0.35), (0.96, 0.15), (0.3, 0.5), (0, 1))
)
_SPADE = list(
    curve((0, -1), (0.3, -0.55), (0.9, -0.25), (0.9, 0.2), (0.9, 0.72), (0.2, 0.75), (0, 0.25))
)
_DIAMOND = list(
    curve((0, -1), (0.2, -0.62), (0.5, -0.26), (0.8, 0), (0.5, 0.26), (0.2, 0.62), (0, 1))
)
_STEM = list(curve((0.09, -0.2), (0.05, 0.5), (0.14, 0.8), (0.4, 1)))
_RIGHT_HALVES = {"H": [_HEART], "D": [_DIAMOND], "S": [_SPADE, _STEM], "C": [_STEM]}
