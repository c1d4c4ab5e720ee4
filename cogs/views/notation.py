"""The words and marks with which a language's members type a bet."""

from functools import cache

from blackjack.house.chips.notation import ENGLISH_NOTATION, Notation, folded

from .language import ENGLISH, Language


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


def _by_form(listed: dict[str, str]) -> tuple[tuple[str, str], ...]:
    return tuple(
        (folded(form.strip()), english)
        for english, forms in listed.items()
        for form in forms.split("|")
    )
