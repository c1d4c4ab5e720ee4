"""Short names for a hand against the dealer's card, such as "soft 18 against 9"."""

from blackjack.engine.cards import TWENTY_ONE
from blackjack.engine.round import Mode
from blackjack.odds.cells import ROWS, Cell, Kind, row_of
from blackjack.odds.chart import label, row_label
from blackjack.odds.position import Position

from ..language import Language


def situation_text(position: Position, language: Language) -> str:
    if position.mode is not Mode.CASINO:
        return str(position.total)
    hand = _hand(*row_of(position), language)
    if position.total == TWENTY_ONE:  # which is asked about insurance alone
        hand = language.say("blackjack")
    return _against(hand, position.upcard, language)


def cell_text(cell: Cell, language: Language) -> str:
    """Name all the hands of a cell. The first and last hard rows stand for several totals."""
    if cell.kind is Kind.INSURANCE:
        return language.say("Against an ace")
    hand = _hand(cell.kind, cell.row, language)
    if cell.kind is Kind.HARD and cell.row == ROWS[Kind.HARD][0]:
        hand = language.say("{total} or less", total=cell.row)
    elif cell.kind is Kind.HARD and cell.row == ROWS[Kind.HARD][-1]:
        hand = language.say("{total} or more", total=cell.row)
    return _against(hand, cell.upcard, language)


def _hand(kind: Kind, row: int, language: Language) -> str:
    return language.say("soft {total}", total=row) if kind is Kind.SOFT else row_label(kind, row)


def _against(hand: str, upcard: int, language: Language) -> str:
    return language.say("{hand} against {dealer}", hand=hand, dealer=label(upcard))
