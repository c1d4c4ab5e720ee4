"""Bets as members type them."""

import re
import unicodedata
from fractions import Fraction

from blackjack.engine.chips import TENTHS, format_chips
from blackjack.house.options import Options
from blackjack.house.refusal import Refusal

MAX_BET_LENGTH = 32

_EXAMPLES = "Try `100`, `1,000`, `2.5k`, `25%`, `half` or `all`."
_WORDS = {"all": "100%", "all in": "100%", "all-in": "100%", "allin": "100%", "max": "100%"} | {
    "half": "50%"
}
_MULTIPLIERS = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
_AMOUNT = re.compile(
    r"\$?\+?(?P<whole>[1-9]\d{0,2}(?:[, _']\d{3})+|\d+|(?=\.\d))(?:\.(?P<decimals>\d+))?"
    r" ?(?P<unit>[kmb%]?)(?: ?chips?)?"
)


def parse_bet(typed: str, balance: int, options: Options) -> int:
    """The bet in tenths. A share of the balance is fitted to the table's limits."""
    if len(typed) > MAX_BET_LENGTH:
        raise Refusal(f"A bet is at most {MAX_BET_LENGTH} characters long. {_EXAMPLES}")
    text = " ".join(unicodedata.normalize("NFKC", typed).lower().split())
    if text == "min":
        return options.min_bet
    if text.startswith(("-", "−")):
        raise Refusal(f"A bet cannot be negative. {_EXAMPLES}")
    match = _AMOUNT.fullmatch(_WORDS.get(text, text))
    if match is None:
        comma = " A comma only separates thousands." if "," in text else ""
        raise Refusal(f"That bet is not a number of chips.{comma} {_EXAMPLES}")
    digits, decimals, unit = re.sub(r"\D", "", match["whole"]), match["decimals"], match["unit"]
    number = Fraction(f"{digits or 0}.{decimals or 0}")
    if unit == "%":
        if not 0 < number <= 100:
            raise Refusal("A share of your chips must be above 0% and at most 100%.")
        share = balance * number // 100 // TENTHS * TENTHS
        return max(options.min_bet, min(share, options.max_bet))
    if not unit and len(decimals or "") == 3:
        raise Refusal("That dot could mean thousands or decimals. Leave it out, as in `1000`.")
    chips = number * _MULTIPLIERS[unit]
    if chips.denominator != 1:
        raise Refusal(f"Bets are whole chips. {_EXAMPLES}")
    return int(chips) * TENTHS


def bet_problem(bet: int, balance: int, options: Options) -> str | None:
    """Why this bet cannot be placed, if it cannot."""
    if balance < options.min_bet:
        least, held = format_chips(options.min_bet), format_chips(balance)
        return f"the minimum bet of {least} is more than the {held} chips in hand"
    if not options.min_bet <= bet <= options.max_bet:
        return (
            f"bets here run from {format_chips(options.min_bet)} to "
            f"{format_chips(options.max_bet)} chips, not {format_chips(bet)}"
        )
    if bet > balance:
        return (
            f"a bet of {format_chips(bet)} is more than the {format_chips(balance)} chips in hand"
        )
    return None


def check_bet(bet: int, balance: int, options: Options) -> None:
    if problem := bet_problem(bet, balance, options):
        advice = "Get more with `/daily`" if balance < options.min_bet else "Choose another bet"
        raise Refusal(f"Nothing was staked: {problem}. {advice}.")
