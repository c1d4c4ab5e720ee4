import json
import zipfile

from blackjack.cli import main
from blackjack.house.privacy import export
from tests.support.databases import sql
from tests.support.simulated import buttons, choose, text_of

DAY = 86_400


async def test_daily(server):
    assert "**500 chips**. You now have 1,500" in (await server.say(server.ann, "daily")).content
    assert "had today's chips" in (await server.say(server.ann, "daily")).content
    await server.skip(DAY)
    assert "**550 chips**, for a streak of 2" in (await server.say(server.ann, "daily")).content


async def test_new_chips_light_up_double(server, stack):
    stack("6 6 5 10")
    game = await server.play(server.ann, bet="600")
    assert "Double" not in game.buttons
    await server.say(server.ann, "daily")
    await server.env.advance_time(2)
    assert "Double" in game.buttons


async def test_leaderboard_pages_and_own_rank(server):
    for number in range(1, 13):
        member = server.member(f"M{number}")
        await server.say(server.admin, "blackjack-admin grant", member=member, amount=number)
    await server.say(server.ann, "balance")
    week = await server.say(server.ann, "leaderboard")
    assert week.content.startswith("### Leaderboard by net winnings · this week")
    assert "M12" not in week.content
    board = await choose(server.ann, week, "Leaderboard by balance")
    assert "`#1` **M12** · 1,012" in board.content
    assert board.content.endswith("You: `#13` **Ann** · 1,000")
    assert buttons(board) == {"Previous": False, "Next": True}

    copy = (await server.bo.click(board, label="Next")).response
    assert copy.ephemeral
    assert "not on it yet" in copy.content
    turned = (await server.ann.click(board, label="Next")).response
    assert "page 2\n`#11` **M2**" in turned.content
    assert buttons(turned) == {"Previous": True, "Next": False}
    assert "not on it yet" in (await server.say(server.ann, "leaderboard", by="wins")).content
    assert "no page 9" in (await server.say(server.ann, "leaderboard", page=9)).content


async def test_settings_are_shown_with_the_house_edge(server):
    shown = (await server.say(server.admin, "blackjack-admin show")).content
    assert "**Bets** 10 to 10,000" in shown
    assert "you lose **0.33%**" in shown
    saved = (await server.say(server.admin, "blackjack-admin set", decks=1)).content
    assert "**-0.20%** with best play. **These rules favour the players.**" in saved


async def test_impossible_settings_change_nothing(server):
    refusal = await server.say(server.admin, "blackjack-admin set", decks=2, min_bet=20_000)
    assert "minimum bet (20,000) would be above the maximum (10,000)" in refusal.content
    assert "6 decks" in (await server.say(server.admin, "blackjack-admin show")).content
    assert "Choose a setting" in (await server.say(server.admin, "blackjack-admin set")).content


async def test_settings_reach_open_tables_and_new_games(server):
    waiting = await server.play(server.ann, mode="casino")
    changes = {"min_bet": 25, "default_mode": "table", "pictures": False, "hints": False}
    await server.say(server.admin, "blackjack-admin set", **changes)
    await server.env.advance_time(2)
    assert "Join (25)" in waiting.buttons
    assert waiting.message.attachments == []
    game = await server.play(server.bo)
    await game.press(server.bo, "Start")
    assert "A table of one" in game.text
    assert "Hint" not in game.buttons


async def test_the_bot_checks_manage_server_itself(server):
    command = next(c for c in await server.env.bot.tree.fetch_commands() if "admin" in c.name)
    assert command.default_member_permissions.manage_guild
    server.guild.set_command_permissions(command, {server.ann: True})
    answer = await server.say(server.ann, "blackjack-admin grant", member=server.ann, amount=5)
    assert "Manage Server" in answer.content
    assert "1,000 chips" in (await server.say(server.ann, "balance")).content


async def test_taking_chips(server):
    async def take(amount):
        answer = await server.say(
            server.admin, "blackjack-admin take", member=server.bo, amount=amount
        )
        return answer.content

    assert await take(400) == "**Bo** now has 600 chips."
    assert "only 600 chips" in await take(601)


async def test_reset_asks_first(server, stack):
    stack("10 10 K 8")
    await server.say(server.bo, "daily")
    game = await server.play(server.ann, bet="100")
    await server.admin.click(
        await server.say(server.admin, "blackjack-admin reset"), label="Go back"
    )
    assert "1,500" in (await server.say(server.bo, "balance")).content

    question = await server.say(server.admin, "blackjack-admin reset")
    await server.admin.click(question, label="Reset the economy")
    assert question.content == "The economy is reset. Everyone has 1,000 chips."
    await server.env.advance_time(2)
    assert "back on the starting chips" in game.text
    for member in (server.ann, server.bo):
        assert "**1,000 chips** free to bet." in (await server.say(member, "balance")).content


async def test_export_has_finished_rounds_and_no_secret(server, stack, sqlite_url):
    stack("A 7 K 7", "10 9 8 9")
    game = await server.play(server.ann, bet="100")
    await game.press(server.ann, "Play again")
    answer = await server.say(server.ann, "mydata export")
    saved = (await answer.attachments[0].read()).decode()
    (data,) = json.loads(saved)["servers"]
    assert answer.ephemeral
    assert (data["name"], data["balance"], data["in_play"]) == ("Ann", "1,050", "100")
    assert [row["chips"] for row in data["ledger"]] == ["-100", "250", "-100", "1,000"]
    (exported,) = data["rounds"]
    assert exported["unit"] == "tenths of a chip"
    ((live,),) = sql(sqlite_url, "SELECT record FROM rounds WHERE ended_at IS NULL")
    assert json.loads(live)["seed"] not in saved


async def test_a_large_export_is_zipped_and_verify_reads_it(server, stack, monkeypatch, tmp_path):
    await (await server.play(server.ann)).press(server.ann, "Stay")
    monkeypatch.setattr(export, "ZIP_ABOVE_BYTES", 10)
    (file,) = (await server.say(server.ann, "mydata export")).attachments
    (saved := tmp_path / file.filename).write_bytes(await file.read())
    assert zipfile.ZipFile(saved).namelist() == ["blackjack-data.json"]
    assert main(["verify", str(saved)]) == 0


async def test_deleting_asks_first_and_clears_the_table_and_the_files(server, stack, tmp_path):
    stack("A 7 K 7")
    game = await server.play(server.ann, bet="100")
    question = await server.say(server.ann, "mydata delete")
    assert "1,150" in (await server.say(server.ann, "balance")).content
    await server.ann.click(question, label="Delete my data")
    assert question.content == "Your data is deleted."
    await server.env.advance_time(2)
    assert "Ann" not in game.text
    assert [file.name for file in tmp_path.iterdir() if b"Ann" in file.read_bytes()] == []
    assert "**0 chips**" in (await server.say(server.ann, "balance")).content


async def test_a_servers_data_goes_30_days_after_the_bot_does(server, sqlite_url):
    await server.say(server.ann, "daily")
    await server.env.bot.get_guild(server.guild.id).leave()
    await server.skip(3_601)
    sql(sqlite_url, f"UPDATE guilds SET left_at = left_at - {29 * DAY}")  # spares 700 idle chores
    await server.skip(3_601)
    assert sql(sqlite_url, "SELECT name FROM accounts") == [("Ann",)]
    await server.skip(DAY + 3_601)
    assert sql(sqlite_url, "SELECT name FROM accounts") == []


async def test_an_admin_is_warned_of_starting_chips_below_the_minimum(server):
    assert "⚠" not in (await server.say(server.admin, "blackjack-admin show")).content
    saved = await server.say(server.admin, "blackjack-admin set", starting_chips=5)
    assert "a new member needs `/daily`" in text_of(saved)
    saved = await server.say(server.admin, "blackjack-admin set", daily_chips=0)
    assert "cannot bet until you grant" in saved.content


async def test_a_member_gets_one_public_board_a_minute(server):
    answers = [
        await server.say(server.ann, name) for name in ("leaderboard", "stats", "leaderboard")
    ]
    assert [answer.ephemeral for answer in answers] == [False, True, True]
    assert not (await server.say(server.bo, "leaderboard", by="balance")).ephemeral
    await server.env.advance_time(60)
    assert not (await server.say(server.ann, "leaderboard")).ephemeral


async def test_any_use_keeps_a_member_on_the_boards(server, sqlite_url):
    await server.say(server.ann, "balance")
    sql(sqlite_url, "UPDATE accounts SET is_ranked = false")
    await server.skip(86_400)
    await server.say(server.ann, "help")
    assert "Ann" in (await server.say(server.bo, "leaderboard", by="balance")).content


async def test_someone_who_is_not_in_the_server_can_be_banned(server):
    gone = server.env.create_user("Gone")
    assert (
        "is banned" in (await server.say(server.admin, "blackjack-admin ban", member=gone)).content
    )
    returned = server.guild.add_member(gone)
    assert "banned you" in (await server.say(returned, "blackjack")).content


async def test_terms_for_a_second_tournament_are_said_to_be_dropped(server):
    await server.say(server.ann, "tournament")
    result = await server.bo.slash(server.channel, "tournament", rounds=5)
    assert "already has a tournament" in result.followups[0].content
    assert "again" in (await server.say(server.bo, "tournament")).content
