"""Seats and bets at the casino."""

import pytest

from blackjack.house.games.phases import Phase
from blackjack.house.transaction import Member
from tests.support.floor import ANN, BO, CY, DI, ED, labels, names, refused, text

TWO_SEATS = "10 10 10 K 9 8"


def finished(floor, *members):
    game = floor.casino(*members)
    for member in members:
        game = floor.press(member, game, "stay")
    return game


def test_twelve_members_make_three_tables_but_a_bet_alone_deals_at_once(floor):
    tables = {floor.open(Member(number, "M"), "casino").game_id for number in range(1, 13)}
    assert len(tables) == 3
    floor.open(BO, "casino")
    assert floor.open(ANN, bet=10).round_number == 1


def test_plain_blackjack_keeps_a_shared_seat_its_bet_and_the_host_role(floor, stack):
    stack(TWO_SEATS)
    game = floor.press(ANN, finished(floor, ANN, BO), "again")
    back = floor.open(ANN)
    assert (back.game_id, back.host_id, back.seats[0].ready) == (game.game_id, ANN.id, True)


def test_moving_to_another_game_is_said_at_both(floor):
    table = floor.table(ANN, BO)
    assert "**Ann** gave up a seat at another table" in text(floor.open(ANN, "solo"))
    assert "**Ann** left for another game. **Bo** is now the host." in text(floor.look(table))


@pytest.mark.parametrize(("name", "stake"), [("again", 25), ("half-bet", 12), ("double-bet", 40)])
def test_the_rebet_buttons_stake_what_they_show(floor, stack, name, stake):
    stack("A 7 K 7", "10 9 8 9")
    floor.set(max_bet=400)
    game = floor.open(ANN, bet=25)
    assert labels(game)[:3] == ["Play again (25)", "½ (12)", "×2 (40)"]
    assert floor.press(ANN, game, name, detail=9_990).round_number == 1
    game = floor.press(ANN, game, name, detail=stake * 10)
    assert game.round.view.seats[0].hands[0].stake == stake * 10


def test_a_rebet_that_nobody_can_make_is_not_shown_and_is_refused_with_the_reason(floor, stack):
    stack("5 K 6 A")
    floor.set_balance(ANN, 160)
    game = floor.open(ANN, bet=100)
    assert labels(game)[:2] == ["½ (50)", "Change bet"]
    with refused("more than the 60 chips"):
        floor.press(ANN, game, "again")


def test_different_bets_are_named_by_how_they_change(floor, stack):
    stack(TWO_SEATS)
    game = floor.press(ANN, floor.press(BO, floor.open(ANN, "casino"), "join"), "bet", typed="50")
    game = floor.press(BO, floor.press(ANN, game, "stay"), "stay")
    assert labels(game)[:3] == ["Play again (same bet)", "½ bet", "×2 bet"]


def test_a_bet_typed_while_the_deal_went_off_is_kept(floor, stack):
    stack("10 10 K 8", TWO_SEATS)
    lobby = floor.press(BO, floor.open(ANN, "casino"), "join")
    floor.wait(24)
    game = floor.press(ANN, lobby, "bet", typed="300")
    assert "so 300 is kept for the next round" in text(game)
    game = floor.press(BO, floor.press(BO, game, "stay"), "again")
    assert [seat.hands[0].stake for seat in game.round.view.seats] == [3_000, 100]


def test_a_player_in_the_round_keeps_the_typed_bet_but_is_not_staked_unasked(floor, stack):
    stack("A 7 K 7", "10 10 K 8")
    before = floor.open(ANN, bet=100)
    game = floor.press(ANN, before, "again")
    floor.press(ANN, before, "bet", typed="30")
    floor.press(ANN, game, "stay")
    floor.wait(60)
    assert labels(floor.look(game))[0] == "Play again (30)"


def test_a_bet_for_the_next_round_meets_that_rounds_limits(floor, stack):
    stack("10 10 K 8")
    lobby = floor.open(ANN, "casino")
    game = floor.press(ANN, lobby, "bet", typed="100")
    floor.set(min_bet=500)
    assert "Join (50)" in labels(floor.look(game))
    with refused("from 50 to"):
        floor.press(BO, lobby, "bet", typed="20")


def test_nobody_waits_for_a_member_who_sits_out_and_the_seat_is_lost_with_a_warning(floor, stack):
    stack(TWO_SEATS, *["A 7 K 7"] * 5)
    game, said = floor.press(BO, finished(floor, ANN, BO), "sit-out"), []
    for number in range(2, 7):
        game = floor.press(ANN, game, "again")
        assert game.round_number == number
        said.append(text(game))
    assert ["**Bo** loses the seat" in each for each in said] == [False] * 3 + [True, False]
    assert "**Bo** made no bet for too many deals" in said[-1]


def test_a_move_just_after_play_again_is_the_rest_of_a_double_tap(floor, stack):
    stack("A 7 K 7", "10 9 K 9")
    game = floor.press(ANN, floor.open(ANN, bet=100), "again")
    with refused("double tap"):
        floor.press(ANN, game, "hit", after=0.3)
    assert floor.press(ANN, game, "stay", after=0.3).phase is Phase.BETWEEN


@pytest.mark.parametrize("mode", ["table", "casino"])
@pytest.mark.parametrize("why", ["full", "locked"])
def test_the_advice_at_a_table_without_room_gives_a_seat_in_that_mode(floor, mode, why):
    game = floor.open(ANN, mode)
    for member in (BO, CY, DI) if why == "full" else ():
        floor.press(member, game, "join")
    if why == "locked":
        floor.press(ANN, game, "lock")
    with refused(f"is {why}. `/blackjack mode:{mode}`"):
        floor.press(ED, game, "join")
    assert names(floor.open(ED, mode)) == ["Ed"]


def test_a_private_game_takes_nobody_else(floor):
    game = floor.open(ANN, "casino", private=True)
    assert names(floor.press(BO, game, "join")) == ["Ann"]
    with refused("someone else's game"):
        floor.press(BO, game, "bet", typed="10")
    assert names(floor.open(BO, "casino")) == ["Bo"]


def test_a_server_can_make_lone_play_private(floor):
    floor.set(private=True)
    opened = [
        floor.open(ANN),
        floor.open(BO, bet=10),
        floor.open(CY, "casino"),
        floor.open(DI, private=False),
    ]
    assert [game.is_private for game in opened] == [True, True, False, False]
