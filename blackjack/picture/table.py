"""Laying a scene out. The width is fixed, and so is the height, unless hands need more."""

from math import ceil

from PIL import Image

from blackjack.engine.view import HandView
from blackjack.picture import furniture
from blackjack.picture.furniture import RAIL_HEIGHT, WIDTH
from blackjack.picture.hands import HandLayout
from blackjack.picture.lettering import drawable, label
from blackjack.picture.palette import GOLD, GREY, INK, MINT, PAPER, RAIL, ROSE
from blackjack.picture.png import Frame
from blackjack.picture.scene import LabelledHand, Place, Scene

SMALL, LARGE = 1.0, 1.3

_SIDE = 16
_TOP = 6
_NARROWEST_HAND = 170
_DEALER_WIDTH = 520
_MOTTO_GAP = 48  # the rest of the arc rises beside the dealer
_ABOVE_RAIL = 24
# A picture wider than 11:7 makes the buttons jump as it loads, and so does a change of height.
# These have room for the usual hands: a second row of cards, and a note on insurance.
_HEIGHT, _HEIGHT_WITH_DEALER = 460, 540
_NO_CARDS = LabelledHand(HandView((), 0))


def render(scene: Scene) -> bytes:
    return compose(scene).png()


def compose(scene: Scene) -> Frame:
    column = (WIDTH - 2 * _SIDE) // len(scene.places)
    is_roomy = all(
        column // max(len(place.hands), 1) >= 2 * _NARROWEST_HAND for place in scene.places
    )
    zoom = LARGE if is_roomy else SMALL
    dealer = (
        HandLayout(scene.dealer, _DEALER_WIDTH, zoom, is_dealers=True) if scene.dealer else None
    )
    seats = [_SeatLayout(place, column, zoom) for place in scene.places]
    seats_top = _TOP + (dealer.height + _MOTTO_GAP if dealer else furniture.MOTTO_HEIGHT + 14)
    needed = seats_top + max(seat.height for seat in seats) + _ABOVE_RAIL + RAIL_HEIGHT
    height = max(needed, _HEIGHT_WITH_DEALER if dealer else _HEIGHT)
    seats_bottom = height - _ABOVE_RAIL - RAIL_HEIGHT

    frame = furniture.bare_table(height)
    canvas = frame.canvas
    motto = furniture.motto(scene.motto)
    motto.paste(canvas, (WIDTH - motto.width) // 2, seats_top - motto.height - 2)
    if dealer:
        dealer.draw(canvas, WIDTH // 2, _TOP)
    for index, (place, seat) in enumerate(zip(scene.places, seats, strict=True)):
        centre = _SIDE + column * index + column // 2
        seat.draw(canvas, centre, seats_bottom - seat.height)
        _draw_name(canvas, place, centre, min(column - 8, 300))
    return frame


class _SeatLayout:
    """A seat's hands, side by side where its column is wide enough and stacked where not."""

    def __init__(self, place: Place, width: int, zoom: float) -> None:
        hands = place.hands or (_NO_CARDS,)
        row_count = ceil(len(hands) / (width // _NARROWEST_HAND))
        per_row = ceil(len(hands) / row_count)
        self._cell = width // per_row
        layouts = [HandLayout(hand, self._cell, zoom) for hand in hands]
        self._rows = [layouts[i : i + per_row] for i in range(0, len(layouts), per_row)]
        self.height = sum(max(hand.height for hand in row) for row in self._rows)

    def draw(self, canvas: Image.Image, centre: int, top: int) -> None:
        for row in self._rows:
            top += max(hand.height for hand in row)
            for index, hand in enumerate(row):
                x = centre + (2 * index + 1 - len(row)) * self._cell // 2
                hand.draw(canvas, x, top - hand.height)


def _draw_name(canvas: Image.Image, place: Place, centre: int, width: int) -> None:
    middle = canvas.height - RAIL_HEIGHT // 2
    paper, ink, caption_ink = RAIL, PAPER, {1: MINT, 0: GREY, -1: ROSE}[place.sign]
    if place.on_turn:
        paper, ink, caption_ink = GOLD, INK, INK
        furniture.turn_plate(width).centre(canvas, centre, middle - 6)
    if place.is_open:
        ink = GREY
    name = drawable(place.name) or place.undrawable_name
    if place.caption:
        label(place.caption, 20, caption_ink, paper, width - 24).centre(canvas, centre, middle + 14)
        middle -= 13
    label(name, 24, ink, paper, width - 24).centre(canvas, centre, middle)
