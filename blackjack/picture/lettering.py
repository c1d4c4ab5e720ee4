"""Text in the bundled font."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from blackjack.picture.palette import Colour, ramp
from blackjack.picture.sprites import Sprite

_FONT_FILE = Path(__file__).with_name("fonts") / "RobotoSlab-Bold.otf"
_IN_NO_FONT = "\U0010ffff"
_SHRINK_TO = 0.8  # past this, a text that is too long is cut instead


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)


def coverage(text: str, size: float) -> Image.Image:
    """The text as a mask whose middle is the middle of its capitals."""
    face = font(round(size))
    mask = Image.new("L", (round(face.getlength(text)) + 2, round(size * 0.66) * 2))
    baseline = mask.height // 2 + round(size * 0.355)
    ImageDraw.Draw(mask).text((1, baseline), text, 255, face, anchor="ls")
    return mask


@lru_cache(maxsize=768)
def label(text: str, size: int, ink: Colour, paper: Colour, max_width: int = 1_000) -> Sprite:
    """Text for a flat background, made smaller and then shorter until it fits."""
    length = font(size).getlength(text)
    if length > max_width:
        size = int(size * max(_SHRINK_TO, max_width / length))
        while font(size).getlength(text) > max_width and len(text) > 2:
            text = text.removesuffix("…")[:-1].rstrip() + "…"
    return Sprite(coverage(text, size).point(ramp(paper, ink)))


@lru_cache(maxsize=1024)
def drawable(name: str) -> str | None:
    """What the font can draw of the name, or None if that is under half of its letters."""
    name = unicodedata.normalize("NFKC", name)
    drawn = " ".join("".join(filter(_has_glyph, name)).split())
    letters, drawn_letters = (sum(map(str.isalnum, text)) for text in (name, drawn))
    return drawn if drawn and 2 * drawn_letters >= letters else None


@lru_cache(maxsize=4096)
def _has_glyph(character: str) -> bool:
    if unicodedata.category(character)[0] in "CM":
        return False
    if character == " ":
        return True
    return coverage(character, 20).tobytes() != coverage(_IN_NO_FONT, 20).tobytes()
