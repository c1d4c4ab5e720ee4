"""How a member's language writes a bet."""

import unicodedata
from typing import NamedTuple


class Notation(NamedTuple):
    decimal_mark: str = "."
    group_mark: str = ","
    # What its own words and suffixes are in English, by their `folded` form.
    words: tuple[tuple[str, str], ...] = ()
    suffixes: tuple[tuple[str, str], ...] = ()
    has_english_suffixes: bool = True  # m, b and t, which mean a thousand in some languages


ENGLISH_NOTATION = Notation()


def folded(text: str) -> str:
    """The text without case or accents, which people leave out when they type."""
    letters = unicodedata.normalize(
        "NFD", text.casefold().replace("\N{LATIN SMALL LETTER DOTLESS I}", "i")
    )
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
