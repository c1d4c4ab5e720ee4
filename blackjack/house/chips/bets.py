"""Bets as members type them."""

import re
import unicodedata
from fractions import Fraction

from blackjack.engine.chips import TENTHS
from blackjack.house.chips import refusals
from blackjack.house.options import Options

MAX_BET_LENGTH = 32

_WORDS = {"half": "50%", **dict.fromkeys(("all", "all in", "all-in", "allin", "max"), "100%")}
_MULTIPLIERS = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
_AMOUNT = re.compile(
    r"\$?\+?(?P<whole>[1-9]\d{0,2}(?:[, _']\d{3})+|\d+|(?=\.\d))(?:\.(?P<decimals>\d+))?"
    r" ?(?P<unit>[kmb%]?)(?: ?chips?)?"
)


def parse_bet(typed: str, balance: int, options: Options) -> int:
    """The bet in tenths. A share of the balance is fitted to the table's limits."""
    if len(typed) > MAX_BET_LENGTH:
        raise refusals.BetTooLong(MAX_BET_LENGTH)
    text = " ".join(unicodedata.normalize("NFKC", typed).lower().split())
    if text == "min":
        return options.min_bet
    if text.startswith(("-", "−")):
        raise refusals.BetNegative
    match = _AMOUNT.fullmatch(_WORDS.get(text, text))
    if match is None:
        raise refusals.BetHasStrayComma if "," in text else refusals.BetNotANumber
    digits, decimals, unit = re.sub(r"\D", "", match["whole"]), match["decimals"], match["unit"]
    number = Fraction(f"{digits or 0}.{decimals or 0}")
    if unit == "%":
        if not 0 < number <= 100:
            raise refusals.ShareOutOfRange
        share = balance * number // 100 // TENTHS * TENTHS
        return max(options.min_bet, min(share, options.max_bet))
    if not unit and len(decimals or "") == 3:
        raise refusals.BetHasAmbiguousDot
    chips = number * _MULTIPLIERS[unit]
    if chips.denominator != 1:
        raise refusals.BetNotWhole
    return int(chips) * TENTHS


def bet_problem(bet: int, balance: int, options: Options) -> refusals.BetProblem | None:
    """Why this bet cannot be placed, if it cannot."""
    if balance < options.min_bet:
        return refusals.BelowMinimum(options.min_bet, balance)
    if not options.min_bet <= bet <= options.max_bet:
        return refusals.OutsideLimits(bet, options.min_bet, options.max_bet)
    if bet > balance:
        return refusals.AboveBalance(bet, balance)
    return None


def check_bet(bet: int, balance: int, options: Options) -> None:
    if problem := bet_problem(bet, balance, options):
        raise refusals.BetRefused(problem)
