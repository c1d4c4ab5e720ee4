"""The words and marks with which a language's members type a bet or a time."""

from functools import cache

from blackjack.house.chips.notation import ENGLISH_NOTATION, Notation, folded
from blackjack.house.tournaments.typed_times import Meaning, Relative

from .language import ENGLISH, Language

_MORE_ENGLISH: dict[str, Meaning] = {
    "tues": 1,
    "thur": 3,
    "thurs": 3,
    "tmrw": Relative.TOMORROW,
    "a.m": "am",
    "p.m": "pm",
    "noon": "12:00",
}


@cache
def notation_of(language: Language) -> Notation:
    if language is ENGLISH:
        return ENGLISH_NOTATION
    say_as = language.say_as
    words = {
        "all": say_as("typed as a bet; list the ways, with | between", "all"),
        "half": say_as("typed as a bet; list the ways, with | between", "half"),
        "min": say_as("typed as a bet; list the ways, with | between", "min"),
    }
    suffixes = {
        "k": say_as("typed after a number for a thousand; only sure ways, with | between", "k"),
        "m": say_as("typed after a number for a million; only sure ways, with | between", "m"),
        "e4": say_as("typed after a number for ten thousand, or else e4", "e4"),
        "": say_as("typed after a bet; list the forms, with | between", "chip|chips"),
    }
    return Notation(*language.marks, _by_form(words), _by_form(suffixes), False)


@cache
def time_words(language: Language) -> dict[str, Meaning]:
    """The words of a typed time. The English ones always work."""
    say_as = language.say_as
    meanings: dict[Meaning, str] = {
        Relative.TODAY: say_as("typed in a time; list the ways, with | between", "today|tonight"),
        Relative.TOMORROW: say_as("typed in a time; list the ways, with | between", "tomorrow"),
        "h": say_as("typed after an hour; list the ways, with | between", "h"),
        "m": say_as("typed after the minutes; list the ways, with | between", "min"),
        " ": say_as("typed around a day or an hour, and ignored; with | between", "at|on"),
    }
    own = {form: meaning for meaning, forms in meanings.items() for form in forms.split("|")}
    english = _MORE_ENGLISH if language is ENGLISH else time_words(ENGLISH)
    return {**english, **language.weekday_numbers(), **own}


def _by_form(listed: dict[str, str]) -> tuple[tuple[str, str], ...]:
    return tuple(
        (folded(form.strip()), english)
        for english, forms in listed.items()
        for form in forms.split("|")
    )
