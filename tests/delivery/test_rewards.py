"""Whatever fails or crashes, a member ends with the role or the chips."""

import asyncio

import pytest

from blackjack.house.chips.bank import DAY
from tests.support.databases import sql
from tests.support.fake_members import MANAGE_SERVER
from tests.support.roles import OWNER_ID, VIP
from tests.support.standin import Disconnect, Failure

ROLE, CHIPS = (True, 700), (False, 1_000)


async def offer(world, **terms):
    owner = world.member(OWNER_ID, permissions=MANAGE_SERVER)
    await owner.slash("blackjack-admin reward", role=VIP, price=300, **terms)


async def ask(member):
    return (await member.press((await member.slash("balance")).message, "VIP")).message


async def buy(member):
    question = await ask(member)
    await member.press(question, "Buy")
    await asyncio.sleep(6)
    return question.content


def has(world):
    """Whether the one buyer has the role, and their chips."""
    ((balance,),) = sql(world.url, "SELECT balance FROM accounts WHERE user_id = 7")
    return bool(world.discord.holders), balance // 10


def failing(kind, *errors):
    """Trouble that fails one request of a kind with each error, or with a crash."""
    left = list(errors)

    async def trouble(this_kind, _):
        if this_kind == kind and left:
            error = left.pop(0)
            if callable(error):
                error()
                raise Disconnect
            raise error

    return trouble


async def test_a_role_is_bought_once_however_often_buy_is_pressed(world):
    await offer(world, days=7)
    ann = world.member(7)
    question = await ask(ann)
    assert has(world) == CHIPS
    buying = question.buttons["Buy"]
    for _ in range(3):
        last = await ann.press(question, custom_id=buying)
    assert has(world) == ROLE
    assert "did not pay again" in last.content


async def test_a_refusal_by_discord_returns_the_chips(world):
    await offer(world)
    world.discord.trouble = failing("give role", Failure(403, 50013))
    assert "chips back" in await buy(world.member(7))
    assert has(world) == CHIPS
    assert sql(world.url, "SELECT * FROM purchases") == []


@pytest.mark.parametrize("when", ["trouble", "trouble_afterwards"])
@pytest.mark.parametrize("error", [Failure(503), Failure(429), Disconnect()], ids=repr)
async def test_a_passing_failure_ends_with_the_role(world, when, error):
    await offer(world)
    setattr(world.discord, when, failing("give role", error, error))
    await buy(world.member(7))
    await asyncio.sleep(240)
    assert has(world) == ROLE
    assert sql(world.url, "SELECT * FROM purchases") == []


async def test_a_role_whose_answer_was_lost_is_not_refunded_when_the_next_try_is_refused(world):
    await offer(world)
    world.discord.trouble_afterwards = failing("give role", Failure(503))
    assert "or else your chips back" in await buy(world.member(7))
    world.discord.trouble = failing("give role", Failure(403, 50013))
    await asyncio.sleep(120)
    assert has(world) == ROLE


@pytest.mark.parametrize("when", ["trouble", "trouble_afterwards"])
async def test_a_crash_in_a_purchase_ends_with_the_role(world, when):
    await offer(world)
    setattr(world.discord, when, failing("give role", world.kill))
    await buy(world.member(7))
    await world.start()
    await asyncio.sleep(120)
    assert has(world) == ROLE


async def test_a_timed_role_is_extended_and_then_taken_back_after_downtime(world):
    await offer(world, days=1)
    ann = world.member(7)
    await buy(ann)
    assert "This adds 1 day" in (await ask(ann)).content
    await buy(ann)
    for still_has_it in (True, False):
        world.kill()
        await asyncio.sleep(1.1 * DAY)
        world.discord.trouble = failing("take role", Failure(503))
        await world.start()
        await asyncio.sleep(180)
        assert has(world) == (still_has_it, 400)
    assert sql(world.url, "SELECT * FROM purchases") == []


async def test_a_role_that_a_member_has_for_good_is_not_sold_to_them(world):
    await offer(world, days=1)
    ann = world.member(7)
    world.discord.holders.add((ann.guild_id, ann.id))
    assert (await ask(ann)).content == "You have that role already."


async def test_a_changed_price_is_never_charged(world):
    await offer(world)
    ann = world.member(7)
    question = await ask(ann)
    await offer(world, days=1)
    assert "has changed" in (await ann.press(question, "Buy")).content
    assert has(world) == CHIPS


async def test_deleting_ones_data_ends_a_timed_role_and_leaves_no_id(world):
    await offer(world, days=30)
    ann = world.member(7)
    await buy(ann)
    question = (await ann.slash("mydata delete")).message
    await ann.press(question, next(iter(question.buttons)))
    await asyncio.sleep(120)
    assert not world.discord.holders
    assert sql(world.url, "SELECT * FROM purchases") == []


async def test_an_import_that_a_crash_cuts_short_is_finished_once(world):
    owner = world.member(OWNER_ID, permissions=MANAGE_SERVER)
    rows = "".join(f"{10**17 + 7 * number + 1},700\n" for number in range(600))
    preview = (await owner.slash("blackjack-admin import", file=rows.encode())).message

    world.discord.trouble_afterwards = failing("callback", world.kill)
    await owner.press(preview, "Import")
    await world.start()
    await asyncio.sleep(120)
    entries = "SELECT count(*), sum(amount) FROM ledger WHERE kind = 'import'"
    assert sql(world.url, entries) == [(600, 600 * 7_000)]
