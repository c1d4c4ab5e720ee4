import pytest

from blackjack.house.admin import reset
from blackjack.house.chips.bank import DAY
from blackjack.house.games import voiding
from blackjack.house.privacy.erasure import erase
from blackjack.house.stats import standings
from blackjack.values.shards import Shards
from tests.support.databases import sql
from tests.support.floor import ANN, BO, GUILD


@pytest.fixture(params=["UPDATE games SET state = '{'", "UPDATE rounds SET record = '{'"])
def unreadable(request, floor, stack):
    """Ann has 200 at stake, and Bo 100."""
    stack("8 10 10 8 9 8 2")
    game = floor.press(ANN, floor.casino(ANN, BO), "split")
    sql(floor.url, request.param)
    return game


def held(floor):
    return sql(floor.url, "SELECT balance, in_play FROM accounts ORDER BY id")


def test_when_one_member_deletes_their_data_the_others_get_their_stakes_back(floor, unreadable):
    floor.run(erase, ANN.id, guild=0)
    assert held(floor) == [(0, 0), (10_000, 0)]
    assert floor.run(standings.history, BO.id, BO.id) == []


def test_a_reset_leaves_no_stake_behind(floor, unreadable):
    floor.run(reset.reset_economy, ANN, 0)
    assert held(floor) == [(10_000, 0), (10_000, 0)]


def test_stakes_are_returned_after_a_day_set_aside(floor, unreadable):
    for wait, expected in ((0, 2_000), (DAY - 1, 2_000), (1, 0)):
        floor.now += wait
        floor.run(voiding.set_aside_or_void, unreadable.game_id)
        assert held(floor)[0] == (10_000 - expected, expected)


def test_a_round_that_the_first_release_left_without_its_game_is_returned_once(floor, unreadable):
    sql(floor.url, "DELETE FROM games")
    floor.run(erase, ANN.id, guild=0)
    assert floor.run(voiding.rounds_without_a_game, Shards()) == [(GUILD, 1)]
    for _ in range(2):
        floor.run(voiding.void_round, 1)
    assert held(floor) == [(0, 0), (10_000, 0)]


def test_the_audit_finds_a_refund_that_falls_short(floor, unreadable):
    floor.run(voiding.void_game, unreadable.game_id)
    sql(
        floor.url,
        "INSERT INTO ledger (account_id, round_id, kind, amount, at)"
        " VALUES (1, 1, 'refund', -50, 0)",
    )
    assert "round 1: it is void, but 5 of its stakes are kept" in floor.audit()
    sql(floor.url, "DELETE FROM ledger WHERE amount = -50")
