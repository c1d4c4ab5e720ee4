"""Promises about chips and privacy that are easy to break without any game going wrong."""

import json

import pytest

from blackjack.house.admin import members, reset
from blackjack.house.chips import bank, gifts
from blackjack.house.chips.bank import DAY
from blackjack.house.privacy import retention
from blackjack.house.privacy.erasure import erase
from blackjack.house.privacy.export import export
from blackjack.house.refusal import DeletionMidRound
from blackjack.store.queries import receipts
from blackjack.values.shards import Shards
from tests.support.databases import sql
from tests.support.house_driver import ADMIN, ANN, BO, text


def test_net_winnings_are_what_rounds_have_won(house, stack):
    stack("10 10 10 9", "10 10 8 9")
    game = house.press(ANN, house.open(ANN, bet=100), "stay")
    house.press(ANN, house.press(ANN, game, "half-bet"), "stay")
    assert house.rows("SELECT net FROM accounts") == [(500,)]


def test_a_reset_clears_casino_luck(house, stack):
    stack("10 10 10 9")
    house.press(ANN, house.open(ANN, bet=100), "stay")
    sql(house.url, "UPDATE stats SET result = 5")
    house.run(reset.reset_economy, ADMIN, 0)
    while house.run(reset.carry_on):
        pass
    assert house.rows("SELECT result, wins FROM stats") == [(0, 1)]


def test_free_chips_are_whole_and_offered_only_when_due(house):
    house.set(daily_chips=150)
    assert house.run(gifts.balance, ANN)[1]
    house.run(gifts.take_daily, ANN)
    assert not house.run(gifts.balance, ANN)[1]
    house.now += DAY
    assert house.run(gifts.take_daily, ANN).daily == 160  # of 16.5 chips


def test_a_member_with_exactly_the_minimum_bet_needs_no_rescue(house):
    house.run(gifts.take_daily, ANN)
    house.set_balance(ANN, 10)
    assert not house.run(gifts.balance, ANN)[1]


def test_use_is_dated_so_that_a_member_stays_ranked(house):
    house.balance(ANN)
    house.now += 89 * DAY
    house.run(bank.note_use, ANN)
    house.now += 2 * DAY
    house.run(retention.prune, Shards(), 900)
    assert house.rows("SELECT is_ranked FROM accounts") == [(True,)]


@pytest.mark.parametrize(
    ("table", "kept_seconds"),
    [
        ("admin_log", 365 * DAY),
        ("tombstones", 7 * DAY),
        ("receipts", 3_600),
        ("challenges", 90 * DAY),
    ],
)
def test_data_is_kept_for_its_whole_period_and_no_longer(house, quiz, table, kept_seconds):
    quiz.sit(ANN)
    house.balance(BO)
    house.run(members.ban, ADMIN, BO)
    house.run(erase, BO.id, guild=0)
    house.run(lambda tx: receipts.add(tx.db, 5, tx.now))
    left = []
    for seconds in (kept_seconds - 1, DAY + 2):
        house.now += seconds
        while house.run(retention.prune, Shards(), 90):
            pass
        left.append(len(house.rows(f"SELECT * FROM {table}")))
    assert left == [1, 0]


def test_the_export_has_private_rounds_and_seats(house, stack):
    stack("10 9 9")
    house.press(ANN, house.open(ANN, private=True, channel=7), "stay")
    with house.database.reading() as db:
        data = json.loads(export(db, ANN.id)[1])
    (server,) = data["servers"]
    assert (data["user_id"], server["seated_in"]) == (str(ANN.id), ["7"])
    (played,) = server["rounds"]
    assert (played["round"], played["seat"], played["outcomes"]) == (1, 0, [["lose"]])


def test_a_deletion_names_the_channel_of_a_hand_and_tells_a_table_of_the_empty_seat(house):
    game = house.table(ANN, BO)
    house.run(erase, BO.id, guild=0)
    assert "A former player left." in text(house.look(game)).replace("*", "")
    house.open(ANN, channel=7)
    with pytest.raises(DeletionMidRound) as refusal:
        house.run(erase, ANN.id, guild=0)
    assert refusal.value.channel_id == 7


def test_a_closed_game_that_can_never_be_shown_goes_after_a_day(house):
    game = house.table(ANN)
    house.cut_off = True
    house.press(ANN, game, "close")
    house.wait(DAY - 60)
    assert len(house.rows("SELECT id FROM games")) == 1
    house.wait(120)
    assert house.rows("SELECT id FROM games") == []
