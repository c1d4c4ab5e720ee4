"""Who gets which language. The stand-in, unlike simcord, gives each member their own."""

from asyncio import sleep

import pytest

from cogs.views import catalogues
from cogs.views.catalogues import language_for
from tests.support.fake_members import MANAGE_SERVER

GERMAN, FRENCH, POLISH = map(language_for, ("de", "fr", "pl"))


async def test_a_table_keeps_its_openers_language_and_private_answers_are_each_members(
    world, stack
):
    stack("10 10 10 9")
    ann, bo = world.member(11, locale="de"), world.member(12, locale="fr")
    table = (await ann.slash("blackjack", mode="table")).message
    await bo.press(table, GERMAN.say("Join"))
    await ann.press(table, GERMAN.say("Start"))
    refusal = await bo.press(table, GERMAN.say("Stay"))
    assert refusal.content == FRENCH.say("It is not your turn. The table shows whose it is.")
    world.kill()
    await world.start()
    await sleep(45)
    *_, reminder = world.discord.messages[50].values()
    assert GERMAN.say("If the table is gone, `/blackjack` brings it back.") in reminder.content
    await sleep(100)
    assert GERMAN.say("Play again") in table.buttons


async def test_a_servers_language_is_for_all_that_is_public(world):
    admin, ann = world.member(1, 1, permissions=MANAGE_SERVER), world.member(11, locale="de")
    lobby = (await ann.slash("blackjack", mode="casino")).message
    await admin.slash("blackjack-admin set", language="pl")
    await sleep(5)
    assert POLISH.say("Change bet") in lobby.buttons
    assert POLISH.say("Leaderboard by net winnings") in (await ann.slash("leaderboard")).content
    assert GERMAN.say("Leaderboard by net winnings") in (await ann.slash("leaderboard")).content
    private = await world.member(12, locale="fr").slash("blackjack", private=True)
    assert FRENCH.say("Stay") in private.message.buttons
    await admin.slash("blackjack-admin set", language="auto")
    await sleep(5)
    assert GERMAN.say("Change bet") in lobby.buttons


async def test_a_bet_is_read_in_its_members_language_and_shown_in_the_tables(world, stack):
    stack("10 9 6 9")
    ann, bo = world.member(11, locale="it"), world.member(12, locale="de")
    table = (await ann.slash("blackjack", mode="casino")).message
    await bo.submit(table, await bo.press(table, "Change bet"), "1.000")
    assert "ready with 1,000" in table.content
    assert (
        "could mean"
        in (await ann.submit(table, await ann.press(table, "Change bet"), "1.000")).content
    )


async def test_descriptions_and_choices_are_synced_translated_and_again_when_changed(
    world, monkeypatch
):
    (command,) = (each for each in world.discord.commands if each["name"] == "blackjack")
    assert len(command["description_localizations"]) == 9
    assert not command.get("name_localizations")
    assert "ja" in command["options"][0]["choices"][0]["name_localizations"]
    catalogue = catalogues.read_catalogue("de")
    monkeypatch.setattr(GERMAN, "_translate", catalogue.gettext)  # a real restart forgets its cache
    for syncs in (1, 2):
        world.kill()
        await world.start()
        assert world.discord.requests["sync"] == syncs
        monkeypatch.setitem(catalogue._catalog, command["description"], "Anders")


@pytest.mark.parametrize(("features", "public"), [(("COMMUNITY",), POLISH), ((), GERMAN)])
async def test_only_a_community_servers_locale_is_followed(world, stack, features, public):
    stack("2 3", "2 3")
    there = {"guild_id": 9 << 22, "guild_locale": "pl", "features": features, "locale": "de"}
    ann, bo = world.member(11, **there), world.member(12, **there)
    assert public.say("Stay") in (await ann.slash("blackjack")).message.buttons
    assert public.say("Leaderboard by net winnings") in (await ann.slash("leaderboard")).content
    assert GERMAN.say("Stay") in (await bo.slash("blackjack", private=True)).message.buttons
