"""The values of a decision's moves: a few in whole chips, and all of them behind a button.

That button's id carries the figures, so it is true of its hint however long ago that was.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum

from blackjack.engine.chips import TENTHS
from blackjack.engine.round import INSURANCE_MOVES, Mode, Move
from blackjack.house.refusal import UnknownButton
from blackjack.odds.position import Advice, Position

from .. import words
from ..components import ButtonSpec
from ..ids import ANSWERS, Button, make_id
from ..language import Language, message

EXAMPLE_BET = 100 * TENTHS

_SCALE = 1_000_000


class _Basis(IntEnum):
    """What the figures were worked out from. The values are in buttons' ids."""

    SOLO = 0
    CASINO = 1
    SPLIT_HAND = 2
    SHORT_SHOE = 3


_NOTES = {
    _Basis.SOLO: message("A tie counts as half a win."),
    _Basis.CASINO: message("The coach sees only the cards that are face up."),
    _Basis.SPLIT_HAND: message("These are for this one of your split hands."),
    _Basis.SHORT_SHOE: message("Few cards are left, so these are estimates."),
}


def brief_text(advice: Advice, moves: Iterable[Move], stake: int, language: Language) -> str:
    """Those moves, best first: in whole chips, or without a stake as the chance to win."""

    def shown(value: float) -> str:
        if not stake:
            return win_chance(value, language, 0)
        return words.whole_chips(value * stake, language)

    ranked = sorted(dict.fromkeys(moves), key=advice.loss)
    each = (f"{words.move(move, language)} {shown(advice.values[move])}" for move in ranked)
    return words.dotted(*map(words.unbroken, each))


def odds_button(label: str, position: Position, advice: Advice) -> ButtonSpec:
    basis = _Basis.SPLIT_HAND if position.hands_at_seat > 1 else _Basis.CASINO
    if position.mode is Mode.SOLO or not advice.exact:
        basis = _Basis.SOLO if advice.exact else _Basis.SHORT_SHOE
    numbers = [basis, round(advice.bust_chance * _SCALE), round(advice.dealer_bust_chance * _SCALE)]
    for move in sorted(advice.values, key=advice.loss):
        numbers += (ANSWERS.index(move), round(advice.values[move] * _SCALE))
    return ButtonSpec(label, make_id(Button.ODDS, *map(int, numbers)))


def exact_text(numbers: Sequence[int], language: Language) -> str:
    """The figures in the id of an `odds_button`."""
    say = language.say
    try:
        code, bust, dealer_bust, *pairs = numbers
        basis = _Basis(code)
        values = {ANSWERS[m]: v / _SCALE for m, v in zip(pairs[::2], pairs[1::2], strict=True)}
    except (IndexError, ValueError):
        raise UnknownButton from None
    is_insurance = Move.DECLINE in values
    if basis is _Basis.SOLO:
        lines = [say("Your chance to win, if you play well after the move:")]
    elif is_insurance:
        lines = [say("What insurance wins or loses on average, on a bet of 100:")]
    else:
        lines = [say("Average chips on a bet of 100, if you play well after the move:")]
    for move, value in values.items():
        chips = language.number(value * EXAMPLE_BET / TENTHS, 2, signed=bool(value))
        shown = win_chance(value, language) if basis is _Basis.SOLO else chips
        lines.append(f"› {words.move(move, language)}: **{shown}**")
    if values.keys().isdisjoint(INSURANCE_MOVES):
        lines += (
            say("The next card busts you: {chance}", chance=language.percent(bust / _SCALE)),
            say("The dealer busts: {chance}", chance=language.percent(dealer_bust / _SCALE)),
        )
    lines += (words.small(say(words.MOVE_MEANINGS[m])) for m in values if m in words.MOVE_MEANINGS)
    return "\n".join((*lines, words.small(say(_NOTES[basis]))))


def win_chance(value: float, language: Language, decimals: int = 1) -> str:
    """The chance to win, from a move's gain when a win is 1. A tie counts as half a win."""
    return language.percent((value + 1) / 2, decimals)
