import pytest

from blackjack.house import games
from blackjack.house.live import repair
from blackjack.house.stats import summary
from blackjack.house.tables import opening
from blackjack.house.tables.phases import Phase
from blackjack.house.transaction import Member
from tests.support.house_driver import ANN, BO, CY, DI, names, ranks, refused


def rounds_counted(house, member):
    found = house.run(summary.member_stats, None, member.id)
    return {mode: totals.rounds for mode, totals in found.by_mode.items()} if found else {}


def test_a_bot_gives_way_between_rounds(house, stack):
    stack("10 10 10 10 9 8 7 7")
    game = house.table(ANN)
    for _ in range(3):
        game = house.press(ANN, game, "add-bot")
    game = house.press(BO, house.press(ANN, game, "start"), "join")
    assert game.round.lineup[3].member_id == -3
    game = house.press(ANN, house.press(ANN, game, "stay"), "again")
    assert [entrant.member_id for entrant in game.round.lineup] == [ANN.id, -1, -2, BO.id]


def test_a_repeated_add_bot_adds_one_and_does_not_clash_with_a_join(house):
    game = house.table(ANN)
    house.press(BO, game, "join")
    house.press(ANN, game, "add-bot")
    assert names(house.press(ANN, game, "add-bot")) == ["Ann", "Bo", "Bot 1"]


def test_two_idle_turns_lose_the_seat_after_the_round_and_the_host_role_passes(house, stack):
    stack("2 10 3 2 10 2 A 4")
    game = house.press(ANN, house.table(ANN, BO), "start")
    house.wait(60)
    house.press(BO, house.look(game), "hit")
    house.wait(60)
    game = house.look(game)
    assert (ranks(game), names(game)) == ("2 3 10 A", ["Ann", "Bo"])
    game = house.press(BO, game, "stay")
    assert ranks(game) == "2 3 10 A 4"
    assert (game.phase, names(game), game.host_id) == (Phase.BETWEEN, ["Bo"], BO.id)
    assert [reminder.member_ids for reminder in house.reminders] == [[ANN.id]]


def test_a_silent_host_hands_the_lobby_on(house):
    game = house.table(ANN, BO, CY)
    house.wait(180)
    assert house.look(game).host_id == BO.id
    house.wait(180)
    assert house.press(CY, game, "start").round_number == 1


def test_a_table_where_nobody_acts_closes_and_does_not_deal_on(house):
    game = house.casino(ANN, BO)
    house.wait(1_000)
    game = house.look(game)
    assert (game.phase, game.round_number) == (Phase.CLOSED, 1)


def test_joining_and_leaving_buy_no_time_on_a_turn(house, stack):
    stack("2 2 2 2")
    game = house.press(ANN, house.table(ANN, BO), "start")
    assert house.press(CY, house.press(CY, game, "join"), "leave").deadline == game.deadline


def test_downtime_is_not_counted_against_a_player(house, stack):
    stack("10 10 9 8")
    game = house.press(ANN, house.table(ANN, BO), "start")
    house.wait(20)
    house.restart(down_for=5_000)
    house.wait(10)
    house.restart(down_for=300)
    house.wait(29)
    assert house.look(game).round.view.waiting == (0,)
    assert house.look(game).deadline == pytest.approx(house.now + 1)
    house.wait(1.01)
    assert house.look(game).round.view.waiting == (1,)


def test_a_member_sits_in_one_game_a_channel(house, stack):
    stack("2 10 9")
    table, solo = house.table(ANN), house.open(BO)
    with refused("Finish your hand"):
        house.press(BO, table, "join")
    house.press(BO, solo, "stay")
    assert names(house.press(BO, table, "join")) == ["Ann", "Bo"]
    assert house.look(solo).phase is Phase.CLOSED
    house.open(ANN, "solo")
    assert (names(house.look(table)), house.look(table).host_id) == (["Bo"], BO.id)


def test_simulated_and_unopposed_rounds_count_for_nothing(house, stack):
    stack("10 9", "10 10 9 8", "10 10 9 8")
    game = house.press(ANN, house.press(ANN, house.table(ANN), "start"), "stay")
    house.press(ANN, house.press(BO, game, "join"), "simulate")
    house.wait(10)
    assert rounds_counted(house, ANN) == rounds_counted(house, BO) == {}
    game = house.press(ANN, house.look(game), "again")
    house.press(ANN, house.press(BO, game, "leave"), "stay")
    assert rounds_counted(house, ANN) == rounds_counted(house, BO) == {"table": 1}


def test_a_locked_table_that_lost_its_message_comes_back_for_its_members_only(house):
    game = house.press(BO, house.table(BO), "lock")
    house.run(repair.could_not_show, house.run(games.destination, game.game_id), gone=True)
    assert names(house.open(ANN, "table")) == ["Ann"]
    assert house.open(BO, "table").game_id == game.game_id


def test_a_channel_has_a_limit_on_games(house, monkeypatch):
    monkeypatch.setattr(opening, "MAX_TABLES_IN_CHANNEL", 3)
    for number in range(3):
        house.open(Member(number + 1, "M"))
    with refused("already has 3 games"):
        house.open(DI)
    assert house.open(DI, channel=2).phase is Phase.PLAYING
    lost = house.run(games.destination, house.open(Member(1, "M")).game_id)
    house.run(repair.could_not_show, lost, gone=True)
    assert house.open(CY).phase is Phase.PLAYING  # a paused game takes up no room
