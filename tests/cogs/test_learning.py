import asyncio

from blackjack.odds import coach as coaching
from tests.support.simulated import buttons, text_of


async def finish(server, member):
    question = await server.say(member, "challenge")
    for _ in range(10):
        await server.env.advance_time(1)
        await member.click(question, label="Stay")
    return question


async def test_an_answer_is_one_private_edit_with_the_verdict_and_the_next_picture(server):
    question = await server.say(server.ann, "challenge")
    before = len(server.env.http_requests)
    await server.ann.click(question, label="Hit")
    assert server.requests_since(before) == [("POST", "interactions")]
    assert question.ephemeral
    assert text_of(question)[0] in "✓✗"
    assert "Challenge: 2 of 10" in text_of(question)
    assert [each.filename for each in question.message.attachments] == ["table.png"]


async def test_its_buttons_work_after_a_restart(server):
    question = await server.say(server.ann, "challenge")
    await server.restart()
    server.services.coach.syllabuses.clear()
    await server.ann.click(question, label="Hit")
    assert "Challenge: 2 of 10" in text_of(question)


async def test_a_question_comes_even_if_other_servers_rules_push_its_own_out(server, monkeypatch):
    monkeypatch.setattr(coaching, "MAX_RULE_SETS", 0)
    server.services.coach.syllabuses.clear()
    async with asyncio.timeout(30):
        assert "Challenge: 1 of 10" in text_of(await server.say(server.ann, "challenge"))


async def test_a_share_that_discord_refuses_can_be_tried_again(server):
    result = await finish(server, server.ann)
    server.env.inject_error("POST", "/webhooks/*/*", status=403, code=50013)
    await server.ann.click(result, label="Share")
    assert "Share" in buttons(result)
    (post,) = (await server.ann.click(result, label="Share")).followups
    assert not post.ephemeral
    assert "Share" not in buttons(result)


async def test_questions_are_whole_without_pictures_or_hints(server):
    await server.say(server.admin, "blackjack-admin set", pictures=False, hints=False)
    question = await server.say(server.ann, "practice", topic="pairs")
    assert question.message.attachments == []
    assert "Dealer `" in text_of(question)
    assert "Split" in buttons(question)


async def test_only_ones_own_stats_lead_to_habits(server):
    question = await server.say(server.ann, "practice", topic="insurance")
    await server.ann.click(question, label="Insurance")
    assert buttons(await server.say(server.ann, "stats"))
    theirs = await server.say(server.bo, "stats", member=server.ann)
    assert ("Costliest habits" in theirs.content, buttons(theirs)) == (False, {})
