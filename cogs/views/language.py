"""Putting values into a reader's language: gettext for sentences, and Babel for the rest.

A message is a whole sentence with named placeholders, never built from fragments, since word
order and case differ between languages. `make messages` collects the texts that are passed to
`say`, `say_as`, `counting`, `about_chips` and `message`.
"""

from collections.abc import Iterable
from copy import copy
from datetime import UTC, datetime
from decimal import Decimal, localcontext
from functools import lru_cache
from gettext import NullTranslations
from typing import Self

from babel import Locale
from babel.dates import format_skeleton
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent, get_decimal_symbol, get_group_symbol
from babel.units import format_unit

from blackjack.engine.chips import TENTHS

from .command_names import CommandNames

_SOME_PLURAL = 2
_MOST_DIGITS = 200  # a refusal repeats the bet that was typed, such as 9e99


def message(text: str) -> str:
    """Mark a text for the catalogue. It is translated later, by `Language.say`."""
    return text


class Language:
    def __init__(self, locale: str, catalogue: NullTranslations) -> None:
        self._locale = Locale.parse(locale)
        self._catalogue = catalogue
        self._translate = lru_cache(maxsize=1024)(catalogue.gettext)  # a press asks thirty times
        self._commands = CommandNames()

    def naming(self, commands: CommandNames) -> Self:
        """The same language, for a bot whose commands have these names."""
        named = copy(self)
        named._commands = commands  # noqa: SLF001
        return named

    def command(self, typed: str) -> str:
        """Write a command that is not part of a text, such as "blackjack mode:solo"."""
        return self._commands.put_in(f"`/{typed}`")

    @property
    def marks(self) -> tuple[str, str]:
        """The marks before decimals, and between thousands."""
        return get_decimal_symbol(self._locale), get_group_symbol(self._locale)

    def say(self, text: str, /, **values: object) -> str:
        return self._fill(self._translate(text), values)

    def say_as(self, context: str, text: str, /, **values: object) -> str:
        """Translate a short text that could be taken in more than one sense."""
        return self._fill(self._catalogue.pgettext(context, text), values)

    def counting(self, one: str, many: str, count: int, /, **values: object) -> str:
        """The form of a message that agrees with `count`, which fills `{count}`."""
        values["count"] = self.number(count)
        return self._fill(self._catalogue.ngettext(one, many, count), values)

    def about_chips(self, one: str, many: str, tenths: int, /, **values: object) -> str:
        """The form of a message that agrees with an amount, which fills `{chips}`."""
        whole, fraction = divmod(abs(tenths), TENTHS)
        values["chips"] = self.chips(tenths)
        if not fraction or self._locale.plural_form(Decimal(tenths) / TENTHS) == "one":
            return self._fill(self._catalogue.ngettext(one, many, whole), values)
        # gettext has no form for a fraction, so the words for that amount replace a plural's.
        plural = self._catalogue.ngettext("{chips} chip", "{chips} chips", _SOME_PLURAL)
        own = self._catalogue.gettext("{decimal} chips").replace("{decimal}", "{chips}")
        text = self._catalogue.ngettext(one, many, _SOME_PLURAL)
        return self._fill(text.replace(plural, own), values)

    def number(self, value: float, decimals: int = 0, *, signed: bool = False) -> str:
        pattern = f"#,##0.{'0' * decimals}" if decimals else "#,##0"
        return _format(value, f"+{pattern};-{pattern}" if signed else pattern, self._locale)

    def chips(self, tenths: int, *, signed: bool = False) -> str:
        pattern = "+#,##0.#;-#,##0.#" if signed and tenths else "#,##0.#"
        return _format(Decimal(f"{tenths}e-1"), pattern, self._locale)

    def percent(self, share: float, decimals: int = 1) -> str:
        usual = self._locale.percent_formats[None].pattern
        pattern = usual.replace("#0", f"#0.{'0' * decimals}") if decimals else usual
        return format_percent(share, pattern, self._locale)

    def day(self, at: float) -> str:
        """The date in UTC, such as "25 Dec"."""
        return format_skeleton("MMMd", datetime.fromtimestamp(at, UTC), locale=self._locale)

    def weekly_time(self, moment: datetime) -> str:
        """A weekday and a time of day, such as "Fri 20:00"."""
        return format_skeleton("EHm", moment.replace(tzinfo=UTC), locale=self._locale)

    def weekday_numbers(self) -> dict[str, int]:
        """The weekdays' names, long and short, in lower case. Monday is 0."""
        names = self._locale.days["format"]
        return {
            form.lower().rstrip("."): number
            for width in ("wide", "abbreviated")
            for number, name in names[width].items()
            for form in (name, name.partition("-")[0])
        }

    def duration(self, seconds: float) -> str:
        """A length of time, such as "90 seconds" or "10 minutes"."""
        minutes, rest = divmod(round(seconds), 60)
        if rest or minutes < 2:
            return format_unit(round(seconds), "duration-second", locale=self._locale)
        return format_unit(minutes, "duration-minute", locale=self._locale)

    def listed(self, items: Iterable[str]) -> str:
        """Join items into a list, such as "Ann, Bo and Cy"."""
        return format_list(list(items), locale=self._locale)

    def _fill(self, text: str, values: dict[str, object]) -> str:
        return self._commands.put_in(text).format_map(values)  # in this order, so names stay text


@lru_cache(maxsize=512)  # Babel parses the pattern anew each time, and most amounts recur
def _format(value: float | Decimal, pattern: str, locale: Locale) -> str:
    with localcontext(prec=_MOST_DIGITS):
        return format_decimal(value, pattern, locale)


ENGLISH = Language("en_GB", NullTranslations())  # British lists have no comma before "and"
