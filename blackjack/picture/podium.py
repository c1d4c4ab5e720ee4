"""The podium at the end of a tournament."""

from functools import cache

from PIL import Image

from blackjack.picture import furniture
from blackjack.picture.furniture import RAIL_HEIGHT, WIDTH
from blackjack.picture.lettering import drawable, label
from blackjack.picture.palette import FELT, GOLD, INK, PAPER, RAIL, SKIN, WOOD, index_of
from blackjack.picture.scene import Podium, Step
from blackjack.picture.sprites import Sketch, Sprite

_HEIGHT = 520
_FLOOR = _HEIGHT - RAIL_HEIGHT - 30
_ROOM = 600
_STEP_HEIGHTS = {1: 180, 2: 135, 3: 100, 4: 70}
_STEP_COLOURS = {1: GOLD, 2: PAPER, 3: SKIN, 4: SKIN}
_LEFT_TO_RIGHT = (1, 0, 2, 3)  # the winner stands between the next two


def render_podium(podium: Podium) -> bytes:
    frame = furniture.bare_table(_HEIGHT)
    canvas = frame.canvas
    steps = [podium.steps[index] for index in _LEFT_TO_RIGHT if index < len(podium.steps)]
    width = min(_ROOM // len(steps), 240)
    for index, step in enumerate(steps):
        _draw_step(canvas, step, (WIDTH + (2 * index + 1 - len(steps)) * width) // 2, width)
    title = label(podium.motto, 30, GOLD, RAIL, _ROOM)
    title.centre(canvas, WIDTH // 2, _HEIGHT - RAIL_HEIGHT // 2)
    return frame.png()


def _draw_step(canvas: Image.Image, step: Step, centre: int, width: int) -> None:
    top, colour = _FLOOR - _STEP_HEIGHTS[step.place], _STEP_COLOURS[step.place]
    canvas.paste(index_of(colour), (centre - width // 2 + 3, top, centre + width // 2 - 3, _FLOOR))
    label(str(step.place), 52, INK, colour).centre(canvas, centre, top + 36)
    label(step.caption, 24, GOLD, FELT, width - 8).centre(canvas, centre, top - 22)
    name = drawable(step.name) or step.undrawable_name
    label(name, 30, PAPER, FELT, width - 8).centre(canvas, centre, top - 58)
    if step.place == 1:
        _cup().centre(canvas, centre, top - 150)


@cache
def _cup() -> Sprite:
    sketch = Sketch(120, 124)
    for handle in ((2, 12, 44, 58), (76, 12, 118, 58)):
        sketch.oval(handle, None, GOLD, 7)
    sketch.oval((22, 0, 98, 80), GOLD)
    sketch.box((22, 0, 98, 42), 3, GOLD)
    sketch.box((53, 74, 67, 100), 2, GOLD)
    sketch.box((38, 96, 82, 108), 4, GOLD)
    sketch.box((30, 106, 90, 124), 4, WOOD)
    return sketch.finish()
