import hashlib
import json

from blackjack.engine.proof import check_proof
from blackjack.odds import coach
from tests.support.simulated import buttons, shown_hash


async def test_a_casino_hint(server, stack):
    stack("10 10 6 9")
    game = await server.play(server.ann, bet="100")
    hint = (await game.private(server.ann, "Hint")).content
    assert "the best move is **Surrender**: give the hand up" in hint
    assert "Surrender: **-50.00 chips**\n› Hit: **-53.47 chips**\n› Stay: **-54.10 chips**" in hint
    no_ace_in_the_hole = (1 - 24 / 308) / (1 - 24 / 309)
    assert f"busting on the next card is **{189 / 309 * no_ace_in_the_hole:.1%}**" in hint
    assert "no seat" in (await game.private(server.bo, "Hint")).content


async def test_two_rounds_that_look_the_same_get_the_same_hint(server, stack):
    stack("10S 10H 6D 2 5 5", "10S 10H 6D K K K")
    games = {member: await server.play(member, bet="100") for member in (server.ann, server.bo)}
    hints = {(await game.private(member, "Hint")).content for member, game in games.items()}
    assert len(hints) == 1


async def test_a_hint_on_insurance_and_one_without_the_chips_to_double(server, stack):
    stack("10 A 9 5", "6 6 5 10")
    game = await server.play(server.ann, bet="100")
    hint = (await game.private(server.ann, "Hint")).content
    assert "best move is **No insurance**" in hint
    assert f"blackjack {95 / 309:.1%} of the time" in hint
    all_in = await server.play(server.bo, bet="all")
    assert "Double" not in (await all_in.private(server.bo, "Hint")).content


async def test_a_solo_hint(server, stack):
    stack("7 7")
    game = await server.play(server.ann)
    await game.press(server.ann, "Hit")
    hint = (await game.private(server.ann, "Hint")).content
    assert "Stay: **-0.393 wins**\n› Hit: **-0.457 wins**" in hint
    assert "**48.0%**" in hint


async def test_a_table_hint_claims_no_best_move(server, stack):
    stack("10 10 6 9")
    game = await server.play(server.ann, mode="table")
    await game.press(server.bo, "Join")
    await game.press(server.ann, "Start")
    hint = (await game.private(server.ann, "Hint")).content
    assert f"**{28 / 48:.1%}**" in hint
    assert "behind **Bo**, who can still draw, on 19" in hint
    assert "best move is" not in hint


async def test_a_full_queue_is_refused_and_play_goes_on(server, stack, monkeypatch):
    stack("2 3")
    monkeypatch.setattr(coach, "MAX_QUEUED", 0)
    game = await server.play(server.ann)
    assert "coach is busy" in (await game.private(server.ann, "Hint")).content
    await game.press(server.ann, "Hit")
    assert "**5**" in game.text


async def test_review_and_stats_put_a_price_on_a_mistake(server, stack):
    stack("10 10 6 9", "10 10 K 8")
    game = await server.play(server.ann, bet="100")
    await game.press(server.ann, "Stay")
    review = (await game.private(server.ann, "Review")).content
    assert "**Stay**. Best was **Surrender**; that cost 4.10 chips." in review
    assert "Only a round's players" in (await game.private(server.bo, "Review")).content
    await game.press(server.ann, "Play again")
    await game.press(server.ann, "Stay")
    assert "Every move was the best one." in (await game.private(server.ann, "Review")).content

    await server.env.advance_time(2)
    stats = (await server.say(server.bo, "stats", member=server.ann)).content
    assert "**Casino** · 2 rounds · 1 won, 0 pushed, 1 lost" in stats
    assert "Accuracy **50.0%**" in stats
    assert "Result **+0.00 chips**: luck +4.76, play -4.10, house edge -0.66" in stats


async def test_strategy_is_a_picture_or_text(server):
    (chart,) = (await server.say(server.ann, "strategy")).attachments
    assert "16: 2-6 S, 7-8 H, 9-A Rh" in chart.description
    assert chart.description.endswith("A,A: 2-A P.")
    await server.say(server.admin, "blackjack-admin set", pictures=False, surrender=False)
    assert (
        "16    S  S  S  S  S  H  H  H  H  H" in (await server.say(server.ann, "strategy")).content
    )


async def test_a_member_can_prove_that_nobody_picked_the_cards(server):
    assert "needs a seat" in (await server.say(server.ann, "fairness", phrase="x")).content
    game = await server.play(server.ann)
    first = shown_hash(game.message, "Commitment")
    assert "Seed" not in game.text
    await game.press(server.ann, "Stay")
    assert hashlib.sha256(bytes.fromhex(shown_hash(game.message, "Seed"))).hexdigest() == first

    promised = shown_hash(game.message, "Next commitment")
    assert promised in (await server.say(server.ann, "fairness", phrase=" otter 7 ")).content
    await game.press(server.ann, "Play again")
    assert shown_hash(game.message, "Commitment") == promised != first
    assert hashlib.sha256(b"otter 7").hexdigest()[:16] in game.text
    await game.press(server.ann, "Stay")
    (file,) = (await game.private(server.bo, "Verify")).attachments
    assert check_proof(json.loads(await file.read()), promised, ["otter 7"]) == []

    await game.press(server.ann, "Play again")
    assert "Phrases" not in game.text


async def test_after_ten_losses_each_round_can_be_verified(server, stack):
    stack(*["5 K 6 A"] * 11)
    game = await server.play(server.ann, bet="10")
    for _ in range(10):
        await game.press(server.ann, "Play again")
    history = await server.say(server.ann, "history")
    assert history.content.count("**lost 10**") == 10
    assert list(buttons(history)) == [f"Verify {number}" for number in range(11, 1, -1)]
    (file,) = (await server.ann.click(history, label="Verify 2")).response.attachments
    assert json.loads(await file.read())["returned"] == [0]
    await server.env.advance_time(2)
    assert "luck -109.64, play +0.00" in (await server.say(server.ann, "stats")).content
