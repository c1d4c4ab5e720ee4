import json

import discord
import pytest

from blackjack.engine.rules import Rules
from blackjack.errors import DatabaseUnavailableError, OutcomeUnknownError
from blackjack.house import games
from blackjack.house.tables import storage
from blackjack.odds import coach
from cogs.delivery import drawing
from cogs.dispatch import router
from tests.support.databases import sql
from tests.support.simulated import Game, buttons, text_of

CALLBACK = ("POST", "/interactions/*/callback")
EDIT = ("PATCH", "*")  # by a token or through the channel
DAY = 24 * 3_600


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (400, 40060), (401, 50027), (500, 0)])
async def test_a_failed_answer_is_redrawn(server, stack, status, code):
    stack("2S 3H 4D")
    game = await server.play(server.ann)
    server.env.inject_error(*CALLBACK, status=status, code=code)
    await server.ann.click(game.message, label="Hit")
    assert "`2♠ 3♥`" in game.text


async def test_a_failed_first_send_goes_through_the_channel(server, stack):
    stack("2S 3H")
    server.env.inject_error(*CALLBACK, times=2)
    await server.ann.slash(server.channel, "blackjack")
    game = Game(server, server.channel, server.channel.last_message.id)
    await game.press(server.ann, "Hit")
    assert "`2♠ 3♥`" in game.text


async def test_when_every_send_fails_the_command_brings_the_hand_back(server, stack):
    stack("10S 9 8H 9")
    server.env.inject_error("POST", "*", times=3)
    await server.ann.slash(server.channel, "blackjack", bet="100")
    assert server.channel.history() == []
    assert "`10♠ 8♥`" in (await server.play(server.ann)).text


async def test_a_message_that_was_never_recorded_is_learned_from_a_press(server, stack):
    def unavailable(*args):
        raise DatabaseUnavailableError

    stack("10 9 2 9 2")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(games, "destination", unavailable)
        result = await server.ann.slash(server.channel, "blackjack", bet="100")
    assert result.followups == []  # chips were staked, so "nothing was changed" would be false
    game = Game(server, server.channel, result.response.id)
    await game.press(server.ann, "Hit")
    await server.env.advance_time(605)
    assert "You lose. -100" in game.text


async def test_a_failed_repair_is_tried_again(server, stack):
    stack("2S 3H")
    game = await server.play(server.ann)
    server.env.inject_error(*CALLBACK)
    server.env.inject_error(*EDIT, status=503)
    await server.ann.click(game.message, label="Hit")
    assert "3♥" not in game.text
    await server.env.advance_time(20)
    assert "`2♠ 3♥`" in game.text


async def test_an_outdated_press_gets_the_current_state(server, stack):
    stack("2S 3H 4D")
    game = await server.play(server.ann)
    server.env.inject_error("*", "*", times=3)  # the answer, the deferral and the edit
    await server.ann.click(game.message, label="Hit")
    await server.ann.click(game.message, label="Hit")
    assert "`2♠ 3♥` **5**" in game.text


async def test_a_deleted_message_comes_back_or_settles_once(server, stack):
    stack("10S 10 KH 8", "10 10 K 8")
    for member in (server.ann, server.bo):
        await server.admin.delete((await server.play(member, bet="100")).message)
    assert "`10♠ K♥`" in (await server.play(server.ann)).text
    await server.skip(DAY + 700)
    for member in (server.ann, server.bo):
        assert "**1,100 chips**" in (await server.say(member, "balance")).content


@pytest.mark.parametrize(
    ("status", "code"), [(403, 50001), (403, 50013), (400, 50083), (403, 160005), (404, 10003)]
)
async def test_a_refused_edit_is_not_retried(server, stack, sqlite_url, status, code):
    stack("10 10 K 8")
    await server.play(server.ann, bet="100")
    server.env.inject_error(*EDIT, status=status, code=code, times=None)
    before = len(server.env.http_requests)
    await server.skip(2 * DAY)
    tries = 2 if code == 50013 else 1  # once more, as text
    by_route = [("PATCH", "webhooks")] * tries + [("PATCH", "channels")] * tries
    assert server.requests_since(before) == by_route
    assert "**1,100 chips**" in (await server.say(server.ann, "balance")).content
    assert sql(sqlite_url, "SELECT id FROM games") == []


async def test_a_press_on_a_message_that_was_out_of_reach_gets_it_repaired(server, stack):
    stack("10 10 9")
    game = await server.play(server.ann)
    await server.env.advance_time(598)
    server.env.inject_error(*EDIT, status=403, code=50001, times=2)
    await server.env.advance_time(7)
    server.env.inject_error("*", "*", times=3)
    await server.ann.click(game.message, label="Hit")
    assert "Hit" in game.buttons
    await server.env.advance_time(20)
    assert "You lose" in game.text


async def test_dead_buttons_go_when_one_is_pressed(server):
    game = await server.play(server.ann)
    server.env.inject_error(*EDIT, status=403, code=50001, times=2)
    await server.skip(DAY + 700)
    (note,) = (await game.press(server.ann, "Hit")).followups
    assert note.ephemeral
    assert "This game is over" in note.content
    assert (game.text, game.buttons) == (text_of(note), {})


async def test_a_message_with_too_many_edits_is_replaced(server, stack):
    stack("10 10 9", "5S")
    old = await server.play(server.ann)
    server.env.inject_error(*EDIT, status=429, code=30046)
    await server.env.advance_time(605)
    game = Game(server, server.channel, server.channel.last_message.id)
    assert old.is_deleted
    await game.press(server.ann, "Play again")
    assert "`5♠`" in game.text


async def test_a_press_on_a_message_that_could_not_be_retired_counts(server, stack):
    stack("2S 3H")
    old = await server.play(server.ann)
    server.env.inject_error("DELETE", "*", status=403, code=50001, times=2)
    new = await server.play(server.ann)
    await old.press(server.ann, "Hit")
    assert "`2♠ 3♥`" in new.text
    assert old.is_deleted


@pytest.mark.parametrize("permission", ["attach_files", "embed_links"])
async def test_without_permission_the_game_is_text(server, permission):
    denied = {server.guild.default_role: discord.PermissionOverwrite(**{permission: False})}
    game = await server.play(
        server.ann, server.guild.create_text_channel("bare", overwrites=denied)
    )
    await game.press(server.ann, "Stay")
    assert game.message.attachments == []
    record = (await game.more(server.ann, "Verify")).content.split("```json")[1]
    assert json.loads(record.strip("`\n"))["moves"] == [[0, "stay"]]


async def test_if_drawing_fails_the_game_is_text(server, stack, monkeypatch, caplog):
    stack("2S 3H")
    game = await server.play(server.ann)
    monkeypatch.setattr(drawing, "render", lambda scene: 1 / 0)
    await game.press(server.ann, "Hit")
    assert "`2♠ 3♥`" in game.text
    assert game.message.attachments == []
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


async def test_an_unexpected_error_apologises_and_undoes_the_move(server, stack, caplog):
    stack("6 6 5 10 10 10")
    game = await server.play(server.ann, bet="100")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(storage, "save", lambda *args, **kwargs: 1 / 0)
        assert "Sorry" in (await game.private(server.ann, "Double")).content
    assert "Traceback" in caplog.text
    caplog.clear()
    assert "900 chips" in (await server.say(server.ann, "balance")).content
    await game.press(server.ann, "Double")
    assert "· 1,200 chips" in game.text


async def test_an_unreadable_game_stops_neither_the_timer_nor_its_member(
    server, stack, sqlite_url, caplog
):
    stack("2", "10 10 9")
    await server.play(server.ann)
    sql(sqlite_url, "UPDATE games SET state = '{'")
    healthy = await server.play(server.bo)
    await server.env.advance_time(700)
    assert "You lose" in healthy.text
    assert caplog.text.count("Setting game") == 1
    caplog.clear()
    assert "Hit" in (await server.play(server.ann)).buttons


async def test_a_flood_is_refused_for_that_member_alone(server):
    game = await server.play(server.ann)
    answers = [await server.bo.click(game.message, label="Hit") for _ in range(router.BURST + 1)]
    assert ["lot of presses" in each.response.content for each in answers[-2:]] == [False, True]
    await server.ann.click(game.message, label="Stay")
    assert "Play again" in game.buttons


async def test_commands_sync_only_when_they_have_changed(server):
    def syncs():
        return [each.path for each in server.env.http_requests if each.method == "PUT"]

    await server.restart()
    assert len(syncs()) == 1
    await server.restart(guild_id=server.guild.id)
    assert syncs()[1].endswith(f"/guilds/{server.guild.id}/commands")


async def test_no_view_is_kept_in_memory(server):
    game = await server.play(server.ann, mode="casino")
    await game.press(server.ann, "Change bet")
    store = server.env.bot._connection._view_store
    assert (store._views, store._modals) == ({}, {})


async def test_an_unconfirmed_commit_is_not_called_unchanged_and_gets_shown(server, stack):
    stack("2S 3H")
    game, worker = await server.play(server.ann), server.services.house.worker

    async def commit_unconfirmed(*args, **kwargs):
        del worker.run
        await worker.run(*args, **kwargs)
        raise OutcomeUnknownError

    await server.env.advance_time(2)
    worker.run = commit_unconfirmed
    result = await server.ann.click(game.message, label="Hit")
    assert "it will not count twice" in result.followups[0].content
    await server.env.advance_time(15)
    assert "`2♠ 3♥`" in game.text


async def test_a_busy_coach_says_so_and_grades_later(server, stack, monkeypatch):
    stack("10 10 9", "10 10 9")
    game = await server.play(server.ann)
    with monkeypatch.context() as patch:
        patch.setattr(coach, "MAX_QUEUED", 0)
        with pytest.raises(coach.CoachBusyError):
            await server.services.coach.analyse(Rules(decks=3))
        assert "The coach is busy" in (await game.private(server.ann, "Hint")).content
        saved = await server.say(server.admin, "blackjack-admin set", decks=3)
        assert saved.content.startswith("Saved")
        assert "The coach is busy" in saved.content
        await game.press(server.ann, "Stay")
        await server.env.advance_time(2)
        assert "Accuracy" not in text_of(await server.say(server.ann, "stats"))
    await game.press(server.ann, "Play again")
    await server.env.advance_time(2)
    assert "Accuracy" in text_of(await server.say(server.ann, "stats"))


async def test_past_the_most_in_flight_a_press_is_turned_away(server, stack, monkeypatch):
    stack("2S 3H")
    game = await server.play(server.ann)
    monkeypatch.setattr(router, "MAX_IN_FLIGHT", 0)
    assert "very busy" in (await game.private(server.ann, "Hit")).content
    monkeypatch.setattr(router, "MAX_IN_FLIGHT", 1)  # neither press may have kept its place
    await game.press(server.ann, "Hit")
    assert "`2♠ 3♥`" in game.text


async def test_an_unconfirmed_command_gets_its_table_in_the_channel(server):
    worker = server.services.house.worker

    async def commit_unconfirmed(*args, **kwargs):
        del worker.run
        await worker.run(*args, **kwargs)
        raise OutcomeUnknownError

    await server.say(server.ann, "balance")
    await server.env.advance_time(2)
    worker.run = commit_unconfirmed
    apology = await server.say(server.ann, "blackjack")
    await server.env.advance_time(15)
    assert "could not tell" in apology.message.content
    (table,) = server.channel.history(viewer=server.bo)
    assert "Hit" in buttons(table)
