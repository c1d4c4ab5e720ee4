"""A private game lives on tokens alone, and nothing of it reaches the channel."""

from asyncio import sleep

from tests.support.standin import Failure


def shown(world):
    return [message for message in world.discord.private if message.buttons]


async def test_it_is_played_moved_and_timed_out_in_private(world, stack):
    stack("2 8 10 9")
    ann = world.member(11)
    first = (await ann.slash("blackjack", private=True)).message
    assert (await ann.press(first, "Hit")).is_update
    second = (await ann.slash("blackjack")).message
    await sleep(602)
    assert shown(world) == [second]
    assert "You lose, 10 to 19" in second.content
    await sleep(2 * 86_400)
    assert world.discord.messages[50] == {}
    assert not {"send", "edit"} & world.discord.requests.keys()


async def test_it_is_not_posted_to_the_channel_when_its_answer_fails(world, stack):
    async def fail(kind, where):
        if kind == "callback":
            raise Failure(500)

    stack("10 10 K 8")
    ann, world.discord.trouble = world.member(11), fail
    await ann.slash("blackjack", bet="100", private=True)
    await sleep(3_600)
    world.discord.trouble = None
    assert world.discord.messages[50] == {}
    table = (await ann.slash("blackjack")).message
    assert table.ephemeral
    assert "You win" in (await ann.press(table, "Stay")).content
