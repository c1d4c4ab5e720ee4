"""Members' ids and balances, as spreadsheets and other bots write them."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from blackjack.house.admin.imports.refusals import Cause, UnusableCell

SPREADSHEET_DIGITS = 15  # it turns the rest of a number to zeros

_ID = re.compile(r"""(?:<@!?|="?|')?([0-9]{15,19})[>"]?""")
_EXPONENT = re.compile(r"[0-9.,]+e\+?[0-9]+", re.IGNORECASE)
_OTHER_GROUP_MARKS = re.compile(r"(?<=[0-9])[ _'’](?=[0-9]{3}(?![0-9]))")
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")  # 1.234 may be a thousand, or one
# By the mark before its decimals.
_NUMBERS = {
    decimal: re.compile(
        rf"([0-9]+|[1-9][0-9]{{0,2}}(?:[{group}][0-9]{{2,3}})*[{group}][0-9]{{3}})(?:[{decimal}]([0-9]+))?"
    )
    for decimal, group in (".,", ",.")
}


def read_id(cell: str) -> int:
    text = _plain(cell)
    if (found := _ID.fullmatch(text)) and int(found[1]) < 2**63:
        return int(found[1])
    is_a_float = _EXPONENT.fullmatch(text) or re.fullmatch(r"[0-9]{15,}[.,]0+", text)
    raise UnusableCell(Cause.ROUNDED_ID if is_a_float else Cause.NOT_AN_ID, cell)


def looks_like_an_id(cell: str) -> bool:
    return bool(_ID.fullmatch(_plain(cell)) or _EXPONENT.fullmatch(_plain(cell)))


def may_be_rounded(member_id: int) -> bool:
    digits = str(member_id)
    return len(digits.rstrip("0")) <= SPREADSHEET_DIGITS < len(digits)


def decimal_mark_of(cells: Iterable[str]) -> str | None:
    """The mark before decimals, if the numbers that can be read in only one way agree on it."""
    marks: set[str] = set()
    for text in map(_number, cells):
        fitting = [mark for mark, number in _NUMBERS.items() if number.fullmatch(text)]
        marks.update(fitting if len(fitting) == 1 else ())
    return marks.pop() if len(marks) == 1 else None


def read_balance(cell: str, decimal_mark: str | None) -> Decimal:
    """Read a number. With no `decimal_mark` to go by, 1,234 is a thousand; 1.234 is refused."""
    text = _number(cell)
    if text.startswith(("-", "−", "(")):
        raise UnusableCell(Cause.NEGATIVE, cell)
    if _EXPONENT.fullmatch(text):
        raise UnusableCell(Cause.ROUNDED_NUMBER, cell)
    if either := _EITHER_WAY.fullmatch(text):
        if either[1] == (decimal_mark or "."):
            raise UnusableCell(Cause.UNCLEAR_MARK, cell)
        return Decimal(text.replace(either[1], ""))
    for number in _NUMBERS.values():
        if found := number.fullmatch(text):
            return Decimal(f"{re.sub('[.,]', '', found[1])}.{found[2] or 0}")
    raise UnusableCell(Cause.NOT_A_NUMBER, cell)


def _plain(cell: str) -> str:
    """The text without its padding, invisible marks and currency signs."""
    if cell.isascii():
        return cell.replace("$", "").strip()
    kept = (each for each in cell if unicodedata.category(each) not in ("Cf", "Sc"))
    return "".join(map(_usual_width, kept)).strip()


def _usual_width(character: str) -> str:
    is_a_style = unicodedata.decomposition(character).startswith(
        ("<wide>", "<noBreak>", "<compat> 0020")
    )
    return unicodedata.normalize("NFKC", character) if is_a_style else character


def _number(cell: str) -> str:
    return _OTHER_GROUP_MARKS.sub("", _plain(cell).lstrip("+' "))
