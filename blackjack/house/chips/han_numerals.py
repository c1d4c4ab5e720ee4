"""Numbers as Japanese writes them, such as 1万5000 and 二千五百."""

import re

from blackjack.house.chips.refusals import BetNotANumber

_DIGITS = str.maketrans("一二三四五六七八九", "123456789")
_SMALL = {"千": 1_000, "百": 100, "十": 10}
_LARGE = {"億": 10**8, "万": 10**4}
_NUMERAL = re.compile(
    r"(?<![\d.,])[\d一二三四五六七八九]*[十百千万億][\d一二三四五六七八九十百千万億]*"
)


def in_digits(text: str) -> str:
    """The text with such a number written in digits. One with decimals is left as it is."""
    return _NUMERAL.sub(lambda found: str(_value(found[0].translate(_DIGITS))), text)


def _value(numeral: str) -> int:
    if re.search(r"[百千万億]\d$", numeral):  # in speech, 1万5 is 15,000
        raise BetNotANumber
    return _in_units(numeral, _LARGE | _SMALL)


def _in_units(numeral: str, units: dict[str, int]) -> int:
    """Read a numeral whose units fall in this order. What follows a unit must be less than it."""
    if not units:
        if not numeral.isdecimal():
            raise BetNotANumber
        return int(numeral)
    (sign, size), *smaller = units.items()
    before, found, after = numeral.partition(sign)
    if not found:
        return _in_units(numeral, dict(smaller))
    rest = _in_units(after, dict(smaller)) if after else 0
    if rest >= size:
        raise BetNotANumber
    return _in_units(before or "1", dict(smaller)) * size + rest
