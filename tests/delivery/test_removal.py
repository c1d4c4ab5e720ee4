import asyncio

import discord

from tests.support.databases import sql


async def test_a_press_in_flight_does_not_undo_the_bots_removal_from_its_server(world, stack):
    stack("10 8 10 7")
    await asyncio.sleep(10)  # past the first chores, which go by the stand-in's list of servers
    ann = world.member(11)
    table = (await ann.slash("blackjack")).message

    async def slow(kind, where):
        await asyncio.sleep(1)

    world.discord.trouble = slow
    pressing = asyncio.create_task(ann.press(table, "Stay"))
    await asyncio.sleep(0.5)
    world.bot.dispatch("guild_remove", discord.Object(ann.guild_id))
    await pressing
    await asyncio.sleep(1)
    assert sql(world.url, "SELECT count(*) FROM guilds WHERE left_at IS NOT NULL") == [(1,)]
