"""Members' names as text: shown as typed, with nothing in them taking effect."""

import re
import unicodedata

from blackjack.house.games.game import ERASED_ID, Entrant, Seat
from cogs.views.language import Language

MAX_NAME_LENGTH = 32

_MARKUP = re.compile(r"([\\*_~|`<>#\-\[\]():.])")
_LAYOUT_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"  # fillers, and an empty Braille cell
_RIGHT_TO_LEFT = ("R", "AL", "AN")


def name_of(player: Seat | Entrant, language: Language) -> str:
    """What to call whoever has a seat or a hand. This is not yet safe to show."""
    if player.member_id == ERASED_ID:
        return language.say("A former player")
    if player.member_id < ERASED_ID:
        return language.say("Bot {number}", number=-player.member_id)
    return player.name


def is_blank(name: str) -> bool:
    return all(c in _BLANK_LETTERS or unicodedata.category(c)[0] in "CMZ" for c in name)


def plain(name: str, limit: int = MAX_NAME_LENGTH) -> str:
    """For places without markdown, such as labels and alt text."""
    name = "?" if is_blank(name) else _LAYOUT_CONTROLS.sub("", name).strip()
    if len(name) > limit:
        name = name[: limit - 1] + "…"
    if not name.isascii() and any(unicodedata.bidirectional(c) in _RIGHT_TO_LEFT for c in name):
        # Or it would pull the cards and totals beside it into its own direction.
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name


def escaped(name: str, limit: int = MAX_NAME_LENGTH) -> str:
    return _MARKUP.sub(r"\\\1", plain(name, limit)).replace("@", "@\N{ZERO WIDTH SPACE}")
