"""Members' names as text: shown as typed, with nothing in them taking effect."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from blackjack.house.tables.players import ERASED_ID, Player, Seat

from .language import Language

MAX_NAME_LENGTH = 32

_MARKUP = re.compile(r"([\\*_~|`<>#\-\[\]():.])")
_LAYOUT_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"  # fillers, and an empty Braille cell
_RIGHT_TO_LEFT = ("R", "AL", "AN")


class Names:
    """What to call each player at one game, so that no two are alike and none is the dealer."""

    def __init__(self, players: Iterable[Seat | Player], language: Language) -> None:
        self._language = language
        self._numbers: dict[int, int] = {}  # by member, in the order of the table
        self._names: dict[int, str] = {}
        for player in players:
            if player.member_id not in self._names:
                self._numbers[player.member_id] = len(self._numbers) + 1
                self._names[player.member_id] = name_of(player, language)
        self._likenesses = list(map(_likeness, [language.say("Dealer"), *self._names.values()]))

    def raw(self, player: Seat | Player, limit: int = MAX_NAME_LENGTH) -> str:
        """A player's name, not yet escaped, with a number within `limit` if another is alike."""
        name = self._names.get(player.member_id) or name_of(player, self._language)
        number = self._numbers.get(player.member_id)
        if number and is_blank(name):
            return self._language.say("Seat {number}", number=number)
        if number and self._likenesses.count(_likeness(name)) > 1:
            return f"{name[: limit - 4]} ({number})"
        return name

    def bold(self, player: Seat | Player, limit: int = MAX_NAME_LENGTH) -> str:
        return f"**{escaped(self.raw(player, limit), limit)}**"


def name_of(player: Seat | Player, language: Language) -> str:
    if player.member_id == ERASED_ID:
        return language.say("A former player")
    if player.member_id < ERASED_ID:
        return language.say("Bot {number}", number=-player.member_id)
    return player.name


@lru_cache(maxsize=1024)
def _likeness(name: str) -> str:
    """The form in which names that differ only in case, style or decoration are equal."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(filter(str.isalnum, folded)) or folded


@lru_cache(maxsize=1024)
def is_blank(name: str) -> bool:
    return all(c in _BLANK_LETTERS or unicodedata.category(c)[0] in "CMZ" for c in name)


def plain(name: str, limit: int = MAX_NAME_LENGTH) -> str:
    """A name for places without markdown, such as labels and alt text."""
    name = "?" if is_blank(name) else _LAYOUT_CONTROLS.sub("", name).strip()
    if len(name) > limit:
        name = name[: limit - 1] + "…"
    if not name.isascii() and any(unicodedata.bidirectional(c) in _RIGHT_TO_LEFT for c in name):
        # Or it would pull the cards and totals beside it into its own direction.
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name


@lru_cache(maxsize=1024)
def escaped(name: str, limit: int = MAX_NAME_LENGTH) -> str:
    return _MARKUP.sub(r"\\\1", plain(name, limit)).replace("@", "@\N{ZERO WIDTH SPACE}")
