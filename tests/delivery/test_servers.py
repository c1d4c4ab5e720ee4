from asyncio import sleep

import pytest

from blackjack.house.chips.bank import DAY
from tests.support.databases import sql
from tests.support.fake_members import MANAGE_SERVER

COMMANDS_ONLY = 9 << 22  # a server that the gateway never announces


async def test_a_server_with_only_the_commands_keeps_its_data_while_it_plays(world):
    async def after(days):
        world.kill()
        await sleep(days * DAY)
        await world.start()
        await world.member(12, guild_id=None).slash("help")  # which tells Discord's time
        await sleep(3_610)
        return sql(world.url, "SELECT name FROM accounts")

    world.heartbeats.cancel()
    for days in (0, 31, 364):
        await world.member(11, guild_id=COMMANDS_ONLY).slash("balance")
        assert await after(days) == [("M11",)]
    assert await after(2) == []


@pytest.mark.parametrize("command", ["history", "stats"])
async def test_play_in_dms_is_shown_to_its_player_alone(world, command):
    ann, bo = (world.member(number, number, guild_id=None) for number in (11, 12))
    await ann.press((await ann.slash("blackjack")).message, "Stay")
    assert "Solo" in (await ann.slash(command, member=ann)).content
    answer = await bo.slash(command, member=ann)
    assert answer.message.ephemeral
    assert "is private" in answer.content


async def test_a_command_that_arrives_twice_takes_effect_once(world):
    await sleep(5)  # until it has fetched its commands' ids
    ann, admin = world.member(11), world.member(1, permissions=MANAGE_SERVER)
    for member, command, options in (
        (admin, "blackjack-admin grant", {"member": ann, "amount": 500}),
        (ann, "blackjack", {"mode": "casino"}),
    ):
        await member.slash(command, **options)
        before = world.discord.requests.copy()
        session = world.discord.gateway.sessions[0]
        await session.dispatch("INTERACTION_CREATE", world.discord.last_interaction)
        await sleep(10)
        assert world.discord.requests == before
    assert "1,500 chips" in (await ann.slash("balance")).content
