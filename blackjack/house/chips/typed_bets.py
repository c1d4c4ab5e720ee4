"""Bets as members type them. A bet is taken exactly as it was meant, or refused."""

import re
import unicodedata
from fractions import Fraction

from blackjack.engine.chips import TENTHS
from blackjack.house.chips import refusals
from blackjack.house.chips.han_numerals import in_digits
from blackjack.house.chips.notation import ENGLISH_NOTATION, Notation, folded
from blackjack.house.options import Options

MAX_BET_LENGTH = 32

_WORDS = {"half": "50%", **dict.fromkeys(("all", "all in", "all-in", "allin", "max"), "100%")}
_MULTIPLIERS = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "t": 10**12}
_CURRENCY = (
    r"(?:(?:us|ca|au|nz|hk|mx|nt|cn|jp|[acrs])?¤|usd|eur|gbp|chf|jpy|brl|pln|rub|inr"
    r"|dollars?|euros?|reais|pesos?|р"  # noqa: RUF001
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
_SWAPPED_MARKS = str.maketrans(".,", ",.")
# Other forms, such as ² and ½, do not mean what their plain characters do.
_MERE_STYLES = ("<wide>", "<narrow>", "<noBreak>", "<font>", "<small>")
_REORDERING = "\N{RIGHT-TO-LEFT OVERRIDE}"  # invisible, but it makes 001 look like 100
_FRACTIONAL_CURRENCIES = "¢₥"


def parse_bet(
    typed: str, balance: int, options: Options, notation: Notation = ENGLISH_NOTATION
) -> int:
    """The bet in tenths. A share of the balance is fitted to the table's limits."""
    if len(typed) > MAX_BET_LENGTH:
        raise refusals.BetTooLong(MAX_BET_LENGTH)
    text = "".join(map(_plain_form, typed)).translate(_SAME_MEANING)
    text = _in_english(in_digits(" ".join(text.lower().split()).rstrip(".! ")), notation)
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


def _in_english(text: str, notation: Notation) -> str:
    text = re.sub(r"^% ?([\d.,]+)$", r"\1%", text)  # as Turkish writes a share
    if word := dict(notation.words).get(folded(text)):
        return word
    if len(text) > 1 and dict(notation.suffixes).get(folded(text)) == "k":  # "a thousand"
        return "1k"
    parts = re.fullmatch(r"(.*\d)(\D*)", text.removesuffix(",-"))
    if parts is None:
        return text
    number, suffix = parts[1], _english_suffix(parts[2], notation)
    is_multiplied = suffix.startswith(("k", "m", "e4")) and not suffix.startswith(("kr", "kč"))
    if is_multiplied and notation != ENGLISH_NOTATION and re.fullmatch(r"\D*\d+[.,]\d{3}", number):
        raise refusals.BetNotANumber  # 1.500k is either of two, a thousand times apart
    can_only_be_english = re.search(r"\.\d\d?$", number) or number.count(",") > 1
    if notation.decimal_mark == "." or can_only_be_english:
        return number + suffix
    if notation.group_mark != "." and number.count(".") == 1 and "," not in number:
        raise refusals.BetHasAmbiguousDot
    return number.translate(_SWAPPED_MARKS) + suffix


def _english_suffix(suffix: str, notation: Notation) -> str:
    own, english = dict(notation.suffixes), []
    for word in suffix.split():
        is_own = (form := folded(word).rstrip(".")) in own
        if not (is_own or notation.has_english_suffixes) and re.fullmatch(r"[mbt]¤?", word):
            raise refusals.BetHasAmbiguousLetter
        english.append(own[form] if is_own else word)
    return " ".join(filter(None, english))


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
