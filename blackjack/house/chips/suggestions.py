"""The amounts that `/blackjack bet:` offers as a member types."""

from contextlib import suppress

from blackjack.engine.chips import TENTHS
from blackjack.house.chips import adjustments
from blackjack.house.chips.notation import Notation
from blackjack.house.chips.typed_bets import bet_problem, fitted, parse_bet
from blackjack.house.refusal import Refusal
from blackjack.house.transaction import Transaction

MAX_SUGGESTIONS = 8

_ROUND_AMOUNTS = [step * 10**power * TENTHS for power in range(15) for step in (10, 25, 50)]


def suggest_bets(tx: Transaction, member_id: int, typed: str, notation: Notation) -> list[int]:
    """Bets that the member can place: what they have typed, and then those that begin with it."""
    options, balance = tx.options, adjustments.balance(tx, member_id)
    most, meant = fitted(balance, options), []
    with suppress(Refusal):
        meant.append(parse_bet(typed, balance, options, notation))
    usual = [options.min_bet, *(bet for bet in _ROUND_AMOUNTS if options.min_bet < bet < most)]
    usual = [*usual[: MAX_SUGGESTIONS - 1], most] if not typed.strip() else [*usual, most]
    alike = (bet for bet in usual if str(bet // TENTHS).startswith(typed.strip()))
    legal = (bet for bet in (*meant, *alike) if bet_problem(bet, balance, options) is None)
    return list(dict.fromkeys(legal))[:MAX_SUGGESTIONS]
