import pytest

from blackjack.house.games import messages, opening
from blackjack.house.games.phases import Phase
from blackjack.house.stats import standings
from blackjack.house.transaction import Member
from tests.support.floor import ANN, BO, CY, DI, names, ranks, refused


def rounds_counted(floor, member):
    by_mode = floor.run(standings.member_stats, member.id).by_mode
    return {mode: totals.rounds for mode, totals in by_mode.items()}


def test_a_bot_gives_way_between_rounds(floor, stack):
    stack("10 10 10 10 9 8 7 7")
    game = floor.table(ANN)
    for _ in range(3):
        game = floor.press(ANN, game, "add-bot")
    game = floor.press(BO, floor.press(ANN, game, "start"), "join")
    assert game.round.lineup[3].member_id == -3
    game = floor.press(ANN, floor.press(ANN, game, "stay"), "again")
    assert [entrant.member_id for entrant in game.round.lineup] == [ANN.id, -1, -2, BO.id]


def test_a_repeated_add_bot_adds_one_and_does_not_clash_with_a_join(floor):
    game = floor.table(ANN)
    floor.press(BO, game, "join")
    floor.press(ANN, game, "add-bot")
    assert names(floor.press(ANN, game, "add-bot")) == ["Ann", "Bo", "Bot 1"]


def test_two_idle_turns_lose_the_seat_after_the_round_and_the_host_role_passes(floor, stack):
    stack("2 10 3 2 10 2 A 4")
    game = floor.press(ANN, floor.table(ANN, BO), "start")
    floor.wait(60)
    floor.press(BO, floor.look(game), "hit")
    floor.wait(60)
    game = floor.look(game)
    assert (ranks(game), names(game)) == ("2 3 10 A", ["Ann", "Bo"])
    game = floor.press(BO, game, "stay")
    assert ranks(game) == "2 3 10 A 4"
    assert (game.phase, names(game), game.host_id) == (Phase.BETWEEN, ["Bo"], BO.id)
    assert [reminder.member_ids for reminder in floor.reminders] == [[ANN.id]]


def test_a_silent_host_hands_the_lobby_on(floor):
    game = floor.table(ANN, BO, CY)
    floor.wait(180)
    assert floor.look(game).host_id == BO.id
    floor.wait(180)
    assert floor.press(CY, game, "start").round_number == 1


def test_a_table_where_nobody_acts_closes_and_does_not_deal_on(floor):
    game = floor.casino(ANN, BO)
    floor.wait(1_000)
    game = floor.look(game)
    assert (game.phase, game.round_number) == (Phase.CLOSED, 1)


def test_joining_and_leaving_buy_no_time_on_a_turn(floor, stack):
    stack("2 2 2 2")
    game = floor.press(ANN, floor.table(ANN, BO), "start")
    assert floor.press(CY, floor.press(CY, game, "join"), "leave").deadline == game.deadline


def test_downtime_is_not_counted_against_a_player(floor, stack):
    stack("10 10 9 8")
    game = floor.press(ANN, floor.table(ANN, BO), "start")
    floor.wait(20)
    floor.restart(down_for=5_000)
    floor.wait(10)
    floor.restart(down_for=300)
    floor.wait(29)
    assert floor.look(game).round.view.waiting == (0,)
    assert floor.look(game).deadline == pytest.approx(floor.now + 1)
    floor.wait(1.01)
    assert floor.look(game).round.view.waiting == (1,)


def test_a_member_sits_in_one_game_a_channel(floor, stack):
    stack("2 10 9")
    table, solo = floor.table(ANN), floor.open(BO)
    with refused("Finish your hand"):
        floor.press(BO, table, "join")
    floor.press(BO, solo, "stay")
    assert names(floor.press(BO, table, "join")) == ["Ann", "Bo"]
    assert floor.look(solo).phase is Phase.CLOSED
    floor.open(ANN, "solo")
    assert (names(floor.look(table)), floor.look(table).host_id) == (["Bo"], BO.id)


def test_simulated_and_unopposed_rounds_count_for_nothing(floor, stack):
    stack("10 9", "10 10 9 8", "10 10 9 8")
    game = floor.press(ANN, floor.press(ANN, floor.table(ANN), "start"), "stay")
    floor.press(ANN, floor.press(BO, game, "join"), "simulate")
    floor.wait(10)
    assert rounds_counted(floor, ANN) == rounds_counted(floor, BO) == {}
    game = floor.press(ANN, floor.look(game), "again")
    floor.press(ANN, floor.press(BO, game, "leave"), "stay")
    assert rounds_counted(floor, ANN) == rounds_counted(floor, BO) == {"table": 1}


def test_a_locked_table_that_lost_its_message_comes_back_for_its_members_only(floor):
    game = floor.press(BO, floor.table(BO), "lock")
    floor.run(messages.could_not_show, floor.run(messages.destination, game.game_id), gone=True)
    assert names(floor.open(ANN, "table")) == ["Ann"]
    assert floor.open(BO, "table").game_id == game.game_id


def test_a_channel_has_a_limit_on_games(floor, monkeypatch):
    monkeypatch.setattr(opening, "MAX_GAMES_IN_CHANNEL", 3)
    for number in range(3):
        floor.open(Member(number + 1, "M"))
    with refused("already has 3 games"):
        floor.open(DI)
    assert floor.open(DI, channel=2).phase is Phase.PLAYING
    lost = floor.run(messages.destination, floor.open(Member(1, "M")).game_id)
    floor.run(messages.could_not_show, lost, gone=True)
    assert floor.open(CY).phase is Phase.PLAYING  # a paused game takes up no room
