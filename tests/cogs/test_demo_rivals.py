from cogs.runtime.demo_rivals import NAMES, Rivals
from tests.support.databases import sql
from tests.support.simulated import Game, text_of


async def test_the_demos_rivals_play_a_tournament_out_by_themselves(server, sqlite_url):
    rivals = Rivals(server.env, server.guild, server.channel)
    opened = await server.say(server.ann, "tournament", rounds=3, starts_in=1)
    await Game(server, server.channel, opened.id).press(server.ann, "Enter")
    for _ in range(2_000):
        await server.env.advance_time(1)
        await rivals.act()
        if text_of(server.channel.last_message).startswith("### 🏆"):
            break
    assert text_of(server.channel.last_message).startswith("### 🏆")
    played = "SELECT count(*) FROM rounds WHERE mode = 'qualifier' AND record NOT LIKE '%idle%'"
    assert sql(sqlite_url, played) == [(3 * len(NAMES),)]
