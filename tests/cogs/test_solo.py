import re

import discord
import pytest

from tests.support.simulated import Game, buttons


async def test_a_whole_game_and_the_next_in_one_message(server, stack):
    stack("10S 9H 4D KC 10H", "5S")
    game = await server.play(server.ann)
    assert "`10♠` **10**" in game.text
    assert list(game.buttons) == ["Hit", "Stay", "Hint", "More"]
    assert re.search(r"<t:\d+:R>", (await game.private(server.ann, "More")).content)

    await game.press(server.ann, "Hit")
    await game.press(server.ann, "Stay")
    assert "`4♦ K♣ 10♥` **24**" in game.text
    assert game.text.startswith("### You win: the dealer busts")
    assert list(game.buttons) == ["Play again", "Play for chips", "Review", "More"]

    await game.press(server.ann, "Play again")
    assert "`5♠` **5**" in game.text
    assert len(server.channel.history()) == 1


async def test_a_fixed_ace_is_shown_before_the_hit_and_blamed_after_it(server, stack):
    stack("AS 6 9")
    game = await server.play(server.ann)
    await game.press(server.ann, "Hit")
    assert "Your ace is fixed at 11" in game.text
    await game.press(server.ann, "Hit")
    assert "You lose: 26 is over 21" in game.text
    assert "Your ace was fixed at 11" in game.text


async def test_a_move_costs_one_request_and_replaces_the_picture(server, stack):
    stack("2S 3H 4D")
    game = await server.play(server.ann)
    before = len(server.env.http_requests)
    await game.press(server.ann, "Hit")
    await game.press(server.ann, "Hit")
    await server.env.advance_time(60)
    assert server.requests_since(before) == [("POST", "interactions")] * 2
    (picture,) = game.message.attachments
    assert "2 of spades, 3 of hearts, 4 of diamonds, total 9" in picture.description
    assert (await picture.read()).startswith(b"\x89PNG")


async def test_someone_elses_press_gets_a_private_note(server):
    game = await server.play(server.ann)
    assert "someone else's game" in (await game.private(server.bo, "Hit")).content


async def test_games_of_different_members_and_channels_run_side_by_side(server, stack):
    stack("2S 3H", "5S", "7S")
    first, second = await server.play(server.ann), await server.play(server.bo)
    elsewhere = await server.play(server.ann, server.guild.create_text_channel("other"))
    await first.press(server.ann, "Hit")
    assert "`2♠ 3♥`" in first.text
    assert "`5♠`" in second.text
    assert "`7♠`" in elsewhere.text


async def test_in_a_dm(server, stack):
    stack("10 A")
    user = server.env.create_user("Dee")
    game = Game(server, user.dm_channel, (await user.slash("blackjack")).response.id)
    await game.press(user, "Hit")
    assert "You win: exactly 21" in game.text
    assert "Play for chips" not in game.buttons
    assert game.message.attachments


async def test_in_a_thread(server, stack):
    stack("10 A")
    channel = server.env.bot.get_channel(server.channel.id)
    await channel.create_thread(name="side game", type=discord.ChannelType.public_thread)
    (thread,) = server.channel.threads
    game = await server.play(server.ann, thread)
    await game.press(server.ann, "Hit")
    assert "You win" in game.text


async def test_the_command_brings_a_live_hand_back_and_retires_the_old_message(server, stack):
    stack("7S 2H")
    old = await server.play(server.ann)
    new = await server.play(server.ann)
    assert "`7♠`" in new.text
    assert old.is_deleted
    await new.press(server.ann, "Hit")
    assert "`7♠ 2♥`" in new.text


async def test_asking_for_another_game_mid_hand_is_explained(server):
    await server.play(server.ann)
    result = await server.ann.slash(server.channel, "blackjack", bet="100")
    assert "Hit" in buttons(result.response)
    assert "No new bet was made" in result.followups[0].content


async def test_the_command_between_rounds_deals_anew_and_leaves_the_old_result(server, stack):
    stack("10 A", "3S")
    old = await server.play(server.ann)
    await old.press(server.ann, "Hit")
    new = await server.play(server.ann)
    assert "`3♠`" in new.text
    assert "You win" in old.text
    assert f"/{new.id}" in old.text
    assert "Closes" not in old.text
    assert old.buttons == {}


async def test_idling_for_three_times_the_limit_gives_one_result(server, stack):
    stack("10 10 9")
    game = await server.play(server.ann)
    await server.env.advance_time(590)
    assert "Hit" in game.buttons
    before = len(server.env.http_requests)
    await server.env.advance_time(1_215)
    assert "You lose, 10 to 19" in game.text
    assert "closed" in game.text
    assert game.buttons == {}
    # A check and the result go by the command's token, and the closing after that has expired.
    assert server.requests_since(before) == [("PATCH", "webhooks")] * 2 + [("PATCH", "channels")]


async def test_old_buttons_and_timers_work_after_a_restart(server, stack):
    stack("2S 3H 10 9")
    game = await server.play(server.ann)
    await server.restart()
    await game.press(server.ann, "Hit")
    assert "`2♠ 3♥`" in game.text
    await server.restart()
    await server.env.advance_time(615)  # a restart gives up to ten seconds more
    assert "You lose" in game.text


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone", "@\u200beveryone"),
        ("**x**", r"\*\*x\*\*"),
        ("[a](https://example.com)", r"\[a\]\(https\://example\.com\)"),
        ("<@1> ||s|| `c`", "\\<@\u200b1\\> \\|\\|s\\|\\| \\`c\\`"),
        ("محمد", "\u2068محمد\u2069"),
        ("\u202eevil", "evil"),
        ("小明", "小明"),
        ("🃏🎲", "🃏🎲"),
    ],
)
async def test_names_are_text(server, name, shown):
    game = await server.play(server.member(name))
    assert f"**{shown}**" in game.text
    assert server.env.http_requests[-1].json["data"]["allowed_mentions"] == {"parse": []}
    assert len(game.message.attachments) == 1


async def test_help_is_private_short_and_covers_each_mode(server):
    answer = await server.say(server.ann, "help")
    assert answer.ephemeral
    assert len(answer.content) < 600
    assert all(mode in answer.content for mode in ("Solo", "Table", "Casino", "/blackjack"))
    assert "**Hint**" in answer.content
    glossary = (await server.ann.click(answer, label="Casino words")).response
    for term in ("soft", "Double", "Split", "Surrender"):
        assert f"**{term}**" in glossary.content
