import asyncio
import re

from tests.support.databases import audit, sql
from tests.support.fake_members import FakeMember
from tests.support.process import eventually


def cards_shown(message):
    return re.search(r"\*\*M\d+\*\* `(.*?)`", message.content)[1].split()


def seated(lobby):
    return len(re.findall(r"(?m)^\*\*M\d+\*\*(?: · host)?$", lobby.content))


async def test_repeated_and_outdated_presses_draw_one_card(discord, any_bot):
    ann = FakeMember(discord, 11)
    message = (await ann.slash("blackjack")).message
    hit = message.buttons["Hit"]
    answers = await asyncio.gather(*(ann.press(message, "Hit") for _ in range(30)))
    answers.append(await ann.press(message, custom_id=hit))
    assert all(answer.is_update or answer.is_deferred for answer in answers)  # on a busy machine
    assert len({answer.content for answer in answers if answer.is_update}) == 1
    assert discord.private == []
    assert len(cards_shown(message)) == 2


async def test_simultaneous_joins_fill_the_table_exactly(discord, any_bot):
    message = (await FakeMember(discord, 10).slash("blackjack", mode="table")).message
    answers = await asyncio.gather(
        *(FakeMember(discord, 11 + n).press(message, "Join") for n in range(5))
    )
    assert sorted(answer.is_update for answer in answers) == [False, False, True, True, True]
    assert seated(message) == 4
    assert (discord.requests["callback"], discord.requests["edit"]) == (6, 0)


async def test_simultaneous_commands_open_one_table(discord, any_bot, database_url):
    await asyncio.gather(
        *(FakeMember(discord, n).slash("blackjack", mode="table") for n in (1, 2, 3))
    )

    def live_messages():
        return [each for each in discord.messages[50].values() if each.buttons]

    await eventually(lambda: list(map(seated, live_messages())) == [3])
    assert len(sql(database_url, "SELECT id FROM games")) == 1


async def test_the_same_chips_cannot_be_bet_in_many_channels(discord, any_bot, database_url):
    bets = (
        FakeMember(discord, 11, channel).slash("blackjack", bet="1000") for channel in range(1, 9)
    )
    answers = await asyncio.gather(*bets)
    dealt = [answer.content for answer in answers if not answer.message.ephemeral]
    # A round that ends on the deal hands up to 2.5 stakes back, which may be bet again.
    assert 1 <= len(dealt) <= 1 + 2.5 * sum("###" in each for each in dealt)
    assert audit(database_url) == []


async def test_simultaneous_dailies_pay_once(discord, any_bot):
    ann = FakeMember(discord, 11)
    await asyncio.gather(*(ann.slash("daily") for _ in range(8)))
    assert "1,500 chips" in (await ann.slash("balance")).content


async def test_a_press_does_not_overtake_a_slow_answer(discord, bot):
    message = (await FakeMember(discord, 10).slash("blackjack", mode="table")).message
    seen, second_is_sent = [], asyncio.Event()

    async def hold_the_first(kind, where):
        discord.trouble = None
        await second_is_sent.wait()
        await asyncio.sleep(0.5)

    discord.trouble = hold_the_first
    discord.on_change = lambda changed: seen.append(seated(changed))
    first = asyncio.ensure_future(FakeMember(discord, 11).press(message, "Join"))
    await eventually(lambda: discord.trouble is None)
    second_is_sent.set()
    await asyncio.gather(first, FakeMember(discord, 12).press(message, "Join"))
    await eventually(lambda: seated(message) == 3)
    assert seen == sorted(seen)
