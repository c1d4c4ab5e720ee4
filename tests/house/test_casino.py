import pytest

from blackjack.house import games
from blackjack.house.admin import members
from blackjack.house.admin.reset import reset_economy
from blackjack.house.live.storage import set_aside
from blackjack.house.privacy.erasure import erase
from blackjack.house.tables.phases import Phase
from tests.support.house_driver import ADMIN, ANN, BO, CY, GUILD, names, ranks, refused, text

TWO_SEATS = "10 10 10 K 9 8"  # 20 and 19, against 18


def finished(house, *members):
    game = house.casino(*members)
    for member in members:
        game = house.press(member, game, "stay")
    return game


def test_each_stake_leaves_with_its_move_and_the_payout_comes_with_the_result(house, stack):
    stack("8 A 8 6 3 10 10")
    game, balances = house.open(ANN, bet=100), []
    for move in ("insurance", "split", "double", "stay"):
        balances.append(house.balance(ANN))
        game = house.press(ANN, game, move)
    assert [*balances, house.balance(ANN)] == [900, 850, 750, 650, 1_250]


def test_an_unaffordable_double_is_not_offered_and_draws_no_card(house, stack):
    stack("6 6 5 10")
    house.set_balance(ANN, 100)
    game = house.open(ANN, bet=100)
    assert "double" not in game.round.moves
    with refused("needs 100 more chips, and you have 0"):
        house.press(ANN, game, "double")
    assert ranks(house.look(game)) == "6 5"


def test_chips_cannot_be_bet_twice_but_each_server_has_its_own(house, stack):
    stack("10 9 8 9", "10 9 8 9")
    house.set_balance(ANN, 100)
    house.open(ANN, bet=100, channel=1)
    with refused("Left: 0 chips"):
        house.open(ANN, bet=100, channel=2)
    house.open(ANN, bet=100, channel=3, guild=GUILD * 2)
    assert (house.balance(ANN), house.balance(ANN, GUILD * 2)) == (0, 900)


def test_the_second_half_of_a_double_click_stakes_nothing(house, stack):
    stack("10 10 K 8", "6 6 5 10")
    game = house.press(ANN, house.open(ANN, bet=100), "stay")
    with refused("double tap"):
        house.press(ANN, game, "again", after=0.3)
    game = house.press(ANN, game, "again", after=0.25)
    with refused("double tap"):
        house.press(ANN, game, "double", after=0.1)
    assert house.balance(ANN) == 1_000


def test_a_late_repeat_of_play_again_deals_nothing(house, stack):
    stack("A 7 K 7", "A 7 K 7")
    game = house.open(ANN, bet=100)
    house.press(ANN, game, "again")
    assert house.press(ANN, game, "again", after=5).round_number == 2
    assert house.press(ANN, game, "join", after=5).round_number == 2
    assert house.balance(ANN) == 1_300


def test_a_repeated_insurance_is_taken_once(house, stack):
    stack("10 10 A 9 9 7")
    game = house.casino(ANN, BO)
    house.press(ANN, game, "insurance")
    house.press(ANN, game, "insurance")
    house.press(BO, game, "insurance")
    house.press(BO, game, "insurance")
    with refused("already took insurance"):
        house.press(BO, game, "no-insurance")
    assert (house.balance(ANN), house.balance(BO)) == (850, 850)


def test_join_never_stakes_more_than_its_label_named(house):
    game = house.open(ANN, "casino")
    house.set(min_bet=500)
    assert names(house.press(BO, game, "join")) == ["Ann"]


def test_a_latecomer_plays_from_the_next_round(house, stack):
    stack("10 10 K 8", TWO_SEATS)
    game = house.press(BO, house.open(ANN, bet=100), "join")
    assert (len(game.round.lineup), house.balance(BO)) == (1, 1_000)
    assert game.deadline == house.now + 60
    game = house.press(ANN, house.press(ANN, game, "stay"), "again")
    assert [seat.hands[0].stake for seat in game.round.view.seats] == [1_000, 100]


def test_a_seat_that_sits_out_twice_is_freed(house, stack):
    stack(TWO_SEATS, "A 7 K 7", "A 7 K 7")
    game, seats = finished(house, ANN, BO), []
    for _ in range(2):
        house.press(BO, game, "again")
        house.wait(20)
        seats.append(names(game := house.look(game)))
    assert seats == [["Ann", "Bo"], ["Bo"]]
    assert (game.host_id, house.balance(ANN)) == (BO.id, 1_100)


def test_a_ready_member_who_spends_the_chips_sits_out_and_is_told_why(house, stack):
    stack(TWO_SEATS, "10 9 8 9", "10 9 8 9")
    game = house.press(ANN, finished(house, ANN, BO), "again")
    house.open(ANN, bet="all", channel=2)
    game = house.press(BO, game, "again")
    assert [entrant.name for entrant in game.round.lineup] == ["Bo"]
    assert "**Ann** was not dealt in. The minimum bet is 10. Left: 0 chips" in text(game)


def test_closing_and_removal_wait_for_the_result(house, stack):
    stack(TWO_SEATS)
    game = house.casino(ANN, BO)
    house.press(ANN, game, "remove", detail=BO.id)
    game = house.press(ANN, house.press(ANN, game, "close"), "stay")
    assert (game.phase, names(game)) == (Phase.LAST_ROUND, ["Ann", "Bo"])
    with refused("closes after the round"):
        house.press(CY, game, "join")
    game = house.press(BO, game, "stay")
    assert (game.phase, names(game), house.balance(BO)) == (Phase.CLOSED, ["Ann"], 1_100)


def test_leaving_plays_the_idle_move(house, stack):
    stack("10 10 A K 9 7")
    game = house.press(ANN, house.casino(ANN, BO), "leave")
    game = house.press(BO, house.press(BO, game, "no-insurance"), "stay")
    assert (names(game), house.balance(ANN)) == (["Bo"], 1_100)


def test_the_last_member_who_is_not_ready_leaves_and_the_rest_are_dealt(house, stack):
    stack(TWO_SEATS, "10 9 8 9")
    game = house.press(ANN, finished(house, ANN, BO), "again")
    house.press(BO, game, "leave")
    house.wait(3)
    assert house.look(game).phase is Phase.PLAYING


def test_a_round_keeps_the_rules_that_it_was_dealt_with(house, stack):
    stack("10 6 8 A 4", "10 6 8 A 4")
    game = house.open(ANN, bet=100)
    house.set(hit_soft_17=True)
    house.run(members.adjust_chips, ADMIN, ANN, 50)
    game = house.press(ANN, game, "stay")
    assert house.balance(ANN) == 1_105
    house.press(ANN, house.press(ANN, game, "again"), "stay")
    assert house.balance(ANN) == 1_005


def test_no_old_stake_pays_into_a_reset_economy(house, stack):
    stack("10 10 K 8")
    game = house.open(ANN, bet=1_000)
    house.run(reset_economy, ADMIN, 0)
    assert house.press(ANN, game, "stay").round.results[0].returned == 20_000
    assert house.balance(ANN) == 1_000
    with refused("already been reset"):
        house.run(reset_economy, ADMIN, 0)


def test_a_double_click_that_begins_on_an_outdated_button_stakes_nothing(house, stack):
    stack("10 10 K 8")
    stale = house.open(ANN, bet=100)
    house.wait(600)
    with refused("double tap"):
        house.press(ANN, house.press(ANN, stale, "hit"), "again", after=0.2)


def test_nothing_deals_on_a_closed_table(house, stack):
    stack(TWO_SEATS)
    game = house.press(BO, finished(house, ANN, BO), "again")
    house.cut_off = True
    house.press(ANN, game, "close")
    house.now += 30
    house.run(games.wake, game.game_id)  # the timer had already listed its countdown
    house.run(erase, ANN.id, guild=0)  # which leaves only seats that are ready
    assert (house.look(game).round_number, house.balance(BO)) == (1, 1_100)


def test_a_bet_at_a_closing_table_opens_another(house, stack):
    stack("10 10 K 8", "10 9 8 9")
    game = house.press(BO, house.open(ANN, bet=100), "join")
    house.press(ANN, game, "close")
    assert names(house.open(BO, bet=100)) == ["Bo"]


@pytest.mark.parametrize(("reset", "balance"), [(False, 1_100), (True, 1_000)])
def test_a_game_that_was_set_aside_by_a_passing_error_still_settles(house, stack, reset, balance):
    stack("10 10 K 8")
    game = house.open(ANN, bet=100)
    house.run(set_aside, game.game_id)
    assert house.audit() == ["round 1: chips are at stake, but its game is set aside or gone"]
    if reset:
        house.run(reset_economy, ADMIN, 0)
    house.wait(600)
    assert (house.look(game).phase, house.balance(ANN)) == (Phase.CLOSED, balance)
