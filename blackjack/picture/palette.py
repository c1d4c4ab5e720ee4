"""The fixed palette: a few colours, and the blends that their smooth edges need."""

from functools import cache

from PIL import Image

Colour = tuple[int, int, int]

FELT = (20, 104, 72)
FELT_DARK = (12, 76, 52)
FELT_PRINT = (140, 196, 156)
RAIL = (36, 28, 28)
WOOD = (112, 68, 40)
PAPER = (252, 248, 240)
INK = (24, 28, 36)
GREY = (176, 172, 168)
RED = (200, 32, 48)
BLUE = (36, 72, 140)
GOLD = (248, 200, 80)
SKIN = (248, 216, 180)
MINT = (132, 232, 164)
ROSE = (252, 156, 148)

_BLENDS = (
    *((FELT, other) for other in (FELT_DARK, FELT_PRINT, PAPER, GOLD, INK, RED, BLUE)),
    *((RAIL, other) for other in (WOOD, PAPER, GOLD, GREY, MINT, ROSE)),
    *((PAPER, other) for other in (INK, RED, BLUE, GOLD, FELT_DARK)),
    *((INK, other) for other in (GOLD, SKIN, MINT, RED, BLUE)),
    *((GOLD, other) for other in (RED, BLUE, WOOD, FELT_DARK)),
    (SKIN, RED),
)
_STEPS = 8


def blend(paper: Colour, ink: Colour, share: float) -> Colour:
    red, green, blue = (round(p + (i - p) * share) for p, i in zip(paper, ink, strict=True))
    return red, green, blue


_COLOURS = list(
    dict.fromkeys(blend(*pair, step / _STEPS) for pair in _BLENDS for step in range(_STEPS + 1))
)
PALETTE = bytes(channel for colour in _COLOURS for channel in colour)
_REFERENCE = Image.new("P", (1, 1))
_REFERENCE.putpalette(PALETTE)


def to_indices(image: Image.Image) -> Image.Image:
    """An RGB image as palette indices, held in mode L so that pasting copies them as they are."""
    mapped = image.quantize(palette=_REFERENCE, dither=Image.Dither.NONE)
    return Image.frombytes("L", mapped.size, mapped.tobytes())


@cache
def index_of(colour: Colour) -> int:
    return to_indices(Image.new("RGB", (1, 1), colour)).tobytes()[0]


@cache
def ramp(paper: Colour, ink: Colour) -> bytes:
    """The index for each coverage, 0 to 255, of `ink` on `paper`."""
    strip = Image.new("RGB", (256, 1))
    strip.putdata([blend(paper, ink, round(n / 255 * _STEPS) / _STEPS) for n in range(256)])
    return to_indices(strip).tobytes()
