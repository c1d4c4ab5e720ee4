"""Bets as members type them. A bet is taken exactly as it was meant, or refused."""

import re
import unicodedata
from fractions import Fraction

from blackjack.engine.chips import TENTHS
from blackjack.house.chips import refusals
from blackjack.house.options import Options

MAX_BET_LENGTH = 32

_WORDS = {"half": "50%", **dict.fromkeys(("all", "all in", "all-in", "allin", "max"), "100%")}
_MULTIPLIERS = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "t": 10**12}
_CURRENCY = (
    r"(?:(?:us|ca|au|nz|hk|mx|nt|cn|jp|[acrs])?¤|usd|eur|gbp|chf|jpy|brl|pln|rub|inr"
    r"|kr|zł|kč|ft|lei|tl|rp|rm|rs|руб|грн|лв|円|元|원|đ|chips?)"  # noqa: RUF001
)
_AMOUNT = re.compile(
    rf"(?:{_CURRENCY} ?)?\+?"
    r"(?P<whole>[1-9]\d{0,2}(?:[, _']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|\d+|(?=\.\d))"
    r"(?:\.(?P<decimals>\d+))?"
    rf"(?:e\+?(?P<exponent>\d\d?)| ?(?P<unit>[kmbt%]))?(?: ?{_CURRENCY})?"
)
_SAME_MEANING = str.maketrans(
    {
        **dict.fromkeys("’‘`\N{MODIFIER LETTER APOSTROPHE}\N{ARABIC THOUSANDS SEPARATOR}", "'"),
        "\N{ARABIC PERCENT SIGN}": "%",
        "\N{IDEOGRAPHIC FULL STOP}": ".",
        "−": "-",
    }
)
# Other forms, such as ² and ½, do not mean what their plain characters do.
_MERE_STYLES = ("<wide>", "<narrow>", "<noBreak>", "<font>", "<small>")
_REORDERING = "\N{RIGHT-TO-LEFT OVERRIDE}"  # invisible, but it makes 001 look like 100
_FRACTIONAL_CURRENCIES = "¢₥"


def parse_bet(typed: str, balance: int, options: Options) -> int:
    """The bet in tenths. A share of the balance is fitted to the table's limits."""
    if len(typed) > MAX_BET_LENGTH:
        raise refusals.BetTooLong(MAX_BET_LENGTH)
    text = "".join(map(_plain_form, typed)).translate(_SAME_MEANING)
    text = " ".join(text.lower().split()).rstrip(".! ")
    if text == "min":
        return options.min_bet
    if text.lstrip("¤ ").startswith("-"):
        raise refusals.BetNegative
    match = _AMOUNT.fullmatch(_WORDS.get(text, text))
    if match is None:
        raise refusals.BetHasStrayComma if "," in text else refusals.BetNotANumber
    digits, decimals = re.sub(r"\D", "", match["whole"]), match["decimals"] or ""
    number, unit = Fraction(f"{digits or 0}.{decimals or 0}"), match["unit"] or ""
    if unit == "%":
        if not 0 < number <= 100:
            raise refusals.ShareOutOfRange
        return fitted(balance * number // 100, options)
    if len(decimals) == 3 and not (unit or match["exponent"]):
        raise refusals.BetHasAmbiguousDot
    chips = number * _MULTIPLIERS[unit] * 10 ** int(match["exponent"] or 0)
    if chips.denominator != 1:
        raise refusals.BetNotWhole
    return int(chips) * TENTHS


def fitted(amount: int, options: Options) -> int:
    """The amount in whole chips, rounded down, and brought within the table's limits."""
    return max(options.min_bet, min(amount // TENTHS * TENTHS, options.max_bet))


def _plain_form(character: str) -> str:
    if unicodedata.decomposition(character).startswith(_MERE_STYLES):
        character = unicodedata.normalize("NFKC", character)[0]
    category = unicodedata.category(character)
    if category == "Nd":
        return str(unicodedata.decimal(character))
    if category == "Sc" and character not in _FRACTIONAL_CURRENCIES:
        return "¤"
    is_invisible = category == "Cf" or "\ufe00" <= character <= "\ufe0f"
    return "" if is_invisible and character != _REORDERING else character


def bet_problem(bet: int, balance: int, options: Options) -> refusals.BetProblem | None:
    """Why this bet cannot be placed, if it cannot."""
    if balance < options.min_bet:
        return refusals.BelowMinimum(options.min_bet, balance)
    if not options.min_bet <= bet <= options.max_bet:
        return refusals.OutsideLimits(bet, options.min_bet, options.max_bet)
    if bet > balance:
        return refusals.AboveBalance(bet, balance)
    return None
