"""What can be wrong with a catalogue. Run it for a list; the tests fail on any."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message

from blackjack.house.chips.typed_bets import parse_bet
from blackjack.house.options import Options
from blackjack.house.refusal import Refusal
from blackjack.odds.chart import LETTERS
from cogs.views.catalogues import read_catalogue
from cogs.views.coach.strategy import alphabet
from cogs.views.command_names import sentences_of
from cogs.views.language import Language
from cogs.views.notation import notation_of
from scripts import messages

# Discord's limits, less room for the longest values.
_FOR_COMMANDS = 100
_FOR_SHORT_TEXTS = 45  # any of them may be a button, or the title or label of a form
_SHORT = 24
_FOR_THE_BET_FORM = {"100, 2.5k, 25%, half or all": 100, "You have {chips} chip. Bets": 62}
_GROWTH = 1.8  # so that whole messages, which the tests try in English, still fit

# Where speech differs from CLDR: Brazilians say "0 vitórias".
_PLURAL_FORMS = {"pt_BR": "nplurals=3; plural=n == 1 ? 0 : n != 0 && n % 1000000 == 0 ? 1 : 2;"}

_BET_EXAMPLES = "Try `100`, `1,000`, `2.5k`, `25%`, `half` or `all`."
_COMMAND = re.compile(r"`(/[^`]*|mode:\w+|--[\w-]+)")


def problems(file: Path, texts: Catalog) -> Iterator[str]:
    catalogue = messages.load(file)
    if catalogue.locale != Catalog(file.stem).locale:
        yield f"its header names the language {catalogue.locale}"
    usual = _PLURAL_FORMS.get(file.stem) or Catalog(file.stem).plural_forms
    if catalogue.plural_forms != usual:
        yield f"its plural forms should be: {usual}"
    for stale in (*catalogue, *catalogue.obsolete.values()):
        if stale.id and not texts.get(stale.id, stale.context):
            yield f"{stale.id!r}: no longer used; run `make messages`"
    for english in filter(lambda each: each.id, texts):
        for problem in _of_entry(english, catalogue, texts):
            yield f"{english.id!r}: {problem}"
    language = Language(file.stem, read_catalogue(file.stem))
    yield from _of_bets(language)
    letters = "".join(alphabet(language).values())
    if not len(letters) == len(set(letters.lower())) == len(LETTERS) or not letters.isupper():
        yield "the chart needs a different capital letter for each move"


def _of_entry(english: Message, catalogue: Catalog, texts: Catalog) -> Iterator[str]:
    entry, source = catalogue.get(english.id, english.context), _forms(english.id)
    forms = _forms(entry.string) if entry and entry.string else [""]
    if entry is None or entry.fuzzy or not all(forms):
        yield "not translated"
        return
    if _forms(entry.id) != source:
        yield "its English has changed; run `make messages`"
    if len(forms) != (catalogue.num_plurals if english.pluralizable else 1):
        yield f"it needs {catalogue.num_plurals} plural forms"
    for form in forms:
        if _placeholders(form) != _placeholders(source[-1]):
            yield f"its placeholders must be {sorted(_placeholders(source[-1]))}"
        if sorted(_COMMAND.findall(form)) != sorted(_COMMAND.findall(source[-1])):
            yield "commands must stay as they are"
        if _advice(form) != _advice(source[-1]):
            yield "its sentences must match the English, as those with a command can be left out"
        if any(form.count(mark) != source[-1].count(mark) for mark in ("**", "`", "\n")):
            yield "its **, ` and line breaks must match the English"
        if len(form) > (limit := _limit(english, source[-1])):
            yield f"it is longer than {limit} characters"
        for label in re.findall(r"\*\*([A-Z][a-z ]+)\*\*", source[-1]):
            own = catalogue.get(label)
            if texts.get(label) and own and f"**{own.string}**" not in form:
                yield f"it must name the button as **{own.string}**"


def _of_bets(language: Language) -> Iterator[str]:
    expected = [100, 1_000, 2_500, 1_000, 2_000, 4_000]  # of a balance of 4,000
    examples = re.findall(r"`(.*?)`", language.say(_BET_EXAMPLES))
    for example, chips in zip(examples, expected, strict=False):
        try:
            bet = parse_bet(example, 40_000, Options(), notation_of(language))
        except Refusal:
            bet = 0
        if bet != chips * 10:
            yield f"the example bet {example!r} is not read as {chips}"


def _advice(text: str) -> list[list[str]]:
    """The commands in each sentence, for a text with one that a host can leave out."""
    named = [sorted(re.findall(r"`/([a-z-]+)", each)) for each in sentences_of(text)]
    return named if {name for names in named for name in names} - {"blackjack"} else []


def _forms(text: str | tuple[str, ...] | list[str]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)


def _placeholders(text: str) -> set[str]:
    try:
        return {f"{name}{spec}" for _, name, spec, _ in Formatter().parse(text) if name is not None}
    except ValueError:
        return {"a stray brace"}


def _limit(english: Message, text: str) -> int:
    if any(place == messages.COMMANDS for place, _ in english.locations):
        return _FOR_COMMANDS
    for start, limit in _FOR_THE_BET_FORM.items():
        if _forms(english.id)[0].startswith(start):
            return limit
    if len(text) <= _SHORT and not english.context and "{" not in text:
        return _FOR_SHORT_TEXTS
    return max(round(len(text) * _GROWTH), 72)


if __name__ == "__main__":
    every_text = messages.collect()
    found = [
        f"{file.name}: {problem}"
        for file in sorted(messages.LOCALES.glob("*.po"))
        if {file.stem, file.stem.replace("_", "-")} & set(sys.argv[1:]) or not sys.argv[1:]
        for problem in problems(file, every_text)
    ]
    print(*found or ["The catalogues are in order."], sep="\n")
    sys.exit(bool(found))
