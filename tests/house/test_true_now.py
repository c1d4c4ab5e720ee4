"""A table's message, and its refusals, describe the table as it is now."""

import pytest

from blackjack.house.chips import gifts
from blackjack.house.chips.notation import ENGLISH_NOTATION
from blackjack.house.chips.suggestions import suggest_bets
from blackjack.house.privacy.erasure import erase
from cogs.views.games import game_payload
from cogs.views.language import ENGLISH
from tests.support.house_driver import ANN, BO, CY, DI, ED, labels, names, refused, text


def play(house, game, *members):
    for member in members:
        game = house.press(member, game, "stay")
    return game


def listed(game):
    return [line.split("**")[1] for line in text(game).splitlines() if line.startswith("**")]


def test_those_who_left_make_way_for_the_bots(house, stack):
    stack("10 10 10 10 10 9 8 7")
    game = house.press(ANN, house.table(ANN, BO, CY, DI), "start")
    for _ in range(2):
        for member in (ANN, BO, CY, DI):
            if game.phase.in_play:
                game = house.press(member, game, "stay")
    for member, button in ((CY, "leave"), (DI, "leave"), (ANN, "add-bot"), (ANN, "add-bot")):
        game = house.press(member, game, button)
    assert listed(game) == names(game) == ["Ann", "Bo", "Bot 1", "Bot 2"]
    alt_text = game_payload(game, ENGLISH).picture.alt_text
    assert ["Cy" in alt_text, "Bot 2" in alt_text] == [False, True]


def test_one_who_is_back_has_not_left(house, stack):
    stack("10 10 9 9 9 8")
    game = house.press(BO, play(house, house.casino(ANN, BO), ANN, BO), "leave")
    assert "**Bo** left" in text(game)
    game = house.press(BO, game, "join")
    assert "**Bo** · ready with 10" in text(game)
    assert "left" not in text(game)


def test_a_newcomer_does_not_inherit_a_headline(house, stack):
    stack("10 9 6 8 10")
    game = house.press(ANN, house.open(ANN, bet=100), "hit")
    assert "Bust" in text(game)
    game = house.press(ANN, house.open(BO, "casino"), "leave")
    assert text(game).startswith("### Blackjack · Casino\n**Bo** · host")


def test_a_closing_table_promises_no_next_round_and_says_who_closed_it(house, stack):
    stack("10 10 9 8")
    game = house.press(CY, house.press(ANN, house.table(ANN, BO), "start"), "join")
    assert "plays from the next round" in text(game)
    game = house.press(ANN, game, "close", detail=1)  # confirmed
    assert "next round" not in text(game)
    house.wait(200)
    assert "**Ann** closed the table" in text(house.look(game))


def test_one_who_leaves_just_before_being_removed_is_barred_all_the_same(house):
    game = house.table(ANN, BO)
    house.press(BO, game, "leave")
    game = house.press(ANN, game, "remove", detail=BO.id)
    with refused("You were removed from this table. `/blackjack mode:table` seats you at another"):
        house.press(BO, game, "join")


def test_one_who_was_removed_is_not_told_to_join(house, stack):
    stack("10 10 10 9 9 9 9 8")
    game = house.press(ANN, house.casino(ANN, BO, CY), "remove", detail=BO.id)
    game = play(house, game, ANN, BO, CY)
    for button in ("join", "hit"):
        with refused("^(?!.*Press).*seats you at another table"):
            house.press(BO, game, button)


def test_one_who_sits_out_is_told_what_would_deal_them_in(house, stack):
    stack("10 10 9 9 9 8", "10 9 9 8")
    game = house.press(BO, play(house, house.casino(ANN, BO), ANN, BO), "sit-out")
    game = house.press(ANN, game, "again")
    house.wait(5)
    with refused("You can bet once this round is over"):
        house.press(BO, house.look(game), "hit")


def test_a_table_without_join_says_why(house):
    game = house.table(ANN, BO, CY, DI)
    assert "Join" not in labels(game)
    assert "This table is full." in text(game)
    game = house.press(ANN, house.press(DI, game, "leave"), "lock")
    house.wait(90)
    assert "This table is locked." in text(house.press(ANN, game, "add-bot"))


def test_one_who_is_broke_hears_of_the_daily_chips_and_gets_no_dead_buttons(house, stack):
    stack("10 10 8 9")
    game = house.press(ANN, house.open(ANN, bet="all"), "stay")
    assert "`/daily`" in text(game)
    assert not [label for label in labels(game) if "bet" in label.lower() or "again" in label]
    house.run(gifts.take_daily, ANN)
    assert "`/daily`" not in text(house.look(game))
    assert "Change bet" in labels(house.look(game))


def test_nobody_waits_for_a_seat_without_chips(house, stack):
    stack("10 10 10 10 8 9", "10 9 9 8")
    house.set_balance(BO, 100)
    game = house.press(ANN, play(house, house.casino(ANN, BO), ANN, BO), "again")
    assert game.phase.in_play
    assert "**Bo** · out of chips" in text(game)


def test_a_double_that_is_too_dear_is_explained(house, stack):
    stack("6 6 5 10")
    game = house.open(ANN, bet=600)
    assert "Double" not in labels(game)
    assert "Not enough chips for **Double**." in text(game)


def test_an_insured_push_is_a_push(house, stack):
    stack("10 A 9 8")
    game = house.press(ANN, house.press(ANN, house.open(ANN, bet=50), "insurance"), "stay")
    assert text(game).startswith("### A push, but the insurance is lost. -25")


def test_a_late_bet_is_named_on_its_line_and_on_the_button_that_places_it(house, stack):
    stack("10 10 9 9 9 8")
    lobby = house.press(BO, house.open(ANN, "casino"), "join")
    house.press(ANN, lobby, "bet", typed="10")
    game = play(house, house.press(BO, lobby, "bet", typed="900"), ANN, BO)
    assert "next bet 900" in text(game)
    assert "Play again (10)" not in labels(game)


def test_join_never_lowers_a_seated_members_bet(house, stack):
    stack("10 10 9 9 9 8")
    game = play(house, house.casino(ANN, BO), ANN, BO)
    with refused("You have a seat already"):
        house.press(ANN, game, "join")
    assert house.look(game).seats[0].bet == 1_000


def test_a_ready_member_can_still_halve_and_double(house, stack):
    stack("10 10 9 9 9 8")
    game = house.press(ANN, play(house, house.casino(ANN, BO), ANN, BO), "again")
    assert "ready with 50" in text(game := house.press(ANN, game, "half-bet"))
    assert "ready with 100" in text(house.press(ANN, game, "double-bet"))


def test_a_sitting_has_its_result_its_hands_and_its_run(house, stack):
    stack("10 10 8 9", *["10 9 10 8"] * 3)
    game = house.press(ANN, house.open(ANN, bet=100), "stay")
    assert "After" not in text(game)
    for _ in range(3):
        game = house.press(ANN, house.press(ANN, game, "again"), "stay")
    assert text(game).endswith("-# After 4 hands: +200 · 3 wins in a row")


def test_each_seat_has_its_own_sitting(house, stack):
    stack(*["10 10 9 10 6 8"] * 2)
    game = play(house, house.casino(ANN, BO), ANN, BO)
    house.press(BO, house.press(ANN, game, "again"), "again")
    house.wait(4)
    game = play(house, house.look(game), ANN, BO)
    assert "-# After 2 hands: **Ann** +200 · **Bo** -200" in text(game)


@pytest.mark.parametrize("mode", ["solo", "table", "casino"])
def test_a_double_tap_neither_hits_a_new_hand_nor_deals_over_a_result(house, stack, mode):
    deck = {"solo": "10 10 10", "table": "10 10 10", "casino": "10 9 10 8 10"}[mode]
    stack(deck, deck)
    game = house.open(ANN, mode)
    if mode != "solo":
        game = house.press(ANN, game, "start" if mode == "table" else "again")
    while game.phase.in_play:
        game = house.press(ANN, game, "hit")
    with refused("double tap"):
        house.press(ANN, game, "again", after=0.2)
    game = house.press(ANN, game, "again")
    with refused("double tap"):
        house.press(ANN, game, "hit", after=0.2)
    assert house.look(game).round == game.round


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("", [10, 25, 50, 100, 250, 500, 700]),
        ("5", [50, 500]),
        ("half", [350]),
        ("701", []),
        ("nonsense", []),
    ],
)
def test_only_legal_bets_are_suggested(house, typed, offered):
    house.set_balance(ED, 700)
    assert [bet / 10 for bet in house.run(suggest_bets, ED.id, typed, ENGLISH_NOTATION)] == offered


def test_one_who_went_broke_is_invited_with_a_bet_that_they_can_place(house, stack):
    stack("10 10 10 10 8 9", "10 9 9 8")
    house.set_balance(BO, 100)
    game = house.press(ANN, play(house, house.casino(ANN, BO), ANN, BO), "again")
    house.set_balance(BO, 50)
    game = house.press(ANN, game, "stay")
    assert "**Bo**, press **Bet**" in text(game)
    assert "**Bo** · ready with 10" in text(house.press(BO, game, "again"))


def test_one_who_has_stayed_at_a_table_is_not_promised_a_turn(house, stack):
    stack("10 10")
    game = house.press(ANN, house.press(ANN, house.table(ANN, BO), "start"), "stay")
    with refused("Your hand is done"):
        house.press(ANN, game, "hit")


def test_no_bet_is_suggested_to_one_who_has_just_deleted_their_chips(house):
    house.set_balance(ED, 700)
    house.run(erase, ED.id, guild=0)
    assert house.run(suggest_bets, ED.id, "", ENGLISH_NOTATION) == []
