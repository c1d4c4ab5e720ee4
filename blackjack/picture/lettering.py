"""Text, in whichever fonts its scripts need."""

import unicodedata
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

from blackjack.picture.palette import Colour, ramp
from blackjack.picture.sprites import Sprite
from blackjack.picture.typefaces import BUNDLED, ONE_SIZE, Typeface, font, typeface_for

_SHRINK_TO = 0.8  # past this, a text that is too long is cut instead
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"


class _Run(NamedTuple):
    """A stretch of text in one font."""

    typeface: Typeface
    text: str


def length(text: str, size: float) -> float:
    drawn_at = _size_to_draw_at(text, size)
    drawn = sum(font(run.typeface, drawn_at).getlength(run.text) for run in _runs(text))
    return drawn * round(size) / drawn_at


def coverage(text: str, size: float) -> Image.Image:
    """The text as a mask whose middle is the middle of its capitals."""
    drawn_at = _size_to_draw_at(text, size)
    if drawn_at != round(size):
        large, scale = coverage(text, drawn_at), round(size) / drawn_at
        width, half_height = max(round(large.width * scale), 1), round(large.height * scale / 2)
        return large.resize((width, 2 * half_height), Image.Resampling.LANCZOS)
    half_height = round(size * (0.66 if _needs_no_shaping(text) else 0.9))
    mask = Image.new("L", (round(length(text, size)) + 2, half_height * 2))
    pen, baseline = 1.0, half_height + round(size * 0.355)
    for run in _runs(text):
        face = font(run.typeface, drawn_at)
        ImageDraw.Draw(mask).text((round(pen), baseline), run.text, 255, face, anchor="ls")
        pen += face.getlength(run.text)
    return mask


@lru_cache(maxsize=768)
def label(text: str, size: int, ink: Colour, paper: Colour, max_width: int = 1_000) -> Sprite:
    """Text for a flat background, made smaller and then shorter until it fits."""
    if (whole := length(text, size)) > max_width:
        size = int(size * max(_SHRINK_TO, max_width / whole))
        while length(text, size) > max_width and len(text) > 2:
            text = text.removesuffix("…")[:-1].rstrip() + "…"
    ink_at = coverage(text, size)
    # Shaped text is taller, so its background would cover its neighbours.
    outline = None if _needs_no_shaping(text) else ink_at.point([0] + [255] * 255, "1")
    indices = ink_at.tobytes().translate(ramp(paper, ink))
    return Sprite(Image.frombytes("L", ink_at.size, indices), outline)


@lru_cache(maxsize=1024)
def drawable(name: str) -> str | None:
    """What can be drawn of the name, or None if that is under half of its letters."""
    name = unicodedata.normalize("NFKC", name)
    kept = (each for each in name if each in _JOINERS or typeface_for(each))
    drawn = " ".join("".join(kept).split()).strip(_JOINERS + " ")
    letters, drawn_letters = (sum(map(str.isalnum, text)) for text in (name, drawn))
    return drawn if drawn and 2 * drawn_letters >= letters else None


@lru_cache(maxsize=2048)
def can_draw(text: str) -> bool:
    return all(each.isspace() or typeface_for(each) for each in text)


def _size_to_draw_at(text: str, size: float) -> int:
    is_bundled = all(face in (BUNDLED, None) for face in map(typeface_for, text))
    return round(size) if is_bundled else ONE_SIZE


def _needs_no_shaping(text: str) -> bool:
    """Whether the text has no script that stacks marks far above and below the line."""
    return not any(face.needs_shaping for face in map(typeface_for, text) if face)


def _runs(text: str) -> list[_Run]:
    """Stretches of one font, from left to right. What no font has is left out, and is no box."""
    runs: list[_Run] = []
    for character, following in pairwise(" " if each.isspace() else each for each in f"{text} "):
        current, typeface = runs[-1].typeface if runs else BUNDLED, typeface_for(character)
        goes_on = current.needs_shaping and typeface_for(following) is current
        if goes_on and character in f" {_JOINERS}":  # shaping must see these
            typeface = current
        if runs and typeface is current and runs[-1].text != " ":
            runs[-1] = _Run(current, runs[-1].text + character)
        elif typeface:
            runs.append(_Run(typeface, character))
    directions = (unicodedata.bidirectional(each) for each in text if each.isalpha())
    if next(directions, "L") != "L":
        runs.reverse()
    return runs
