"""Each kind of message, held against its file in tests/snapshots."""

import json

import pytest

from tests.support.snapshots import Snapshots


@pytest.fixture
def seen():
    return Snapshots()


async def test_solo(server, stack, seen):
    ann = server.ann
    stack("AS 6 9", "10 9 4 K 10", "10 A", "10 8 10 8", "10 7 A 5 K", "10 10 9")
    game = await server.play(ann)
    seen.add("dealt", game)
    seen.add("hint", await game.private(ann, "Hint"))
    seen.add("more", await game.private(ann, "More"))
    seen.add("someone else presses", await game.private(server.bo, "Hit"))
    for title, labels in {
        "a fixed ace busts": ["Hit", "Hit"],
        "the dealer busts": ["Play again", "Hit", "Stay"],
        "exactly 21": ["Play again", "Hit"],
        "a push": ["Play again", "Hit", "Stay"],
        "the dealer's fixed ace busts": ["Play again", "Hit", "Stay"],
    }.items():
        for label in labels:
            await game.press(ann, label)
        seen.add(title, game)
    seen.add("review", await game.private(ann, "Review"))
    moved = await server.play(ann)
    seen.add("a result that is left behind", game)
    result = await ann.slash(server.channel, "blackjack", bet="100")
    seen.add("a hand that has moved", moved)
    seen.add("another game is asked for mid-hand", result.followups[0])
    await server.env.advance_time(605)
    seen.add("timed out", server.channel.last_message)
    await server.env.advance_time(605)
    seen.add("closed", server.channel.last_message)
    seen.add("stats", await server.say(ann, "stats"))
    seen.add("history", await server.say(ann, "history"))
    seen.check("solo")


async def test_table(server, stack, seen):
    ann, bo, cy = server.ann, server.bo, server.cy
    stack("AS 10 10 AH 9 6 10D 2 8C", "10 10 10 10 10 10 5 K", "10 10 10 10 10 6 K")
    game = await server.play(ann, mode="table")
    seen.add("lobby", game)
    await game.press(bo, "Join")
    await game.press(ann, "Add bot")
    seen.add("lobby of three", game)
    seen.add("not the host", await game.private(bo, "Start"))
    seen.add("more, for the host", await game.private(ann, "More"))
    seen.add("more, for a spectator", await game.private(cy, "More"))
    await game.press(ann, "Start")
    seen.add("hint", await game.private(ann, "Hint"))
    await game.press(ann, "Hit")
    await game.press(bo, "Stay")
    await game.press(cy, "Join")
    seen.add("in play, with a latecomer", game)
    await server.env.advance_time(33)
    seen.add("reminder", server.channel.last_message)
    await server.env.advance_time(30)
    await game.press(ann, "Stay")
    seen.add("a win", game)
    seen.add("removed", await game.more(ann, "Remove Cy"))
    seen.add("locked", await game.more(ann, "Lock table"))
    await game.press(ann, "Simulate")
    seen.add("simulating", game)
    await server.env.advance_time(15)
    seen.add("a tie of three", game)
    seen.add("unlocked", await game.more(ann, "Unlock table"))
    await game.press(ann, "Play again")
    await game.more(bo, "Leave")
    seen.add("after a member left", game)
    question = await game.more(ann, "Close table")
    seen.add("closing asks first", question)
    seen.add("closing", await ann.click(question, label="Close it now"))
    seen.add("closed", game)
    seen.add("history", await server.say(ann, "history"))
    seen.add("stats", await server.say(ann, "stats"))
    seen.check("table")


async def test_casino_alone(server, stack, seen):
    ann = server.ann
    stack("8S 6 8H 10 3D KC 10D 10", "A 7 K 7", "10 10 6 9", "10 A 9 K", "10 A 9 7", "10 9 6 9 K")
    game = await server.play(ann, bet="100")
    seen.add("dealt", game)
    seen.add("hint", await game.private(ann, "Hint"))
    await game.press(ann, "Split")
    seen.add("split", game)
    seen.add("hint on a split hand", await game.private(ann, "Hint"))
    for title, labels in {
        "the dealer busts": ["Double", "Stay"],
        "blackjack": ["Play again"],
        "surrender": ["Play again", "Surrender"],
        "insurance is offered": ["Play again"],
        "insurance pays": ["Insurance"],
        "insurance is lost": ["Play again", "Insurance", "Stay"],
        "bust": ["Play again", "Hit"],
    }.items():
        for label in labels:
            await game.press(ann, label)
        seen.add(title, game)
        coach = "Review" if "Review" in game.buttons else "Hint"
        seen.add(f"{title}: {coach}", await game.private(ann, coach))
    seen.add("verify", await game.more(ann, "Verify"))
    seen.add("the bet form", json.dumps((await game.press(ann, "Change bet")).modal, indent=1))
    await server.env.advance_time(2)
    seen.add("stats", await server.say(ann, "stats"))
    seen.add("history", await server.say(ann, "history"))
    seen.check("casino-alone")


async def test_casino_shared(server, stack, seen):
    ann, bo, cy = server.ann, server.bo, server.cy
    stack("10 10 A 9 8 7", "10 9 8 9", "10 9 8 9", "A 7 K 7", "2 2 9 3 3 9")
    game = await server.play(ann, mode="casino")
    seen.add("lobby", game)
    await game.press(bo, "Join (10)")
    seen.add("countdown", game)
    await game.bet(ann, "25%")
    await game.press(cy, "Join (10)")
    seen.add("insurance for two", game)
    await game.press(ann, "Insurance")
    await game.press(bo, "No insurance")
    seen.add("removal waits", await game.more(ann, "Remove Bo"))
    seen.add("in play", game)
    await game.press(ann, "Stay")
    await game.press(bo, "Stay")
    await server.say(server.admin, "blackjack-admin set", decks=2)
    await server.env.advance_time(2)
    seen.add("result", game)
    seen.add("more, with new rules to come", await game.private(ann, "More"))
    await server.play(cy, server.guild.create_text_channel("other"), bet="all")
    await game.press(ann, "Play again")
    seen.add("a ready member has spent the chips", game)
    await game.press(ann, "Stay")
    await game.press(ann, "Play again")
    await server.env.advance_time(22)
    seen.add("a seat is freed", game)
    await game.press(bo, "Join (10)")
    await game.press(ann, "Play again")
    seen.add("closing waits", await game.more(ann, "Close table"))
    await server.admin.click(
        await server.say(server.admin, "blackjack-admin reset"), label="Reset the economy"
    )
    await server.env.advance_time(2)
    seen.add("closed by a reset", game)
    await server.play(server.di, mode="casino")
    seen.add("seated by the command", await server.play(server.ed, mode="casino"))
    seen.check("casino-shared")


async def test_commands(server, seen):
    ann, admin = server.ann, server.admin
    for title, member, command, options in (
        ("help", ann, "help", {}),
        ("no stats", ann, "stats", {}),
        ("no history", ann, "history", {}),
        ("an empty leaderboard", ann, "leaderboard", {}),
        ("balance", ann, "balance", {}),
        ("daily", ann, "daily", {}),
        ("daily again", ann, "daily", {}),
        ("leaderboard", ann, "leaderboard", {"by": "net"}),
        ("leaderboard of wins", ann, "leaderboard", {"by": "wins"}),
        ("strategy", ann, "strategy", {}),
        ("fairness without a seat", ann, "fairness", {}),
        ("settings", admin, "blackjack-admin show", {}),
        ("settings saved", admin, "blackjack-admin set", {"pictures": False}),
        ("strategy as text", ann, "strategy", {}),
        ("grant", admin, "blackjack-admin grant", {"member": ann, "amount": 10**15}),
        ("take", admin, "blackjack-admin take", {"member": ann, "amount": 10**15 - 1}),
        ("reset", admin, "blackjack-admin reset", {}),
        ("export", ann, "mydata export", {}),
        ("delete", ann, "mydata delete", {}),
    ):
        seen.add(title, await server.say(member, command, **options))
    await server.play(ann, mode="table")
    seen.add("fairness", await server.say(ann, "fairness"))
    seen.add("fairness with a phrase", await server.say(ann, "fairness", phrase="otter"))
    seen.check("commands")


async def test_command_list(server, seen):
    def describe(name, entry):
        choices = [f"{each['name']}={each['value']}" for each in entry.get("choices", ())]
        yield " ".join((f"{name}:", entry["description"], *choices))
        for option in entry.get("options", ()):
            yield from describe(f"{name} {option['name']}", option)

    tree = server.env.bot.tree
    for command in tree.get_commands():
        seen.add(command.name, "\n".join(describe(f"/{command.name}", command.to_dict(tree))))
    seen.check("command-list")
