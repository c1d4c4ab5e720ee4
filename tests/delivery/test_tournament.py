from asyncio import gather, sleep
from itertools import pairwise
from random import Random

from tests.support.entrants import Field


async def test_the_board_keeps_up_but_is_edited_at_most_every_five_seconds(world):
    night, edited_at = Field(world.discord, 0, Random(1), size=12), []
    board = (await night.open()).message
    world.discord.on_change = lambda message: (
        message is board and edited_at.append(world.clock.elapsed)
    )
    mentions = []

    async def note_mentions(kind, where):
        body = world.discord.last_body or {}
        mentions.append((body.get("data") or body).get("allowed_mentions", {}).get("users"))

    world.discord.trouble_afterwards = note_mentions
    for _ in range(300):
        await gather(night.step(), sleep(1))
        if board.is_deleted:  # the podium has taken its place
            break
    gaps = [later - earlier for earlier, later in pairwise(edited_at[:-1])]
    assert len(gaps) > 5
    assert min(gaps) >= 5
    assert [len(each) for each in mentions if each] == [4]
    *_, podium = world.discord.messages[night.channel_id].values()
    assert podium.content.startswith("### 🏆")
    assert len(podium.attachments) == 1


async def test_where_only_tokens_work_play_brings_the_final(world):
    night = Field(world.discord, 0, Random(1), size=2)
    world.discord.closed_channels.add(night.channel_id)
    board = (await night.open()).message
    for _ in range(300):
        await gather(night.step(), sleep(1))
        if not board.buttons:
            break
    assert board.content.startswith("### 🏆")
