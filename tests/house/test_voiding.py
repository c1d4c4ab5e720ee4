import pytest

from blackjack.house.admin import reset
from blackjack.house.chips.bank import DAY
from blackjack.house.privacy.erasure import erase
from blackjack.house.stats import history
from blackjack.house.tables import voiding
from tests.support.databases import sql
from tests.support.house_driver import ANN, BO


@pytest.fixture(params=["UPDATE games SET state = '{'", "UPDATE rounds SET record = '{'"])
def unreadable(request, house, stack):
    """Ann has 200 at stake, and Bo 100."""
    stack("8 10 10 8 9 8 2")
    game = house.press(ANN, house.casino(ANN, BO), "split")
    sql(house.url, request.param)
    return game


def held(house):
    return sql(house.url, "SELECT balance, in_play FROM accounts ORDER BY id")


def test_when_one_member_deletes_their_data_the_others_get_their_stakes_back(house, unreadable):
    house.run(erase, ANN.id, guild=0)
    assert held(house) == [(0, 0), (10_000, 0)]
    assert house.run(history.recent_rounds, BO.id, BO.id) == []


def test_a_reset_leaves_no_stake_behind(house, unreadable):
    house.run(reset.reset_economy, ANN, 0)
    assert held(house) == [(10_000, 0), (10_000, 0)]


def test_stakes_are_returned_after_a_day_set_aside(house, unreadable):
    for wait, expected in ((0, 2_000), (DAY - 1, 2_000), (1, 0)):
        house.now += wait
        house.run(voiding.set_aside_or_void, unreadable.game_id)
        assert held(house)[0] == (10_000 - expected, expected)


def test_the_audit_finds_a_refund_that_falls_short(house, unreadable):
    house.run(voiding.void_game, unreadable.game_id)
    sql(
        house.url,
        "INSERT INTO ledger (account_id, round_id, kind, amount, at)"
        " VALUES (1, 1, 'refund', -50, 0)",
    )
    assert "round 1: it is void, but 5 of its stakes are kept" in house.audit()
    sql(house.url, "DELETE FROM ledger WHERE amount = -50")
