"""Every kind of message, brought about by play. The snapshots and the gallery both record these."""

import json
import re
from random import Random

import pytest
from discord import Permissions

from blackjack.house.learning import challenge, practice
from blackjack.house.tables import rounds
from tests.support.simulated import Game, choices, choose


async def solo(server, stack, record):
    ann = server.ann
    stack("AS 6 9", "10 9 4 K 10", "10 A", "10 8 10 8", "10 7 A 5 K", "10 10 9")
    game = await server.play(ann)
    await record("dealt", game)
    await record("hint", await game.private(ann, "Hint"))
    await record("more", await game.private(ann, "More"))
    await record("the shuffle's proof", await game.more(ann, "Shuffle proof"))
    await record("someone else presses", await game.private(server.bo, "Hit"))
    for title, labels in {
        "a fixed ace busts": ["Hit", "Hit"],
        "the dealer busts": ["Play again", "Hit", "Stay"],
        "exactly 21": ["Play again", "Hit"],
        "a push": ["Play again", "Hit", "Stay"],
        "the dealer's fixed ace busts": ["Play again", "Hit", "Stay"],
    }.items():
        for label in labels:
            await game.press(ann, label)
        await record(title, game)
    await record("review", await game.private(ann, "Review"))
    await server.play(ann)
    await record("a result that is left behind", game)
    result = await ann.slash(server.channel, "blackjack", bet="100")
    await record("another game is asked for mid-hand", result.followups[0])
    await server.env.advance_time(605)
    await record("timed out", server.channel.last_message)
    await server.env.advance_time(605)
    await record("closed", server.channel.last_message)
    await record("stats", await server.say(ann, "stats"))
    await record("history", await server.say(ann, "history"))


async def table(server, stack, record):
    ann, bo, cy = server.ann, server.bo, server.cy
    stack("AS 10 10 AH 9 6 10D 2 8C", "10 10 10 10 10 10 5 K", "10 10 10 10 10 6 K")
    game = await server.play(ann, mode="table")
    await record("lobby", game)
    await game.press(bo, "Join")
    await game.press(ann, "Add bot")
    await record("lobby of three", game)
    await record("not the host", await game.private(bo, "Start"))
    await record("more, for the host", await game.private(ann, "More"))
    await record("more, for a spectator", await game.private(cy, "More"))
    await game.press(ann, "Start")
    await record("hint", await game.private(ann, "Hint"))
    await game.press(ann, "Hit")
    await game.press(bo, "Stay")
    await game.press(cy, "Join")
    await record("in play, with a latecomer", game)
    await server.env.advance_time(33)
    await record("reminder", server.channel.last_message)
    await server.env.advance_time(30)
    await game.press(ann, "Stay")
    await record("a win", game)
    await record("removed", await game.more(ann, "Remove Cy"))
    await record("locked", await game.more(ann, "Lock table"))
    await game.press(ann, "Simulate")
    await record("simulating", game)
    await server.env.advance_time(15)
    await record("a tie of three", game)
    await record("unlocked", await game.more(ann, "Unlock table"))
    await game.press(ann, "Play again")
    await game.more(bo, "Leave")
    await record("after a member left", game)
    question = await game.more(ann, "Close table")
    await record("closing asks first", question)
    await record("closing", await ann.click(question, label="Close it now"))
    await record("closed", game)
    await record("history", await server.say(ann, "history"))
    await record("stats", await server.say(ann, "stats"))


async def casino_alone(server, stack, record):
    ann = server.ann
    stack("8S 6 8H 10 3D KC 10D 10", "A 7 K 7", "10 10 6 9", "10 A 9 K", "10 A 9 7", "10 9 6 9 K")
    game = await server.play(ann, bet="100")
    await record("dealt", game)
    await record("hint", await game.private(ann, "Hint"))
    await game.press(ann, "Split")
    await record("split", game)
    await record("hint on a split hand", await game.private(ann, "Hint"))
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
        await record(title, game)
        coach = "Review" if "Review" in game.buttons else "Hint"
        await record(f"{title}: {coach}", await game.private(ann, coach))
    await record("verify", await game.more(ann, "Verify"))
    await record("the bet form", json.dumps((await game.press(ann, "Change bet")).modal, indent=1))
    await server.env.advance_time(2)
    await record("stats", await server.say(ann, "stats"))
    await record("history", await server.say(ann, "history"))


async def casino_shared(server, stack, record):
    ann, bo, cy = server.ann, server.bo, server.cy
    stack("10 10 A 9 8 7", "10 9 8 9", "10 9 8 9", "A 7 K 7", "2 2 9 3 3 9")
    game = await server.play(ann, mode="casino")
    await record("lobby", game)
    await game.press(bo, "Join (10)")
    await record("countdown", game)
    await game.bet(ann, "25%")
    await game.press(cy, "Join (10)")
    await record("insurance for two", game)
    await game.press(ann, "Insurance")
    await game.press(bo, "No insurance")
    await record("removal waits", await game.more(ann, "Remove Bo"))
    await record("in play", game)
    await game.press(ann, "Stay")
    await game.press(bo, "Stay")
    await server.say(server.admin, "blackjack-admin set", decks=2)
    await server.env.advance_time(2)
    await record("result", game)
    await record("more, with new rules to come", await game.private(ann, "More"))
    await server.play(cy, server.guild.create_text_channel("other"), bet="all")
    await game.press(ann, "Play again")
    await record("a ready member has spent the chips", game)
    await game.press(ann, "Stay")
    await game.press(ann, "Play again")
    await server.env.advance_time(22)
    await record("a seat is freed", game)
    await record("a removed member presses Join", await game.private(bo, "Join (10)"))
    await game.press(server.di, "Join (10)")
    await game.press(ann, "Play again")
    await record("closing waits", await game.more(ann, "Close table"))
    await server.admin.click(
        await server.say(server.admin, "blackjack-admin reset"), label="Reset the economy"
    )
    await server.env.advance_time(2)
    await record("closed by a reset", game)
    await server.play(server.di, mode="casino")
    await record("seated by the command", await server.play(server.ed, mode="casino"))


async def casino_for_four(server, stack, record):
    ann, bo, cy, di = members = server.ann, server.bo, server.cy, server.di
    stack("10 10 10 10 9 10 10 10 10 9", "10 6 A 8 6 9 5 K 8 10 10 K", "10 10 9 9 9")
    game = await server.play(ann, mode="casino")
    for member in members[1:]:
        await game.press(member, "Join (10)")
    await game.bet(ann, "100")
    await record("dealt", game)
    for member in reversed(members):
        await game.press(member, "Stay")
    await game.bet(cy, "50")
    await game.bet(bo, "all")
    await record("two are ready", game)
    await record("a fifth member", await game.private(server.ed, "Change bet"))
    for member in (di, ann):
        await game.press(member, "Play again")
    await game.press(di, "Stay")
    await record("a hint ahead of the turn", await game.private(bo, "Hint"))
    await game.press(bo, "Hit")
    await record("two have chosen early", game)
    await game.press(ann, "Stay")
    await record("the result, and the sitting", game)


async def commands(server, stack, record):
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
        await record(title, await server.say(member, command, **options))
    await server.play(ann, mode="table")
    await record("fairness", await server.say(ann, "fairness"))
    await record("fairness with a phrase", await server.say(ann, "fairness", phrase="otter"))


async def learning(server, stack, record):
    ann, bo = server.ann, server.bo
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(challenge, "SystemRandom", lambda: Random(1))
        patch.setattr(practice, "_random", Random(1))
        question = await server.say(ann, "challenge")
        await record("the first question", question)
        for number, label in enumerate(["Stay", "Hit"] * 5, 1):
            await server.env.advance_time(1)
            await ann.click(question, label=label)
            if number in (1, 2, 10):
                await record(f"after answer {number}", question)
        post = (await ann.click(question, label="Share")).followups[0]
        await record("shared", post)
        await record("another member plays", await bo.click(post, label="Play today's"))
        await record("leaderboard", await server.say(bo, "leaderboard", by="challenge"))
        stats = await server.say(ann, "stats")
        await record("stats", stats)
        habits = (await ann.click(stats, label="My habits")).response
        await record("habits", habits)
        await record("no habits", await bo.click(stats, label="My habits"))
        question = (await ann.click(habits, label="Practise my habits")).response
        await record("practising habits", question)
        question = await server.say(ann, "practice", topic="insurance")
        await record("insurance", question)
        await ann.click(question, label="Insurance")
        await record("insurance, taken", question)
        chart = (await ann.click(await server.say(ann, "strategy"), label="My chart")).response
        await record("my chart", chart)
        await record("my chart as text", await ann.click(chart, label="As text"))


async def stats(server, stack, record):
    ann, random = server.ann, Random(4)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rounds, "new_seed", lambda: random.randbytes(32))
        game = await server.play(ann, bet="20")
        for _ in range(70):
            total = re.search(r"(?m)^.*Ann.*?\*\*\D*(\d+)\*\*", game.text)
            move = "Hit" if total and int(total[1]) < 15 else "Stay"
            on_offer = (each.split(" (")[0] for each in game.buttons)
            await game.press(
                ann, next(x for x in on_offer if x in (move, "No insurance", "Play again"))
            )
    await server.env.advance_time(3)
    await record("stats", await server.say(ann, "stats"))
    history = await server.say(ann, "history")
    await record("history", history)
    await record("a round from the menu", await choose(ann, history, next(iter(choices(history)))))
    stack("8 6 8 10")
    game = await server.play(server.bo, bet="100", channel=server.guild.create_text_channel("two"))
    hint = await game.private(server.bo, "Hint")
    await record("a hint", hint)
    await record("its exact odds", await server.bo.click(hint, label="Exact odds"))


async def european(server, stack, record):
    ann = server.ann
    await record("chart", await server.say(ann, "strategy", rules="european"))
    await record("set", await server.say(server.admin, "blackjack-admin set", rules="european"))
    stack("6 A 5 10 K")
    game = await server.play(ann, bet="100")
    await game.press(ann, "Insurance")
    await record("insured", game)
    await record("hint", await game.private(ann, "Hint"))
    await game.press(ann, "Double")
    await record("the dealer's blackjack", game)


async def tournament(server, stack, record):
    admin, ann, bo = server.admin, server.ann, server.bo
    board = Game(
        server, server.channel, (await server.say(admin, "tournament", rounds=3, prize=500)).id
    )
    await record("sign-up", board)
    for member in (ann, bo, server.cy, server.di, server.ed):
        entered = await board.press(member, "Enter")
    await record("entered", entered)
    await server.env.advance_time(6)
    await record("five have entered", board)
    await record("cancelling asks first", await board.press(admin, "Cancel"))
    await record("started", await board.press(admin, "Start"))
    await server.env.advance_time(8)
    *_, moved, call = server.channel.history()
    board = Game(server, server.channel, moved.id)
    await record("the entrants are mentioned", call)
    stack("10 9 10 9", "A 7 K 7", "A 7 K 7", *["A 7 K 7"] * 4, "10 9 9 9 10 9 9 9", "", "")
    table = (await board.press(ann, "Play")).response
    await record("a qualifier's table", table)
    for label in ("Bet 10", "Stay", "×2", "Play again (20)"):
        await server.env.advance_time(1)
        await ann.click(table, label=label)
        await record(f"after {label}", table)
    for member in (bo, server.cy):
        table = (await board.press(member, "Play")).response
        for label in ("Bet 10", "Play again (10)"):
            await server.env.advance_time(1)
            await member.click(table, label=label)
    await server.env.advance_time(6)
    await record("the qualifier", board)
    await record("withdrawing asks first", await board.press(bo, "Withdraw"))
    await server.env.advance_time(130)
    *_, posted, call = server.channel.history()
    final = Game(server, server.channel, posted.id)
    await record("the final opens", final)
    await record("the finalists are mentioned", call)
    await record("the board in the final", board)
    await final.bet(ann, "200")
    await final.press(bo, "Bet 10")
    await server.env.advance_time(61)
    await record("the final in play", final)
    for member in (ann, bo):
        await final.press(member, "Stay")
    await record("the final between rounds", final)
    await record("a spectator presses", await final.private(server.ed, "Change bet"))
    for member in (ann, bo):
        await final.bet(member, "10")
    await server.env.advance_time(400)
    await record("the final is over", final)
    await record("the podium", server.channel.last_message)
    await record("stats", await server.say(ann, "stats"))
    await record("trophies", await server.say(bo, "leaderboard", by="trophies"))
    await server.say(admin, "blackjack-admin set", timezone="Europe/Berlin")
    await record("an unclear time", await server.say(ann, "tournament", at="fri 8:30"))
    await record("a fixed hour", await server.say(ann, "tournament", at="fri 8pm"))
    await record("weekly", await server.say(admin, "tournament", at="sun 20:00", weekly=True))
    await record("the series", await server.say(admin, "blackjack-admin show"))


async def moderation(server, stack, record):
    ann, bo, admin = server.ann, server.bo, server.admin
    stack("A 7 K 7")
    await server.play(ann, bet="100")
    await record("a week's board", await server.say(ann, "leaderboard"))
    await record("a second within the minute", await server.say(ann, "leaderboard", by="accuracy"))
    await server.say(admin, "blackjack-admin set", min_bet=20, hints=False)
    await record("ban", await server.say(admin, "blackjack-admin ban", member=bo))
    await record("unban", await server.say(admin, "blackjack-admin unban", member=bo))
    await record("log", await server.say(admin, "blackjack-admin log"))
    question = await server.say(ann, "break", days=7)
    await record("a break asks first", question)
    await record("a break", await ann.click(question, label="Start my break"))
    guide = await server.say(ann, "help")
    for page in ("Casino words", "Commands"):
        await record(page, await ann.click(guide, label=page))


async def economy(server, stack, record):
    ann, guild = server.ann, server.guild
    powers = Permissions(manage_guild=True, manage_roles=True)
    admin = server.member("Admin", roles=[guild.create_role("Owner", permissions=powers)])
    vip = guild.create_role("VIP")
    await server.env.settle()
    rows = f"ID;#;Coins\n{ann.id};1;7.250.000\n{server.bo.id};2;980.000\n2,1E+17;3;5\n".encode()
    preview = await server.say(admin, "blackjack-admin import", file=("a.csv", rows), scale=1_000)
    await record("an import is shown first", preview)
    await record("imported", await admin.click(preview, label="Import"))
    await record("a balance", await server.say(admin, "blackjack-admin balance", member=ann))
    terms = {"role": vip, "price": 5_000, "days": 7}
    await record("a reward", await server.say(admin, "blackjack-admin reward", **terms))
    balance = await server.say(ann, "balance")
    await record("roles under the balance", balance)
    question = await choose(ann, balance, "VIP")
    await record("a purchase asks first", question)
    await record("bought", await ann.click(question, label="Buy"))
    stack("A 7 K 7")
    await server.play(ann, bet="100")
    settings = await server.say(admin, "blackjack-admin show")
    await record("activity", await admin.click(settings, label="Is anybody playing?"))
    await record("log", await server.say(admin, "blackjack-admin log"))


SCENES = {
    "economy": economy,
    "solo": solo,
    "table": table,
    "casino-alone": casino_alone,
    "casino-shared": casino_shared,
    "casino-for-four": casino_for_four,
    "commands": commands,
    "learning": learning,
    "stats": stats,
    "european": european,
    "tournament": tournament,
    "moderation": moderation,
}
