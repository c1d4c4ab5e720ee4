import pytest

from blackjack.house.chips.refusals import BetRefused
from blackjack.house.chips.typed_bets import bet_problem, parse_bet
from blackjack.house.options import Options
from cogs.views.catalogues import language_for
from cogs.views.notation import notation_of
from tests.support.house_driver import refused


def bet(typed, balance=5_007.5):
    amount = parse_bet(typed, int(balance * 10), Options())
    if problem := bet_problem(amount, int(balance * 10), Options()):
        raise BetRefused(problem)
    return amount / 10


@pytest.mark.parametrize(
    ("typed", "chips"),
    [
        ("2.01k", 2_010),
        ("1,000", 1_000),
        ("1 000", 1_000),
        ("1\u202f000", 1_000),
        (" 50 ", 50),
        ("50.0", 50),
        ("\uff15\uff10", 50),
        ("$50", 50),
        ("50 Chips", 50),
        (".5 K", 500),
        ("25%", 1_251),
        ("half", 2_503),
        ("ALL", 5_007),
        ("all in", 5_007),
        ("0.01%", 10),
        ("min", 10),
        ("1e3", 1_000),
        ("2.5E+2", 250),
        ("1’000", 1_000),
        ("All.", 5_007),
        ("100!", 100),
        *((typed, 100) for typed in ("100€", "$ 100", "R$100", "100 zł", "100kr", "¥100", "100円")),
        *((typed, 100) for typed in ("100 MX$", "100TL", "₹100", "100 лв.", "\u0661\u0660\u0660")),
        ("2k€", 2_000),
        ("\u200e1\u200b00\u2060\ufeff", 100),
    ],
)
def test_bets_as_people_type_them(typed, chips):
    assert bet(typed) == chips


def test_a_share_stops_at_the_tables_limit():
    assert bet("all", balance=50_000) == 10_000


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("0", "from 10 to 10,000"),
        ("11k", "from 10 to 10,000"),
        ("-1", "negative"),
        ("1.5", "whole chips"),
        ("1,5", "groups of three"),
        ("1.000", "thousands or decimals"),
        ("inf", "not a number"),
        ("1t", "not 1,000,000,000,000"),
        ("1,00,000", "not 100,000"),
        ("$-5", "negative"),
        *((typed, "not a number") for typed in ("10²", "10½", "①00", "10ᵏ", "50¢", "1e-3", "5e")),
        *((typed, "not a number") for typed in ("\u202e001", "10 50", "1$0", "2k5", "0x10")),
        ("", "not a number"),
        ("k", "not a number"),
        ("101%", "at most 100%"),
        ("6000", "Left: 5,007.5 chips"),
        ("9" * 5_000, "at most 32 characters"),
    ],
)
def test_refusals_give_the_reason(typed, reason):
    with refused(reason):
        bet(typed)


def in_japanese(typed):
    return parse_bet(typed, 90_000, Options(), notation_of(language_for("ja"))) / 10


def test_japanese_numerals():
    for chips, typings in {
        15_000: ("1万5000", "1万5千", "1.5万", "一万五千"),
        2_500: ("2千500", "二千五百", "2千5百チップ"),
        1_000: ("1千チップ", "千", "千円"),
        10_000: ("1万円",),
        9_000: ("最大",),
        120_000: ("十二万",),
    }.items():
        assert [in_japanese(each) for each in typings] == [chips] * len(typings)
    for typed in ("1万5", "1万20000", "5千3万千千"):
        with refused("not a number"):
            in_japanese(typed)
