"""Seats and bets at the casino."""

import pytest

from blackjack.house.tables.phases import Phase
from blackjack.house.transaction import Member
from tests.support.house_driver import ANN, BO, CY, DI, ED, labels, names, refused, text

TWO_SEATS = "10 10 10 K 9 8"


def finished(house, *members):
    game = house.casino(*members)
    for member in members:
        game = house.press(member, game, "stay")
    return game


def test_twelve_members_make_three_tables_but_a_bet_alone_deals_at_once(house):
    tables = {house.open(Member(number, "M"), "casino").game_id for number in range(1, 13)}
    assert len(tables) == 3
    house.open(BO, "casino")
    assert house.open(ANN, bet=10).round_number == 1


def test_plain_blackjack_keeps_a_shared_seat_its_bet_and_the_host_role(house, stack):
    stack(TWO_SEATS)
    game = house.press(ANN, finished(house, ANN, BO), "again")
    back = house.open(ANN)
    assert (back.game_id, back.host_id, back.seats[0].ready) == (game.game_id, ANN.id, True)


def test_moving_to_another_game_is_said_at_both(house):
    table = house.table(ANN, BO)
    assert "**Ann** gave up a seat at another table" in text(house.open(ANN, "solo"))
    assert "**Ann** left for another game. **Bo** is now the host." in text(house.look(table))


@pytest.mark.parametrize(("name", "stake"), [("again", 25), ("half-bet", 12), ("double-bet", 40)])
def test_the_rebet_buttons_stake_what_they_show(house, stack, name, stake):
    stack("A 7 K 7", "10 9 8 9")
    house.set(max_bet=400)
    game = house.open(ANN, bet=25)
    assert labels(game)[:3] == ["Play again (25)", "½ (12)", "×2 (40)"]
    assert house.press(ANN, game, name, detail=9_990).round_number == 1
    game = house.press(ANN, game, name, detail=stake * 10)
    assert game.round.view.seats[0].hands[0].stake == stake * 10


def test_a_rebet_that_nobody_can_make_is_not_shown_and_is_refused_with_the_reason(house, stack):
    stack("5 K 6 A")
    house.set_balance(ANN, 160)
    game = house.open(ANN, bet=100)
    assert labels(game)[:2] == ["½ (50)", "Change bet"]
    with refused("Left: 60 chips"):
        house.press(ANN, game, "again")


def test_different_bets_are_named_by_how_they_change(house, stack):
    stack(TWO_SEATS)
    game = house.press(ANN, house.press(BO, house.open(ANN, "casino"), "join"), "bet", typed="50")
    game = house.press(BO, house.press(ANN, game, "stay"), "stay")
    assert labels(game)[:3] == ["Play again (same bet)", "½ bet", "×2 bet"]


def test_a_bet_typed_while_the_deal_went_off_is_kept(house, stack):
    stack("10 10 K 8", TWO_SEATS)
    lobby = house.press(BO, house.open(ANN, "casino"), "join")
    house.wait(24)
    game = house.press(ANN, lobby, "bet", typed="300")
    assert "so 300 is kept for the next round" in text(game)
    game = house.press(BO, house.press(BO, game, "stay"), "again")
    assert [seat.hands[0].stake for seat in game.round.view.seats] == [3_000, 100]


def test_a_player_in_the_round_keeps_the_typed_bet_but_is_not_staked_unasked(house, stack):
    stack("A 7 K 7", "10 10 K 8")
    before = house.open(ANN, bet=100)
    game = house.press(ANN, before, "again")
    house.press(ANN, before, "bet", typed="30")
    house.press(ANN, game, "stay")
    house.wait(60)
    assert labels(house.look(game))[0] == "Bet 30"


def test_a_bet_for_the_next_round_meets_that_rounds_limits(house, stack):
    stack("10 10 K 8")
    lobby = house.open(ANN, "casino")
    game = house.press(ANN, lobby, "bet", typed="100")
    house.set(min_bet=500)
    assert "Join (50)" in labels(house.look(game))
    with refused("from 50 to"):
        house.press(BO, lobby, "bet", typed="20")


def test_nobody_waits_for_a_member_who_sits_out_and_the_seat_is_lost_with_a_warning(house, stack):
    stack(TWO_SEATS, *["A 7 K 7"] * 5)
    game, said = house.press(BO, finished(house, ANN, BO), "sit-out"), []
    for number in range(2, 7):
        game = house.press(ANN, game, "again")
        assert game.round_number == number
        said.append(text(game))
    assert ["**Bo** loses the seat" in each for each in said] == [False] * 3 + [True, False]
    assert "**Bo** did not bet for a while" in said[-1]


def test_a_move_just_after_play_again_is_the_rest_of_a_double_tap(house, stack):
    stack("A 7 K 7", "10 9 K 9")
    game = house.press(ANN, house.open(ANN, bet=100), "again")
    with refused("double tap"):
        house.press(ANN, game, "hit", after=0.3)
    assert house.press(ANN, game, "stay", after=0.3).phase is Phase.BETWEEN


@pytest.mark.parametrize("mode", ["table", "casino"])
@pytest.mark.parametrize("why", ["full", "locked"])
def test_the_advice_at_a_table_without_room_gives_a_seat_in_that_mode(house, mode, why):
    game = house.open(ANN, mode)
    for member in (BO, CY, DI) if why == "full" else ():
        house.press(member, game, "join")
    if why == "locked":
        house.press(ANN, game, "lock")
    with refused(f"is {why}. `/blackjack mode:{mode}`"):
        house.press(ED, game, "join")
    assert names(house.open(ED, mode)) == ["Ed"]


def test_a_private_game_takes_nobody_else(house):
    game = house.open(ANN, "casino", private=True)
    for name in ("join", "bet"):
        with refused("someone else's game"):
            house.press(BO, game, name, typed="10")
    assert names(house.open(BO, "casino")) == ["Bo"]


def test_a_server_can_make_lone_play_private(house):
    house.set(private=True)
    opened = [
        house.open(ANN),
        house.open(BO, bet=10),
        house.open(CY, "casino"),
        house.open(DI, private=False),
    ]
    assert [game.is_private for game in opened] == [True, True, False, False]
