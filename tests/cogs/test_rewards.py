"""Selling a role is no way to gain power."""

import discord
import pytest
from discord import Permissions

from tests.support.simulated import choices, choose


@pytest.fixture
async def shop(server):
    guild = server.guild
    server.high = guild.create_role("High")  # each new role goes to the bottom
    powers = Permissions(manage_guild=True, manage_roles=True)
    server.seller = server.member("Seller", roles=[guild.create_role("S", permissions=powers)])
    server.vip = guild.create_role("VIP")
    await server.env.settle()
    return server


async def offer(shop, role, admin=None, **terms):
    terms = {"price": 300} | terms
    return (
        await shop.say(admin or shop.seller, "blackjack-admin reward", role=role, **terms)
    ).content


async def test_a_role_is_offered_bought_logged_and_withdrawn(shop):
    assert choices(await shop.say(shop.ann, "balance")) == {}
    assert "on offer: 300 chips · 7 days" in await offer(shop, shop.vip, days=7)
    assert "Roles on offer" in (await shop.say(shop.admin, "blackjack-admin show")).content
    question = await choose(shop.ann, await shop.say(shop.ann, "balance"), "VIP")
    assert question.content == f"Buy <@&{shop.vip.id}> for 300 chips? It lasts 7 days."
    assert "You now have" in (await shop.ann.click(question, label="Buy")).response.content
    assert "700" in (await shop.say(shop.ann, "balance")).content

    assert "no longer on offer" in await offer(shop, shop.vip, price=0)
    assert choices(await shop.say(shop.ann, "balance")) == {}
    assert "not on offer" in await offer(shop, shop.vip, price=0)


async def test_a_member_without_the_chips_is_told_before_any_question(shop):
    await offer(shop, shop.vip, price=5_000)
    answer = await choose(shop.ann, await shop.say(shop.ann, "balance"), "VIP")
    assert answer.content == "That costs 5,000 chips, and you have 1,000 chips."


@pytest.mark.parametrize(
    "power", ["administrator", "ban_members", "manage_messages", "mention_everyone", "move_members"]
)
async def test_a_role_that_gains_a_power_is_neither_bought_nor_offered(shop, power):
    await offer(shop, shop.vip)
    question = await choose(shop.ann, await shop.say(shop.ann, "balance"), "VIP")
    set_permissions(shop, shop.vip, Permissions(**{power: True}))
    await shop.env.settle()
    assert "you keep your chips" in (await shop.ann.click(question, label="Buy")).response.content
    assert "moderating permissions" in await offer(shop, shop.vip)


async def test_a_power_in_one_channel_counts(shop):
    channel = shop.env.bot.get_channel(shop.channel.id)
    powers = discord.PermissionOverwrite(manage_messages=True)
    await channel.set_permissions(channel.guild.get_role(shop.vip.id), overwrite=powers)
    await shop.env.settle()
    assert "moderating permissions" in await offer(shop, shop.vip)


async def test_an_admin_offers_only_what_they_could_give(shop):
    assert "you need the Manage Roles" in await offer(shop, shop.vip, shop.admin)
    assert "below your own" in await offer(shop, shop.high)
    assert "Everyone has" in await offer(shop, shop.guild.default_role)
    assert "belongs to a bot" in await offer(shop, shop.guild.create_role("Bot", managed=True))
    assert "Drag mine above" in await offer(shop, shop.guild.create_role("Top", position=99))


async def test_a_bot_without_manage_roles_says_what_to_grant(shop):
    assert "for good" in await offer(shop, shop.vip)
    own_role = shop.env.bot.get_guild(shop.guild.id).me.top_role
    set_permissions(shop, own_role, Permissions.none())
    await shop.env.settle()
    assert "I need Manage Roles" in await offer(shop, shop.vip)
    assert "I need Manage Roles" in (await shop.say(shop.admin, "blackjack-admin show")).content


def set_permissions(shop, role, permissions):
    shop.env.backend.edit_role(shop.guild.id, role.id, {"permissions": permissions.value})
