import re

from tests.support.simulated import buttons


async def lobby(server, *others):
    game = await server.play(server.ann, mode="table")
    for member in others:
        await game.press(member, "Join")
    return game


async def test_a_round_with_a_bot_and_the_running_score(server, stack):
    stack("AS 10 10 AH 9 6 10D 2 8C", "10 10 10 10 9 8")
    game = await lobby(server, server.bo)
    await game.press(server.ann, "Add bot")
    assert "**Ann** · host\n**Bo**\n**Bot 1**" in game.text
    assert "Only the host" in (await game.private(server.bo, "Start")).content
    await game.press(server.ann, "Start")
    assert "not your turn" in (await game.private(server.bo, "Hit")).content

    await game.press(server.ann, "Hit")
    assert "`A♠ A♥ 10♦` **12**" in game.text
    await game.press(server.bo, "Stay")
    assert "Bot 1 draws `2♣`." in game.text
    await game.press(server.ann, "Hit")
    await game.press(server.ann, "Stay")
    assert "### Ann wins with 20" in game.text

    await game.press(server.bo, "Play again")
    await game.press(server.ann, "Stay")
    await game.press(server.bo, "Stay")
    assert "After 2 hands: **Ann** 2 wins · **Bo** 0 wins" in game.text


async def test_simulate_shows_each_turn_in_one_message(server, stack):
    stack("10 10 10 10 5 8 7 7 4D")
    game = await lobby(server, server.bo)
    await game.press(server.ann, "Simulate")
    assert re.findall(r"(?m)^(?:▶ )?\*\*(.*?)\*\*", game.text) == ["Ann", "Bo", "Bot 1", "Bot 2"]
    assert "Hit" not in game.buttons
    assert "›" not in game.text
    await server.env.advance_time(3)
    assert "› Ann draws `4♦`." in game.text
    assert "stays on" not in game.text
    await server.env.advance_time(3)
    assert "› Ann draws `4♦`. Bo stays on 18." in game.text
    await server.env.advance_time(12)
    assert "simulated, and does not count" in game.text
    assert "### Ann wins with 19" in game.text
    assert {"Play again", "Simulate"} <= set(game.buttons)
    assert len(server.channel.history()) == 1
    await game.press(server.ann, "Play again")
    assert "Bot" not in game.text  # they sat in for that round alone
    assert "· simulated · <t:" in (await server.say(server.ann, "history")).content


async def test_joining_mid_round_reserves_a_seat_and_a_fifth_is_refused(server, stack):
    stack("10 10 10 9 8 7")
    game = await lobby(server, server.bo, server.cy)
    await game.press(server.ann, "Start")
    await game.press(server.di, "Join")
    assert "**Di** · plays from the next round" in game.text
    assert "Join" not in game.buttons
    assert "no hand in play" in (await game.private(server.di, "Hit")).content


async def test_the_command_joins_the_channels_one_table(server):
    old = await lobby(server)
    new = await server.play(server.bo, mode="table")
    assert "**Ann** · host\n**Bo**" in new.text
    assert old.is_deleted


async def test_a_slow_member_gets_one_mention_which_goes_with_the_turn(server, stack):
    stack("10 10 9 8")
    game = await lobby(server, server.bo)
    await game.press(server.ann, "Start")
    await server.env.advance_time(28)
    assert len(server.channel.history()) == 1
    await server.env.advance_time(22)
    _, reminder = server.channel.history()
    assert [user.id for user in reminder.mentions] == [server.ann.id]
    await game.press(server.cy, "Join")
    assert len(server.channel.history()) == 2

    await server.env.advance_time(12)
    assert "Your turn, **Bo**" in game.text
    assert "played automatically" in game.text
    assert len(server.channel.history()) == 1
    await server.env.advance_time(32)
    assert len(server.channel.history()) == 2
    await game.press(server.bo, "Stay")
    assert len(server.channel.history()) == 1


async def test_the_host_leaves_mid_round(server, stack):
    stack("10 10 5 8 4")
    game = await lobby(server, server.bo)
    await game.press(server.ann, "Start")
    await game.more(server.ann, "Leave")
    assert "**Ann** left, and the hand still counts. **Bo** is now the host." in game.text
    await game.press(server.bo, "Stay")
    assert "### Ann wins with 19" in game.text


async def test_host_tools_are_for_the_host_and_for_moderators(server):
    game = await lobby(server, server.bo, server.cy)
    assert list(buttons(await game.private(server.bo, "More"))) == ["Shuffle proof", "Leave"]
    await game.more(server.ann, "Remove Cy")
    assert "\n**Cy**" not in game.text
    assert "**Ann** removed **Cy**." in game.text
    await game.more(server.ann, "Lock table")
    assert "Join" not in game.buttons
    await game.more(server.ann, "Unlock table")
    await game.press(server.di, "Join")
    assert "**Di**" in game.text
    assert (await game.more(server.admin, "Close table")).content == "The table is closed."
    assert game.buttons == {}
    assert "**Bo** · host" in (await server.play(server.bo, mode="table")).text


async def test_a_lobby_expires(server):
    game = await lobby(server)
    await server.env.advance_time(602)
    assert "closed" in game.text
    assert game.buttons == {}
