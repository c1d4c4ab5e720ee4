"""What a member did in private is shown to them alone."""

import pytest

from tests.support.simulated import choices, choose, text_of


async def test_private_rounds_are_in_their_players_history_alone(server, stack):
    stack("AS 7 KS 7", "AH 7 KH 7")
    ann, bo = server.ann, server.bo
    await server.play(ann, bet="100")
    await server.say(ann, "blackjack", bet="200", private=True)
    own, seen = await server.say(ann, "history"), await server.say(bo, "history", member=ann)
    assert ("won 300" in own.content, "won 300" in seen.content) == (True, False)
    assert list(choices(seen)) == ["Round 1 · Casino"]
    assert "round 2" in (await choose(ann, own, "Round 2 · Casino")).content


@pytest.mark.parametrize("asker", ["ann", "bo"])
async def test_habits_are_not_in_the_public_stats(server, stack, asker):
    stack("10 6 10 10 K")
    ann, asker = server.ann, getattr(server, asker)
    await (await server.play(ann, bet="100")).press(ann, "Hit")
    await server.env.advance_time(2)
    stats = await server.say(asker, "stats", member=ann)
    assert "instead of" not in text_of(stats)
    if asker is ann:
        own = (await ann.click(stats, label="My habits")).response
        assert own.ephemeral
        assert "Hit instead of **Stay**" in own.content
        assert "no mistakes" in (await server.bo.click(stats, label="My habits")).response.content


async def test_a_private_stake_does_not_show_in_the_public_stats(server, stack):
    stack("A 7 K 7", "10 9 8 9")
    await server.play(server.ann, bet="100")
    await server.say(server.ann, "blackjack", bet="237", private=True)
    assert "1,150 chips" in text_of(await server.say(server.bo, "stats", member=server.ann))
