import pytest

from blackjack.house.admin import members
from blackjack.house.admin.reset import reset_economy
from blackjack.house.games import persistence, timeouts
from blackjack.house.games.phases import Phase
from blackjack.house.privacy.erasure import erase
from blackjack.house.tournaments import flow
from tests.support.floor import ADMIN, ANN, BO, CY, GUILD, names, ranks, refused, text

TWO_SEATS = "10 10 10 K 9 8"  # 20 and 19, against 18


def finished(floor, *members):
    game = floor.casino(*members)
    for member in members:
        game = floor.press(member, game, "stay")
    return game


def test_each_stake_leaves_with_its_move_and_the_payout_comes_with_the_result(floor, stack):
    stack("8 A 8 6 3 10 10")
    game, balances = floor.open(ANN, bet=100), []
    for move in ("insurance", "split", "double", "stay"):
        balances.append(floor.balance(ANN))
        game = floor.press(ANN, game, move)
    assert [*balances, floor.balance(ANN)] == [900, 850, 750, 650, 1_250]


def test_an_unaffordable_double_is_not_offered_and_draws_no_card(floor, stack):
    stack("6 6 5 10")
    floor.set_balance(ANN, 100)
    game = floor.open(ANN, bet=100)
    assert "double" not in game.round.moves
    with refused("needs 100 more chips, and you have 0"):
        floor.press(ANN, game, "double")
    assert ranks(floor.look(game)) == "6 5"


def test_chips_cannot_be_bet_twice_but_each_server_has_its_own(floor, stack):
    stack("10 9 8 9", "10 9 8 9")
    floor.set_balance(ANN, 100)
    floor.open(ANN, bet=100, channel=1)
    with refused("more than the 0 chips"):
        floor.open(ANN, bet=100, channel=2)
    floor.open(ANN, bet=100, channel=3, guild=GUILD * 2)
    assert (floor.balance(ANN), floor.balance(ANN, GUILD * 2)) == (0, 900)


def test_the_second_half_of_a_double_click_stakes_nothing(floor, stack):
    stack("10 10 K 8", "6 6 5 10")
    game = floor.press(ANN, floor.open(ANN, bet=100), "stay")
    with refused("double click"):
        floor.press(ANN, game, "again", after=0.3)
    game = floor.press(ANN, game, "again", after=0.25)
    with refused("double click"):
        floor.press(ANN, game, "double", after=0.1)
    assert floor.balance(ANN) == 1_000


def test_a_late_repeat_of_play_again_deals_nothing(floor, stack):
    stack("A 7 K 7", "A 7 K 7")
    game = floor.open(ANN, bet=100)
    floor.press(ANN, game, "again")
    assert floor.press(ANN, game, "again", after=5).round_number == 2
    assert floor.press(ANN, game, "join", after=5).round_number == 2
    assert floor.balance(ANN) == 1_300


def test_a_repeated_insurance_is_taken_once(floor, stack):
    stack("10 10 A 9 9 7")
    game = floor.casino(ANN, BO)
    floor.press(ANN, game, "insurance")
    floor.press(ANN, game, "insurance")
    floor.press(BO, game, "insurance")
    floor.press(BO, game, "insurance")
    with refused("already took insurance"):
        floor.press(BO, game, "no-insurance")
    assert (floor.balance(ANN), floor.balance(BO)) == (850, 850)


def test_join_never_stakes_more_than_its_label_named(floor):
    game = floor.open(ANN, "casino")
    floor.set(min_bet=500)
    assert names(floor.press(BO, game, "join")) == ["Ann"]


def test_a_latecomer_plays_from_the_next_round(floor, stack):
    stack("10 10 K 8", TWO_SEATS)
    game = floor.press(BO, floor.open(ANN, bet=100), "join")
    assert (len(game.round.lineup), floor.balance(BO)) == (1, 1_000)
    assert game.deadline == floor.now + 60
    game = floor.press(ANN, floor.press(ANN, game, "stay"), "again")
    assert [seat.hands[0].stake for seat in game.round.view.seats] == [1_000, 100]


def test_a_seat_that_sits_out_twice_is_freed(floor, stack):
    stack(TWO_SEATS, "A 7 K 7", "A 7 K 7")
    game, seats = finished(floor, ANN, BO), []
    for _ in range(2):
        floor.press(BO, game, "again")
        floor.wait(20)
        seats.append(names(game := floor.look(game)))
    assert seats == [["Ann", "Bo"], ["Bo"]]
    assert (game.host_id, floor.balance(ANN)) == (BO.id, 1_100)


def test_a_ready_member_who_spends_the_chips_sits_out_and_is_told_why(floor, stack):
    stack(TWO_SEATS, "10 9 8 9", "10 9 8 9")
    game = floor.press(ANN, finished(floor, ANN, BO), "again")
    floor.open(ANN, bet="all", channel=2)
    game = floor.press(BO, game, "again")
    assert [entrant.name for entrant in game.round.lineup] == ["Bo"]
    assert "**Ann** was not dealt in. The minimum bet of 10 is more than the 0 chips" in text(game)


def test_closing_and_removal_wait_for_the_result(floor, stack):
    stack(TWO_SEATS)
    game = floor.casino(ANN, BO)
    floor.press(ANN, game, "remove", detail=BO.id)
    game = floor.press(ANN, floor.press(ANN, game, "close"), "stay")
    assert (game.phase, names(game)) == (Phase.LAST_ROUND, ["Ann", "Bo"])
    with refused("closes after the round"):
        floor.press(CY, game, "join")
    game = floor.press(BO, game, "stay")
    assert (game.phase, names(game), floor.balance(BO)) == (Phase.CLOSED, ["Ann"], 1_100)


def test_leaving_plays_the_idle_move(floor, stack):
    stack("10 10 A K 9 7")
    game = floor.press(ANN, floor.casino(ANN, BO), "leave")
    game = floor.press(BO, floor.press(BO, game, "no-insurance"), "stay")
    assert (names(game), floor.balance(ANN)) == (["Bo"], 1_100)


def test_the_last_member_who_is_not_ready_leaves_and_the_rest_are_dealt(floor, stack):
    stack(TWO_SEATS, "10 9 8 9")
    game = floor.press(ANN, finished(floor, ANN, BO), "again")
    assert floor.press(BO, game, "leave").phase is Phase.PLAYING


def test_a_round_keeps_the_rules_that_it_was_dealt_with(floor, stack):
    stack("10 6 8 A 4", "10 6 8 A 4")
    game = floor.open(ANN, bet=100)
    floor.set(hit_soft_17=True)
    floor.run(members.adjust_chips, ADMIN, ANN, 50)
    game = floor.press(ANN, game, "stay")
    assert floor.balance(ANN) == 1_105
    floor.press(ANN, floor.press(ANN, game, "again"), "stay")
    assert floor.balance(ANN) == 1_005


def test_no_old_stake_pays_into_a_reset_economy(floor, stack):
    stack("10 10 K 8")
    game = floor.open(ANN, bet=1_000)
    floor.run(reset_economy, ADMIN, 0)
    assert floor.press(ANN, game, "stay").round.results[0].returned == 20_000
    assert floor.balance(ANN) == 1_000
    with refused("already been reset"):
        floor.run(reset_economy, ADMIN, 0)


def test_a_double_click_that_begins_on_an_outdated_button_stakes_nothing(floor, stack):
    stack("10 10 K 8")
    stale = floor.open(ANN, bet=100)
    floor.wait(600)
    with refused("double click"):
        floor.press(ANN, floor.press(ANN, stale, "hit"), "again", after=0.2)


def test_nothing_deals_on_a_closed_table(floor, stack):
    stack(TWO_SEATS)
    game = floor.press(BO, finished(floor, ANN, BO), "again")
    floor.press(ANN, game, "close")
    floor.now += 30
    floor.run(
        timeouts.wake, game.game_id, flow.end_stage
    )  # the timer had already listed its countdown
    floor.run(erase, ANN.id, guild=0)  # which leaves only seats that are ready
    assert (floor.look(game).round_number, floor.balance(BO)) == (1, 1_100)


def test_a_bet_at_a_closing_table_opens_another(floor, stack):
    stack("10 10 K 8", "10 9 8 9")
    game = floor.press(BO, floor.open(ANN, bet=100), "join")
    floor.press(ANN, game, "close")
    assert names(floor.open(BO, bet=100)) == ["Bo"]


@pytest.mark.parametrize(("reset", "balance"), [(False, 1_100), (True, 1_000)])
def test_a_game_that_was_set_aside_by_a_passing_error_still_settles(floor, stack, reset, balance):
    stack("10 10 K 8")
    game = floor.open(ANN, bet=100)
    floor.run(persistence.set_aside, game.game_id)
    assert floor.audit() == ["round 1: chips are at stake, but its game is set aside or gone"]
    if reset:
        floor.run(reset_economy, ADMIN, 0)
    floor.wait(600)
    assert (floor.look(game).phase, floor.balance(ANN)) == (Phase.CLOSED, balance)
