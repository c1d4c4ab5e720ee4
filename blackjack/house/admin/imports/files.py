"""Reading a file of balances: what can be used, and why each other row cannot."""

from collections import defaultdict
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from blackjack.engine.chips import TENTHS
from blackjack.house.admin.imports import cells, refusals
from blackjack.house.admin.imports.refusals import Cause, UnusableCell
from blackjack.house.admin.imports.tables import Row, table_in
from blackjack.house.options import MAX_BALANCE

MAX_MEMBERS = 250_000
MAX_MEGABYTES = 40

# A true id ends in enough zeros once in a hundred times at most.
_ROUNDED_BY_CHANCE = 0.05


class BadRow(NamedTuple):
    number: int
    text: str
    cause: Cause


class Balances(NamedTuple):
    by_member: dict[int, int]  # in tenths
    bad_rows: list[BadRow]
    column: str  # the header of the balances, if there is one
    pages: int


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 10**6:
        raise refusals.FileTooLarge(MAX_MEMBERS, MAX_MEGABYTES)


def read_balances(data: bytes, scale: int = 1) -> Balances:
    """Read a file, and divide each balance by `scale`, down to a tenth of a chip."""
    table = table_in(data)
    rows = list(islice(table.rows, MAX_MEMBERS + 1))
    if len(rows) > MAX_MEMBERS:
        raise refusals.FileTooLarge(MAX_MEMBERS, MAX_MEGABYTES)
    if len({row.server for row in rows} - {""}) > 1:
        raise refusals.SeveralServers
    mark = cells.decimal_mark_of(row.balance for row in rows)
    bad_rows, listed = list[BadRow](), defaultdict[int, list[tuple[Row, Decimal]]](list)
    for row in rows:
        try:
            member_id, balance = _read(row, mark, scale)
        except UnusableCell as error:
            bad_rows.append(BadRow(row.number, error.text, error.cause))
        else:
            listed[member_id].append((row, balance))
    are_rounded = sum(map(cells.may_be_rounded, listed)) > _ROUNDED_BY_CHANCE * len(listed)
    by_member = {}
    for member_id, own in listed.items():
        if are_rounded and cells.may_be_rounded(member_id):
            bad_rows += (BadRow(row.number, row.member, Cause.ROUNDED_ID) for row, _ in own)
        elif len({balance for _, balance in own}) > 1:
            bad_rows += (BadRow(row.number, row.member, Cause.TWO_BALANCES) for row, _ in own)
        else:
            by_member[member_id] = int(own[0][1] * TENTHS // scale)
    bad_rows.sort(key=lambda row: row.number)
    return Balances(by_member, bad_rows, table.balance_column, table.pages)


def _read(row: Row, decimal_mark: str | None, scale: int) -> tuple[int, Decimal]:
    member_id = cells.read_id(row.member)
    if row.is_too_long:
        raise UnusableCell(Cause.TOO_MANY_CELLS, row.member)
    balance = cells.read_balance(row.balance, decimal_mark)
    if balance > MAX_BALANCE // TENTHS * scale:
        raise UnusableCell(Cause.TOO_LARGE, row.balance)
    return member_id, balance
