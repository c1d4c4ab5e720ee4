"""Card faces and backs. The index is large, so that a fanned hand reads on a phone."""

from functools import cache

from blackjack.engine.cards import Card
from blackjack.picture.courts import draw_court
from blackjack.picture.lettering import coverage
from blackjack.picture.palette import BLUE, FELT, FELT_DARK, FELT_PRINT, GOLD, INK, PAPER, Colour
from blackjack.picture.sprites import Sketch, Sprite
from blackjack.picture.suits import draw_suit, suit_colour

# At a zoom of 1:
WIDTH = 72
HEIGHT = 100
INDEX_WIDTH = 31  # what must stay uncovered for the rank and suit to show
INDEX_HEIGHT = 58
GLOW = 4


@cache
def card_face(card: Card, zoom: float, backdrop: Colour = FELT) -> Sprite:
    sketch = _blank(zoom, shadow=backdrop == FELT)
    if card.rank in "JQK":
        draw_court(sketch, card.rank, card.suit)
    elif card.rank == "A":
        sketch.oval((32, 52, 68, 88), None, GOLD, 1.6)
        draw_suit(sketch, card.suit, 50, 70, 24)
    else:
        draw_suit(sketch, card.suit, 49.5, 71, 34)
    _draw_index(sketch, card)
    return sketch.finish(backdrop)


@cache
def covered_card(card: Card, zoom: float) -> Sprite:
    """A card's index alone, so that no sliver of art peeks out from under the next card."""
    sketch = _blank(zoom)
    _draw_index(sketch, card)
    return sketch.finish()


@cache
def card_back(zoom: float) -> Sprite:
    sketch = _blank(zoom)
    sketch.box((5, 5, WIDTH - 5, HEIGHT - 5), 3.5, BLUE)
    for row in range(9):
        for column in range(5 - row % 2):
            x, y = 15 + 10.5 * column + 5.25 * (row % 2), 15 + 8.75 * row
            sketch.shape(((x, y - 4), (x + 2.6, y), (x, y + 4), (x - 2.6, y)), PAPER)
    sketch.box((8, 8, WIDTH - 8, HEIGHT - 8), 2, None, GOLD, 0.8)
    sketch.dot(36, 50, 18, BLUE)
    sketch.dot(36, 50, 15, GOLD)
    draw_suit(sketch, "S", 36, 49.5, 18)
    return sketch.finish()


@cache
def card_glow(zoom: float) -> Sprite:
    """The glow behind the newest card."""
    sketch = Sketch(WIDTH + 2 * GLOW, HEIGHT + 2 * GLOW, zoom)
    sketch.box((0, 0, WIDTH + 2 * GLOW, HEIGHT + 2 * GLOW), 7 + GLOW, GOLD)
    return sketch.finish()


@cache
def card_spot(zoom: float) -> Sprite:
    """The outline on the felt where cards will go."""
    sketch = Sketch(WIDTH, HEIGHT, zoom)
    sketch.box((0, 0, WIDTH, HEIGHT), 7, FELT_DARK, FELT_PRINT, 1.5)
    sketch.shape(((36, 38), (45, 50), (36, 62), (27, 50)), FELT_PRINT)
    return sketch.finish()


@cache
def ace_tag(value: int) -> Sprite:
    """The tag that says what a solo ace is fixed at."""
    sketch = Sketch(38, 30)
    sketch.box((0, 0, 38, 30), 8, GOLD)
    sketch.stamp(coverage(f"={value}", 20 * sketch.unit), 19, 15, INK)
    return sketch.finish(PAPER)


def _blank(zoom: float, *, shadow: bool = True) -> Sketch:
    sketch = Sketch(WIDTH, HEIGHT + 3, zoom)
    if shadow:
        sketch.box((0, 3, WIDTH, HEIGHT + 3), 7, FELT_DARK)
    sketch.box((0, 0, WIDTH, HEIGHT), 7, PAPER, INK, 1 / zoom)
    return sketch


def _draw_index(sketch: Sketch, card: Card) -> None:
    rank = coverage(card.rank, 32 * sketch.unit)
    rank = rank.resize((min(rank.width, round(27 * sketch.unit)), rank.height))
    sketch.stamp(rank, 16.5, 18.5, suit_colour(card.suit))
    draw_suit(sketch, card.suit, 16.5, 45, 20)
