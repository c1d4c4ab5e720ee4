"""Finding a Discord locale's catalogue. To add a language, put its `.po` file beside the others."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO

import discord
from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from .language import ENGLISH, Language

CHOICE = "a command's choice"  # the context of those entries
FOLDER = files("blackjack") / "locales"

_ENGLISH_LOCALE = discord.Locale.british_english.value


@cache
def language_for(locale: str) -> Language:
    """The language of a Discord locale, or English.

    Numbers go by the whole locale, as in es-419.
    """
    name = _catalogue_name(locale)
    return Language(locale.replace("-", "_"), read_catalogue(name)) if name else ENGLISH


def supported_locales() -> list[str]:
    translated = (each.value for each in discord.Locale if _catalogue_name(each.value))
    return [_ENGLISH_LOCALE, *sorted(translated)]


def own_name(locale: str) -> str:
    """What a language calls itself."""
    parsed = Locale.parse("en" if locale == _ENGLISH_LOCALE else locale.replace("-", "_"))
    return parsed.get_display_name() or locale


@cache
def read_catalogue(name: str) -> NullTranslations:
    """Compile a `.po` file. With no build step, an edited one needs only a restart."""
    compiled = BytesIO()
    with (FOLDER / f"{name}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    return GNUTranslations(BytesIO(compiled.getvalue()))


def _catalogue_name(locale: str) -> str | None:
    """The name of a locale's catalogue: for pt-BR it is pt_BR, or else pt."""
    if locale not in {each.value for each in discord.Locale}:
        return None
    names = (locale.replace("-", "_"), locale.partition("-")[0])
    return next((name for name in names if (FOLDER / f"{name}.po").is_file()), None)
