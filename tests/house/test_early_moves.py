"""In the casino, a seat may press its first move before its turn."""

import pytest

from blackjack.house.live.requests import Press
from blackjack.house.stats import grading
from blackjack.house.tables.hint import ask_for_hint
from blackjack.store.queries import rounds
from blackjack.values.shards import Shards
from tests.support.house_driver import ANN, BO, CY, labels, ranks, refused, text


def record_of(house):
    ((stored,),) = house.rows("SELECT record FROM rounds")
    return rounds.decode(stored)


def test_it_is_shown_and_changed_and_then_played_in_its_turn(house, stack):
    stack("10 10 9 9 3 8 4")
    game = house.casino(ANN, BO)
    assert "Others can choose in advance." in text(game)
    game = house.press(BO, game, "stay")
    assert "**13** → Stay" in text(game)
    game = house.press(BO, game, "hit")
    assert "**13** → Hit" in text(game)
    assert (ranks(game, 1), record_of(house).steps) == ("10 3", [])
    game = house.press(ANN, game, "stay")
    assert ranks(game, 1) == "10 3 4"
    assert "→" not in text(game)
    assert "Your turn, **Bo**" in text(game)
    steps = [(step.seat, step.move, step.idle) for step in record_of(house).steps]
    assert steps == [(0, "stay", False), (1, "hit", False)]


def test_one_press_can_end_a_round_of_three(house, stack):
    stack("10 10 10 9 9 9 9 8")
    game = house.casino(ANN, BO, CY)
    for member in (CY, BO, ANN):  # all on the message as it was dealt
        after = house.press(member, game, "stay")
    assert [result.sign for result in after.round.results] == [1, 1, 1]


def test_another_seats_move_does_not_outdate_the_press(house, stack):
    stack("2 10 9 3 9 8 4")
    game = house.casino(ANN, BO)
    house.press(ANN, game, "hit")
    assert "→ Stay" in text(house.press(BO, game, "stay"))


def test_a_repeat_that_arrives_after_it_was_played_takes_no_second_card(house, stack):
    stack("10 2 9 9 3 8 4 5")
    game = house.casino(ANN, BO)
    house.press(BO, game, "hit")
    house.press(ANN, game, "stay")
    assert ranks(house.press(BO, game, "hit"), 1) == "2 3 4"


def test_one_that_can_no_longer_be_afforded_is_asked_for_again(house, stack):
    stack("10 6 9 9 5 8")
    game = house.press(BO, house.casino(ANN, BO), "double")
    house.set_balance(BO, 50)
    game = house.press(ANN, game, "stay")
    assert (ranks(game, 1), house.balance(BO)) == ("6 5", 50)
    assert "Your turn, **Bo**" in text(game)
    assert "Double" not in labels(game)


def test_a_move_that_the_hand_cannot_make_is_refused_at_once(house, stack):
    stack("8 10 9 8 3 8")
    game = house.casino(ANN, BO)
    with refused("Your hand cannot do that"):
        house.press(BO, game, "split")


def test_it_survives_a_restart_and_is_played_when_the_turn_before_runs_out(house, stack):
    stack("10 10 9 9 9 8")
    game = house.press(BO, house.casino(ANN, BO), "stay")
    house.restart()
    house.wait(75)
    assert house.look(game).round.results
    assert [step.idle for step in record_of(house).steps] == [True, False]


def test_the_hint_is_for_the_members_own_hand(house, stack):
    stack("10 6 9 9 5 8")
    game = house.casino(ANN, BO)
    press = Press(BO, house.now, game.game_id, game.round_number, game.message_id)
    asked = house.run(ask_for_hint, press)
    assert (asked.place, asked.position.total) == (1, 11)


@pytest.mark.parametrize("is_early", [True, False])
def test_the_coach_grades_it_on_the_cards_that_were_seen(house, stack, is_early):
    stack("2 10 10 3 6 8 5 5")
    game = house.casino(ANN, BO)
    if is_early:
        game = house.press(BO, game, "stay")
    for move in ("hit", "hit", "stay"):
        game = house.press(ANN, game, move)
    if not is_early:
        house.press(BO, game, "stay")
    (bos,) = (each for each in house.run(grading.ungraded, Shards()) if each.play.seat == 1)
    (decision,) = bos.decisions
    assert len(decision.view.seats[0].hands[0].cards) == (2 if is_early else 4)


def test_it_stands_when_the_member_leaves(house, stack):
    stack("10 10 9 9 4 8")
    game = house.press(BO, house.press(BO, house.casino(ANN, BO), "surrender"), "leave")
    game = house.press(BO, game, "join")
    with refused("The bot is playing this hand for you. You are in the next round"):
        house.press(BO, game, "hit")
    assert "surrendered · **-50**" in text(house.press(ANN, game, "stay"))
