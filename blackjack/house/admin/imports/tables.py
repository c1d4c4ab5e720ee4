"""Finding the members and their balances in a file: a table, or UnbelievaBoat's JSON."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from io import StringIO
from itertools import islice
from typing import Any, NamedTuple

from charset_normalizer import from_bytes

from blackjack.house.admin.imports import refusals
from blackjack.house.admin.imports.cells import looks_like_an_id

_SEPARATORS = ",;\t| "
_STARTS_JSON = re.compile(r'^\s*(\{\s*["}]|\[\s*[{\]])', re.MULTILINE)
_ROWS_TO_SEARCH = 50  # for the header
# A column's names, without anything but letters. Earlier groups are surer.
_ID_NAMES = (
    {"userid", "memberid", "discordid", "discorduserid", "playerid", "uid"},
    {"id"},
    {"user", "member", "player", "mention"},
)
_TOTALS = {"total", "totalbalance", "networth"}
_PARTS = {"chips", "coins", "money", "cash", "bank", "wallet", "credits", "points", "amount"}
_BALANCE_NAMES = ({"balance"}, _TOTALS, _PARTS)
_NAMES_BESIDE_A_BANK = (_TOTALS, _PARTS | {"balance"})  # which may then be the cash alone
_SERVER_NAMES = {"guild", "guildid", "server", "serverid"}


class Row(NamedTuple):
    number: int  # its line in a table, or its place in a JSON list, from 1
    member: str
    balance: str
    server: str = ""
    is_too_long: bool = False  # it has more cells than the header


class Table(NamedTuple):
    rows: Iterator[Row]
    balance_column: str = ""
    pages: int = 1  # of the leaderboard, of which this is one


def table_in(data: bytes) -> Table:
    decoded = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    text = str(decoded or "").lstrip("\ufeff")
    if decoded is None or data.startswith(b"PK") or "\0" in text:
        raise refusals.FileIsNotText
    if _STARTS_JSON.search(text[:1_000]):
        return _of_json(text)
    for find in (_with_a_header, _without_a_header):
        for separator in _SEPARATORS:
            if table := find(text, separator):
                return table
    raise refusals.NoColumnsFound


def _of_json(text: str) -> Table:
    """A list of members, or one page of them as `users`."""
    try:
        data: Any = json.loads(text, parse_int=str, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        raise refusals.FileIsBroken(error.lineno) from None
    except RecursionError:
        raise refusals.NoColumnsFound from None
    page = data if isinstance(data, dict) else {"users": data}
    users, pages = page.get("users"), str(page.get("total_pages", page.get("totalPages")))
    members = (
        [each if isinstance(each, dict) else {} for each in users]
        if isinstance(users, list)
        else []
    )
    keys = list(dict.fromkeys(key for each in members[:_ROWS_TO_SEARCH] for key in each))
    if (columns := _columns(keys)) is None:
        raise refusals.NoColumnsFound
    id_key, balance_key = (keys[column] for column in columns)
    rows = (
        Row(
            number, str(each.get(id_key, "")), str(each.get(balance_key, "")), _server(each.items())
        )
        for number, each in enumerate(members, 1)
    )
    return Table(rows, balance_key, int(pages) if re.fullmatch(r"[0-9]{1,9}", pages) else 1)


def _with_a_header(text: str, separator: str) -> Table | None:
    lines = _lines(text, separator)
    for _, header in islice(lines, _ROWS_TO_SEARCH):
        if columns := _columns(header):
            rows = (
                _row(number, cells, header, columns) for number, cells in lines if cells != header
            )
            return Table(rows, header[columns[1]])
    return None


def _without_a_header(text: str, separator: str) -> Table | None:
    """Two columns, of which one has ids. Whatever is above them is listed as unusable."""
    for _, cells in islice(_lines(text, separator), _ROWS_TO_SEARCH):
        filled = [column for column, cell in enumerate(cells) if cell]
        ids = [column for column in filled if looks_like_an_id(cells[column])]
        if (len(filled), len(ids)) == (2, 1):
            columns = (ids[0], sum(filled) - ids[0])
            return Table(
                _row(number, each, cells, columns) for number, each in _lines(text, separator)
            )
    return None


def _lines(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, each with the number of its line."""
    reader = csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                yield reader.line_num, cells
    except csv.Error:
        raise refusals.FileIsBroken(reader.line_num) from None


def _row(number: int, cells: list[str], header: list[str], columns: tuple[int, int]) -> Row:
    member, balance = (cells[column] if column < len(cells) else "" for column in columns)
    width = max(column for column, name in enumerate(header, 1) if name)
    server = _server(zip(header, cells, strict=False))
    return Row(number, member, balance, server, is_too_long=any(cells[width:]))


def _columns(header: Sequence[str]) -> tuple[int, int] | None:
    """The columns of the id and of the balance, if this is a header that names both."""
    names = list(map(_bare, header))
    ids = _named(names, _ID_NAMES)
    balances = _named(names, _NAMES_BESIDE_A_BANK if "bank" in names else _BALANCE_NAMES)
    if ids and len(balances) > 1:
        raise refusals.SeveralBalanceColumns
    return (ids[0], balances[0]) if ids and balances else None


def _named(names: list[str], groups: Sequence[set[str]]) -> list[int]:
    """The columns whose names are in the first group that has any."""
    found = ([column for column, name in enumerate(names) if name in group] for group in groups)
    return next(filter(None, found), [])


@lru_cache(maxsize=256)
def _bare(name: str) -> str:
    return re.sub(r"\(.*\)|[^a-z]", "", name.lower())


def _server(cells: Iterable[tuple[str, object]]) -> str:
    return next((str(cell) for name, cell in cells if _bare(name) in _SERVER_NAMES), "")
