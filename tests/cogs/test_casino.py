import pytest

from tests.support.simulated import text_of


async def test_a_bet_deals_at_once_and_the_next_round_is_one_click(server, stack):
    stack("10S 10H KD 8C", "10 10 8 8")
    game = await server.play(server.ann, bet="100")
    assert "Dealer `10♥` and one face down" in game.text
    assert "8♣" not in game.text
    assert "8 of clubs" not in game.message.attachments[0].description
    assert (
        "6 decks · dealer stays on soft 17 · blackjack pays 3:2"
        in (await game.private(server.bo, "More")).content
    )
    balance = await server.say(server.ann, "balance")
    assert (
        text_of(balance)
        == "You have **900 chips** free to bet, and 100 in play. `/daily` has free chips for you."
    )

    await game.press(server.ann, "Stay")
    assert "### You win! +100 · 1,100 chips" in game.text
    await game.press(server.ann, "Play again")
    await game.press(server.ann, "Stay")
    assert "### Even · 1,100 chips" in game.text


async def test_a_game_that_ends_on_the_deal_can_be_followed_at_once(server, stack):
    stack("A 7 K 7", "5 K 6 A", "10 9 8 9")
    await server.say(server.admin, "blackjack-admin set", min_bet=5)
    game = await server.play(server.ann, bet="5")
    assert "### Blackjack! +7.5 · 1,007.5 chips" in game.text
    assert "1,007.5 chips" in (await server.say(server.ann, "balance")).content
    game = await server.play(server.ann, bet="100")
    assert "You lose. -100 · 907.5 chips\nDealer `K♥ A♣` **blackjack**" in game.text
    await game.press(server.ann, "Play again")
    assert "Hit" in game.buttons


async def test_only_legal_and_affordable_moves_are_shown(server, stack):
    stack("8 6 8 10 2", "8 6 8 10")
    game = await server.play(server.ann, bet="100")
    assert list(game.buttons)[:5] == ["Hit", "Stay", "Double", "Split", "Surrender"]
    await game.press(server.ann, "Hit")
    assert list(game.buttons) == ["Hit", "Stay", "Hint", "Join (10)", "More"]
    all_in = await server.play(server.bo, bet="ALL")
    assert list(all_in.buttons)[:4] == ["Hit", "Stay", "Surrender", "Hint"]


async def test_split_and_double(server, stack):
    stack("8S 6 8H 10 3D KC 10D 10")
    game = await server.play(server.ann, bet="100")
    await game.press(server.ann, "Split")
    assert "▶ **Ann** `8♠ 3♦` **11** · bet 100\n↳ `8♥` **8** · bet 100" in game.text
    await game.press(server.ann, "Double")
    assert "**Ann** `8♠ 3♦ K♣` **21** · bet 200\n▶ `8♥ 10♦`" in game.text
    await game.press(server.ann, "Stay")
    assert "+300 · 1,300 chips" in game.text


async def test_a_shared_table_from_an_empty_felt_through_insurance(server, stack):
    stack("10 10 A 9 8 K")
    game = await server.play(server.ann, mode="casino")
    assert list(game.buttons) == ["Bet 10", "Change bet", "Join (10)", "More"]
    assert "**Ann**, press **Bet 10** to be dealt in, or **Change bet**." in game.text
    await game.press(server.bo, "Join (10)")
    assert "**Bo** · ready with 10" in game.text
    assert "The deal comes" in game.text
    await game.bet(server.ann, " 25% ")
    assert list(game.buttons)[:2] == ["Insurance", "No insurance"]
    await game.press(server.bo, "No insurance")
    await game.press(server.ann, "Insurance")
    assert "insurance won 250 · even" in game.text
    assert "**18** · **-10**" in game.text


async def test_the_countdown_deals_only_those_who_pressed(server, stack):
    stack("10 9 8 9")
    game = await server.play(server.ann, mode="casino")
    await game.press(server.bo, "Join (10)")
    await server.env.advance_time(22)
    assert "Your turn, **Bo**" in game.text
    assert "One more deal without a bet, and **Ann** loses the seat." in game.text
    assert "1,000 chips" in (await server.say(server.ann, "balance")).content


async def test_play_for_chips_seats_a_solo_player_without_staking(server, stack):
    stack("10 A")
    solo = await server.play(server.ann)
    await solo.press(server.ann, "Hit")
    casino = (await solo.press(server.ann, "Play for chips")).response
    assert "**Ann**, press **Bet 10** to be dealt in" in text_of(casino)
    assert "**1,000 chips** free to bet." in (await server.say(server.ann, "balance")).content


async def test_change_bet_seats_a_newcomer(server):
    game = await server.play(server.ann, mode="casino")
    await game.bet(server.bo, "75")
    assert "**Bo** · ready with 75" in game.text


async def test_a_bad_bet_in_the_modal_is_refused(server):
    game = await server.play(server.ann, mode="casino")
    answer = (await game.bet(server.ann, "1.5")).response
    assert answer.ephemeral
    assert "whole chips" in answer.content
    assert "Hit" not in game.buttons


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"bet": "100", "mode": "solo"}, "Solo has no chips"),
        ({"bet": "100", "mode": "table"}, "Table has no chips"),
        ({"bet": "5000"}, "Left: 1,000 chips"),
        ({"bet": "inf"}, "not a number"),
    ],
)
async def test_a_bet_is_refused_with_the_reason(server, options, reason):
    answer = await server.say(server.ann, "blackjack", **options)
    assert answer.ephemeral
    assert reason in answer.content
    assert server.channel.history(viewer=server.bo) == []


async def test_there_is_no_casino_in_a_dm(server):
    answer = (await server.env.create_user("Dee").slash("blackjack", bet="100")).response
    assert "The casino is only in servers that have added the bot." in answer.content


async def test_the_cap_is_explained(server, stack):
    stack("A 7 K 7")
    await server.say(
        server.admin, "blackjack-admin grant", member=server.ann, amount=10**15 - 1_050
    )
    game = await server.play(server.ann, bet="100")
    assert "A balance stops at 1,000,000,000,000,000 chips, so 100 did not fit." in game.text


@pytest.mark.parametrize("bet", [10_000, 10**12])
async def test_four_seats_of_four_long_hands_fit_in_a_message(server, stack, bet):
    long_hand = "2 2 2 A A 2 3 3"
    stack("2 2 2 2 A 2 2 2 2 2 " + f"2 2 {long_hand} {long_hand} {long_hand} {long_hand} " * 4)
    await server.say(server.admin, "blackjack-admin set", min_bet=bet, max_bet=bet)
    members = [server.member("*_" * 15 + f"~{n}") for n in range(4)]
    for member in members:
        await server.say(server.admin, "blackjack-admin grant", member=member, amount=bet * 10)
    game = await server.play(members[0], mode="casino")
    for member in members[1:]:
        await game.press(member, f"Join ({bet:,})")
    await game.press(members[0], f"Bet {bet:,}")
    for member in members:
        await game.press(member, "Insurance")
    for member in members:
        for label in ["Split"] * 3 + (["Hit"] * 7 + ["Stay"]) * 4:
            await game.press(member, label)
    assert game.text.count("2♠") + game.text.count("2♥") > 30
    assert game.text.count("\n↳ `") == 12
    assert game.text.count("insurance lost") == 4
    assert len(game.text) < 4_000
    assert len(game.message.attachments) == 1


async def test_the_bet_option_offers_amounts_that_can_be_bet(server):
    offered = await server.ann.autocomplete(server.channel, "blackjack", "bet", "1")
    assert [choice["value"] for choice in offered] == ["10", "100", "1000"]
