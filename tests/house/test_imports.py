"""Setting balances: by import, and one by one."""

from blackjack.house import admin_log
from blackjack.house.admin import members, reset
from blackjack.house.admin.imports import applying
from blackjack.house.chips import activity, bank
from blackjack.house.chips.bank import DAY, HOUR
from blackjack.house.chips.periods import Period
from blackjack.house.privacy import retention
from blackjack.house.privacy.erasure import erase
from blackjack.house.stats.leaderboards import Ranking, leaderboard
from blackjack.values.shards import Shards
from tests.support.house_driver import ADMIN, ANN, BO, CY, refused


def bring(house, balances):
    import_id = house.run(applying.hold, {each.id: 10 * chips for each, chips in balances.items()})
    house.run(applying.confirm, ADMIN, import_id)
    while house.run(applying.carry_on):
        pass
    return import_id


def board(house, by=Ranking.BALANCE, period=Period.ALL):
    return [each.name for each in house.run(leaderboard, ADMIN, by, 1, period).standings]


def test_an_import_sets_balances_exactly_and_only_once(house):
    house.balance(ANN)
    import_id = bring(house, {ANN: 70, BO: 5_000})
    assert (house.balance(ANN), house.balance(BO)) == (70, 5_000)
    with refused("out of date"):
        house.run(applying.confirm, ADMIN, import_id)
    assert [each.details for each in house.run(admin_log.read, 1).entries] == [{"members": 2}]


def test_nothing_changes_until_it_is_confirmed_within_the_hour(house):
    import_id = house.run(applying.hold, {ANN.id: 70})
    assert not house.run(applying.carry_on)
    house.now += HOUR + 1
    with refused("out of date"):
        house.run(applying.confirm, ADMIN, import_id)
    assert house.run(applying.unfinished, Shards()) == []
    assert house.rows("SELECT * FROM import_batches") == house.rows("SELECT * FROM ledger") == []


def test_a_bet_in_play_is_still_paid(house, stack):
    stack("10 9 10 8")
    game = house.open(ANN, bet=100)
    bring(house, {ANN: 5})
    house.press(ANN, game, "stay")
    assert house.balance(ANN) == 205


def test_an_import_is_no_winnings_and_ranks_only_those_who_come(house):
    bring(house, {ANN: 70, BO: 5_000})
    assert board(house) == []
    house.run(bank.note_use, ANN)
    assert board(house) == ["Ann"]
    assert board(house, Ranking.NET) == board(house, Ranking.NET, Period.WEEK) == []
    house.run(members.set_balance, ADMIN, BO, 50)  # a correction
    assert house.run(activity.recent)[0].sums.given == 0


def test_an_import_lifts_no_ban_even_after_a_deletion(house):
    for member in (ANN, BO):
        house.run(members.ban, ADMIN, member)
    house.run(erase, BO.id, guild=0)
    bring(house, {ANN: 70, BO: 70})
    for member in (ANN, BO):
        with refused("banned"):
            house.open(member, bet=10)


def test_a_reset_under_way_does_not_undo_a_later_import(house):
    house.balance(ANN)
    house.run(reset.reset_economy, ADMIN, 0, -1)
    bring(house, {ANN: 70, BO: 80})
    while house.run(reset.carry_on):
        pass
    assert (house.balance(ANN), house.balance(BO)) == (70, 80)


def test_the_balances_of_members_who_never_come_go_after_a_year(house):
    bring(house, {ANN: 70, BO: 80})
    house.run(bank.note_use, ANN)
    for days, left in ((364, {ANN.id, BO.id}), (2, {ANN.id})):
        house.now += days * DAY
        while house.run(retention.prune, Shards(), 30, guild=0):
            pass
        assert {
            each for (each,) in house.rows("SELECT user_id FROM accounts WHERE is_open")
        } == left


def test_an_admins_own_action_opens_no_account(house):
    assert house.run(members.look_up, CY.id) is None
    house.run(members.set_balance, ADMIN, ANN, 700)
    house.run(members.ban, ADMIN, BO)
    house.set(decks=2)
    assert house.run(members.look_up, ANN.id).balance == 700
    assert house.rows("SELECT name FROM accounts WHERE is_open") == [("Ann",)]
    assert board(house) == ["Ann"]
    assert house.balance(ADMIN) == 1_000
