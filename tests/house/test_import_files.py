"""A file as people save it gives the balances of a clean one, or names its fault."""

import json

import pytest

from blackjack.house.admin.imports import files
from blackjack.house.admin.imports.files import read_balances
from blackjack.house.admin.imports.refusals import Cause
from tests.support.house_driver import refused

A, B = 215_432_109_876_543_211, 1_015_432_109_876_543_219
CLEAN = {A: 12_345_670, B: 500}  # in tenths
USERS = [
    {"rank": "1", "user_id": str(A), "cash": 67, "bank": 1_234_500, "total": 1_234_567},
    {"rank": "2", "user_id": str(B), "cash": -10, "bank": 60, "total": 50},
]


def read(text, scale=1):
    return read_balances(text if isinstance(text, bytes) else text.encode(), scale)


@pytest.mark.parametrize(
    "saved",
    [
        f"user_id,balance\n{A},1234567\n{B},50\n",
        f"\ufeffBalance;Name;User ID\r\n1.234.567;Zoë;{A}\r\n\r\n;;\r\n50,00;Bo;{B}",
        f'Our economy\n\nID,Name,Chips\n<@{A}>,"Ann, the 1st","1,234,567"\n<@!{B}>,Bo,$50\n',
        f"member\ttotal\n'{A}\t1\u202f234\u202f567\n{B}\t50\n".encode("utf-16"),
        f"id;name;balance\n{A};Zoë;1'234'567\n{B};Bo;50\n".encode("cp1252"),
        f"{A} 1234567\n{B} 50\n{B} 50.0\n",
        json.dumps(USERS),
        json.dumps({"users": USERS, "page": 1, "total_pages": 1}, indent=2),
    ],
)
def test_the_usual_ways_of_saving(saved):
    found = read(saved)
    assert (found.by_member, found.bad_rows) == (CLEAN, [])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2.00000E+17,5", Cause.ROUNDED_ID),
        ("215432109876543000,5", Cause.ROUNDED_ID),
        ("Ann,5", Cause.NOT_AN_ID),
        (f"{A},1.234", Cause.UNCLEAR_MARK),
        (f"{A},1,234", Cause.TOO_MANY_CELLS),
        (f"{A},1.2E+9", Cause.ROUNDED_NUMBER),
        (f"{A},1.5k", Cause.NOT_A_NUMBER),
        (f"{A},", Cause.NOT_A_NUMBER),
        (f"{A},-5", Cause.NEGATIVE),
        (f"{A},{'9' * 40}", Cause.TOO_LARGE),
    ],
)
def test_a_row_that_could_be_misread_is_left_out_with_its_line_and_cause(row, cause):
    found = read(f"id,balance\n{B},50\n\n{row}\n")
    assert found.by_member == {B: 500}
    assert [(each.number, each.cause) for each in found.bad_rows] == [(4, cause)]


def test_a_member_with_two_balances_gets_neither():
    found = read(f"id,balance\n{A},1\n{B},50\n<@{A}>,2\n")
    assert found.by_member == {B: 500}
    assert [each[::2] for each in found.bad_rows] == [(n, Cause.TWO_BALANCES) for n in (2, 4)]


def test_a_scale_brings_billions_into_range():
    assert read(f"id,balance\n{A},7250000000000000\n", 10**12).by_member == {A: 72_500}


@pytest.mark.parametrize(
    ("saved", "reason"),
    [
        (b"PK\x03\x04abc", "Save it as CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "Save it as CSV"),
        ("", "no members"),
        ("name,score\nAnn,5\n", "no members"),
        (f"id,cash,bank\n{A},1,2\n", "Several columns"),
        (f"id,balance,bank\n{A},1,2\n", "Several columns"),
        (f"guild_id,id,balance\n1,{A},1\n2,{B},1\n", "several servers"),
        (json.dumps([each | {"guildId": each["rank"]} for each in USERS]), "several servers"),
        ('[\n{"user_id": ', "broken at line 2"),
        (f"// from the API\n{json.dumps(USERS)}", "broken at line 1"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(saved, reason):
    with refused(reason):
        read(saved)


def test_the_limits_of_size(monkeypatch):
    with refused("up to 250,000 rows and 40 MB"):
        files.check_size(41 * 10**6)
    monkeypatch.setattr(files, "MAX_MEMBERS", 1)
    with refused("Split it"):
        read(f"{A},1\n{B},2\n")
