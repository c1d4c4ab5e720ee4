"""The bundled font, and the machine's Noto fonts for other scripts. Each loads on first need."""

import os
import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont, features

# Each size of a Noto font is slow to open, so text that needs one is drawn at this and scaled.
ONE_SIZE = 48

_OTHER_FONTS_SCALE = 0.92  # they reach higher and lower than the bundled one
_IN_NO_FONT = "\U0010ffff"
_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    f"{os.environ.get('WINDIR', 'C:/Windows')}/Fonts",
)


class Typeface(NamedTuple):
    file: str
    needs_shaping: bool = False  # its letters change with their neighbours


BUNDLED = Typeface("RobotoSlab-Bold.otf")

_CJK = Typeface("NotoSansCJK-Bold.ttc")
# By the first word of a character's Unicode name.
_BY_SCRIPT = {
    **dict.fromkeys(("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO"), _CJK),
    **dict.fromkeys(("KATAKANA-HIRAGANA", "FULLWIDTH"), _CJK),
    **dict.fromkeys(("ARABIC", "ARABIC-INDIC"), Typeface("NotoSansArabic-Bold.ttf", True)),
    "HEBREW": Typeface("NotoSansHebrew-Bold.ttf", True),
    "THAI": Typeface("NotoSansThai-Bold.ttf", True),
    "DEVANAGARI": Typeface("NotoSansDevanagari-Bold.ttf", True),
}


@lru_cache(maxsize=32)
def font(typeface: Typeface, size: int) -> ImageFont.FreeTypeFont:
    layout = ImageFont.Layout.RAQM if typeface.needs_shaping else ImageFont.Layout.BASIC
    if typeface is not BUNDLED:
        size = round(size * _OTHER_FONTS_SCALE)
    return ImageFont.truetype(str(_path_of(typeface)), size, layout_engine=layout)


@lru_cache(maxsize=8192)
def typeface_for(character: str) -> Typeface | None:
    """The typeface for a character, or None if nothing on this machine can draw it properly."""
    if character == " ":
        return BUNDLED
    typeface = _BY_SCRIPT.get(unicodedata.name(character, "").partition(" ")[0], BUNDLED)
    kinds_left_out = "C" if typeface.needs_shaping else "CM"  # controls, and combining marks
    if unicodedata.category(character)[0] in kinds_left_out or _path_of(typeface) is None:
        return None
    glyph = _glyph(typeface, character)
    return typeface if any(glyph) and glyph != _glyph(typeface, _IN_NO_FONT) else None


def _glyph(typeface: Typeface, character: str) -> bytes:
    return bytes(font(typeface, ONE_SIZE).getmask(character))


@cache
def _path_of(typeface: Typeface) -> Path | None:
    if typeface is BUNDLED:
        return Path(__file__).with_name("fonts") / typeface.file
    if typeface.needs_shaping and not features.check("raqm"):
        return None
    for folder in _FOLDERS:
        # A service may have no home, or one that it cannot read; and a font may be broken.
        with suppress(OSError, RuntimeError):
            for path in Path(folder).expanduser().rglob(typeface.file):
                ImageFont.FreeTypeFont(path)
                return path
    return None
