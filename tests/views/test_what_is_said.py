"""The table says what happened, to whom, and truly."""

import pytest

from blackjack.house.privacy.erasure import erase
from cogs.views.games import game_payload
from cogs.views.language import ENGLISH
from tests.support.house_driver import ANN, BO, CY, refused, text


def scene(game):
    return game_payload(game, ENGLISH).picture.scene


def test_a_hand_that_its_member_played_is_not_called_automatic(house, stack):
    stack("10 10 A K 9 7")
    game = house.press(ANN, house.casino(ANN, BO), "no-insurance")
    house.wait(60)
    game = house.press(ANN, house.press(ANN, house.look(game), "stay"), "leave")
    assert "**Bo** ran out of time, so takes no insurance." in text(game)
    assert "automatically" not in text(game)


@pytest.mark.parametrize(("hole", "note"), [("K", "insurance won 100"), ("9", "insurance lost 50")])
def test_insurance_is_told_in_the_text_and_the_picture_once_it_is_known(house, stack, hole, note):
    stack(f"10 A 9 {hole}")
    game = house.press(ANN, house.open(ANN, bet=100), "insurance")
    assert note in text(game)
    assert scene(game).places[0].hands[0].note == note


def test_a_blackjack_is_called_one_at_the_insurance_question(house, stack):
    stack("A A K 9")
    game = house.open(ANN, bet=100)
    assert "**blackjack**" in text(game)
    assert scene(game).places[0].hands[0].badge == "BLACKJACK"


def test_a_table_of_one_is_practice(house, stack):
    stack("2 3")
    game = house.press(ANN, house.press(ANN, house.table(ANN), "start"), "stay")
    assert text(game).startswith("### Practice: you finish on 5")
    assert (game.seats[0].wins, scene(game).places[0].hands[0].badge) == (0, "5")


def test_a_simulated_round_says_that_it_does_not_count(house):
    game = house.press(ANN, house.table(ANN, BO), "simulate")
    assert "does not count" in text(game)
    assert "DOES NOT COUNT" in scene(game).motto


def test_a_displaced_bot_and_a_silent_hosts_successor_are_named(house):
    game = house.table(ANN)
    for _ in range(3):
        game = house.press(ANN, game, "add-bot")
    assert "**Bot 3** gave its seat to **Bo**." in text(house.press(BO, game, "join"))
    house.wait(180)
    assert text(house.look(game)).endswith("-# **Bo** is now the host.")


def test_a_seat_is_lost_only_after_a_warning(house, stack):
    stack("2 10 3 2 2 2 2")
    game = house.press(ANN, house.table(ANN, BO), "start")
    house.wait(60)
    assert "One more missed turn, and **Ann** loses the seat." in text(house.look(game))
    house.press(BO, house.look(game), "hit")
    house.wait(60)
    assert "**Ann** missed two turns in a row, and loses the seat." in text(house.look(game))


def test_closing_a_table_mid_round_asks_first(house):
    game = house.press(ANN, house.table(ANN, BO), "start")
    with refused("ends it now"):
        house.press(ANN, game, "close")
    assert "**Ann** closed the table." in text(house.press(ANN, game, "close", detail=1))


def test_an_event_forgets_a_member_who_deletes_their_data(house):
    game = house.press(BO, house.table(ANN, BO), "leave")
    house.run(erase, BO.id, guild=0)
    after = house.look(game)
    assert "**A former player** left." in text(after)
    assert after.version > game.version  # so the message that still names them is redrawn


def test_deleting_data_redraws_no_table_that_names_only_others(house):
    house.press(CY, house.table(CY), "leave")
    game = house.press(BO, house.table(ANN, BO), "leave")
    assert house.run(erase, CY.id, guild=0) == 1
    assert house.look(game).version == game.version


@pytest.mark.parametrize(
    ("given", "told", "drawn"),
    [
        (["Fox", "fox 🎲", "Owl"], ["Fox \\(1\\)", "fox 🎲 \\(2\\)", "Owl"], "Fox (1)"),
        (["Dealer", "Bo", "Cy"], ["Dealer \\(1\\)", "Bo", "Cy"], "Dealer (1)"),
        (["\u3164", "\u2800", "Cy"], ["Seat 1", "Seat 2", "Cy"], "Seat 1"),
    ],
)
def test_every_player_can_be_told_from_the_others(house, given, told, drawn):
    game = house.table(
        *(m._replace(name=name) for m, name in zip((ANN, BO, CY), given, strict=True))
    )
    assert [line.split("**")[1] for line in text(game).splitlines()[1:4]] == told
    assert scene(game).places[0].name == drawn


def test_join_with_a_hand_in_play_is_explained(house, stack):
    stack("10 9 6 9")
    game = house.open(ANN, bet=100)
    with refused("in this round already"):
        house.press(ANN, game, "join")


def test_a_stranger_at_a_locked_table_is_not_sent_to_join(house):
    game = house.press(ANN, house.open(ANN, "casino"), "lock")
    with refused("This table is locked"):
        house.press(BO, game, "sit-out")


def test_another_members_rebet_does_not_change_the_bet_of_one_who_is_ready(house, stack):
    stack("10 9 10 9")
    game = house.press(ANN, house.open(ANN, bet=100), "stay")
    game = house.press(BO, game, "join")
    assert "**Bo** · ready with 10\n" in text(house.press(BO, game, "again", detail=1_000))


def test_insurance_that_cannot_be_paid_for_is_not_asked_about(house, stack):
    stack("10 A 9 7")
    assert "too few chips for insurance" in text(house.open(ANN, bet="all"))


def test_a_member_who_is_back_is_no_longer_said_to_be_gone(house):
    game = house.press(BO, house.table(ANN, BO), "leave")
    assert "left" in text(game)
    assert "left" not in text(house.press(BO, game, "join"))
