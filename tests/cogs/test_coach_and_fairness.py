import hashlib
import io
import json
import re
import subprocess
import sys
import zipfile

import pytest

from blackjack.cli import main
from blackjack.engine.proof import check_proof
from blackjack.odds import coach
from tests.support.simulated import buttons, choices, choose, shown_hash, text_of


async def test_a_casino_hint(server, stack):
    stack("10 10 6 9")
    game = await server.play(server.ann, bet="100")
    hint = await game.private(server.ann, "Hint")
    assert text_of(hint).replace("\xa0", " ").splitlines() == [
        "With 16 against 10: **Surrender**",
        "Hit loses 53% of your bet on average. Surrender loses only half.",
        "Surrender -50 · Hit -53 · Stay -54",
        "-# Average chips on a bet of 100",
    ]
    exact = (await server.ann.click(hint, label="Exact odds")).response.content
    assert "Surrender: **-50.00**\n› Hit: **-53.47**\n› Stay: **-54.10**" in exact
    no_ace_in_the_hole = (1 - 24 / 308) / (1 - 24 / 309)
    assert f"busts you: {189 / 309 * no_ace_in_the_hole:.1%}" in exact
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
    assert "**No insurance**" in hint
    assert f"wins {95 / 309:.0%} of the time" in hint
    all_in = await server.play(server.bo, bet="all")
    hint = (await all_in.private(server.bo, "Hint")).content
    assert "**Hit**" in hint
    assert "Double" not in hint


async def test_a_solo_hint(server, stack):
    stack("7 7")
    game = await server.play(server.ann)
    await game.press(server.ann, "Hit")
    hint = (await game.private(server.ann, "Hint")).content
    assert "Stay\xa030% · Hit\xa027%" in hint
    assert "Hit busts you 48% of the time" in hint


async def test_a_table_hint_claims_no_best_move(server, stack):
    stack("10 10 6 9")
    game = await server.play(server.ann, mode="table")
    await game.press(server.bo, "Join")
    await game.press(server.ann, "Start")
    hint = (await game.private(server.ann, "Hint")).content
    assert f"**{28 / 48:.1%}**" in hint
    assert "behind **Bo**, who can still draw, on 19" in hint
    assert "**Hit**" not in hint
    assert "**Stay**" not in hint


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
    assert "**Stay**. **Surrender** is better by 4.1 chips on average." in review
    assert "Only a round's players" in (await game.private(server.bo, "Review")).content
    await game.press(server.ann, "Play again")
    await game.press(server.ann, "Stay")
    assert "You played this round well." in (await game.private(server.ann, "Review")).content

    await server.env.advance_time(2)
    stats = await server.say(server.bo, "stats", member=server.ann)
    for line in (
        "**Casino** · 1 won, 0 tied, 1 lost",
        "Accuracy: 50%",
        "Without mistakes: about +4",
    ):
        assert line in text_of(stats)
    assert len(stats.attachments) == 1


async def test_a_hint_that_differs_from_the_chart_says_how_little(server, stack):
    stack("4 10 5 9 7")
    game = await server.play(server.ann, bet="100")
    await game.press(server.ann, "Hit")
    hint = (await game.private(server.ann, "Hint")).content
    assert "Stay and Hit are almost equal here. The chart says Hit." in hint


@pytest.mark.parametrize("failing", ["the coach", "the answer"])
async def test_a_hint_that_fails_marks_nothing(server, stack, monkeypatch, failing):
    stack("10 10 K 8")
    game = await server.play(server.ann, bet="100")
    with monkeypatch.context() as patch:
        if failing == "the coach":
            patch.setattr(coach, "MAX_QUEUED", 0)
        else:
            server.env.inject_error("POST", "/interactions/*", status=403, code=50013)
        await server.ann.click(game.message, label="Hint")
    await game.press(server.ann, "Stay")
    assert "**Stay** was best" in (await game.private(server.ann, "Review")).content


async def test_stats_come_without_the_coach(server, stack, monkeypatch):
    stack("A 7 K 7")
    await server.play(server.ann, bet="100")
    monkeypatch.setattr(coach, "MAX_QUEUED", 0)
    assert "1 won" in text_of(await server.say(server.ann, "stats"))


async def test_strategy_is_a_picture_or_text(server):
    (chart,) = (await server.say(server.ann, "strategy")).attachments
    assert "16: 2-6 S, 7-8 H, 9-A Rh" in chart.description
    assert chart.description.endswith("A+A: 2-A P.")
    await server.say(server.admin, "blackjack-admin set", pictures=False, surrender=False)
    assert "`16` 2-6 S, 7-A H" in (await server.say(server.ann, "strategy")).content


async def test_a_member_can_prove_that_nobody_picked_the_cards(server):
    assert "needs a seat" in (await server.say(server.ann, "fairness", phrase="x")).content
    game = await server.play(server.ann)
    first = shown_hash(await game.more(server.bo, "Shuffle proof"), "Code")
    assert "Seed" not in (await game.more(server.bo, "Shuffle proof")).content
    await game.press(server.ann, "Stay")
    assert (
        hashlib.sha256(
            bytes.fromhex(shown_hash(await game.more(server.bo, "Shuffle proof"), "Seed"))
        ).hexdigest()
        == first
    )

    promised = shown_hash(await game.more(server.bo, "Shuffle proof"), "Next code")
    assert promised in (await server.say(server.ann, "fairness", phrase=" otter 7 ")).content
    await game.press(server.ann, "Play again")
    assert shown_hash(await game.more(server.bo, "Shuffle proof"), "Code") == promised != first
    assert (
        hashlib.sha256(b"otter 7").hexdigest()[:16]
        in (await game.more(server.bo, "Shuffle proof")).content
    )
    await game.press(server.ann, "Stay")
    (file,) = (await game.more(server.bo, "Verify")).attachments
    assert check_proof(json.loads(await file.read()), promised, ["otter 7"]) == []

    await game.press(server.ann, "Play again")
    assert "Phrases" not in (await game.more(server.bo, "Shuffle proof")).content


async def test_after_ten_losses_each_round_can_be_verified(server, stack):
    stack(*["5 K 6 A"] * 11)
    game = await server.play(server.ann, bet="10")
    for _ in range(10):
        await game.press(server.ann, "Play again")
    history = await server.say(server.ann, "history")
    assert history.content.count("**lost 10**") == 10
    assert buttons(history) == {}
    assert list(choices(history)) == [f"Round {n} · Casino" for n in range(11, 1, -1)]
    review = await choose(server.ann, history, "Round 2 · Casino")
    assert "Review of round 2" in review.content
    (file,) = (await server.ann.click(review, label="Verify")).response.attachments
    others = await server.say(server.bo, "history", member=server.ann)
    assert (await choose(server.bo, others, "Round 2 · Casino")).attachments
    assert json.loads(await file.read())["returned"] == [0]
    await server.env.advance_time(2)
    assert "-110 in 11 casino rounds" in text_of(await server.say(server.ann, "stats"))


@pytest.mark.parametrize(
    ("cards", "move", "line"),
    [
        ("7 10 8 9", "Surrender", "**Surrender**, as the chart says."),
        ("9 4 3 9", "Hit", "**Hit** was almost as good as Stay."),
        ("10 4 2 9", "Stay", "**Stay**, as the chart says."),
    ],
)
async def test_neither_the_chart_nor_a_near_tie_is_a_mistake(server, stack, cards, move, line):
    stack(cards)
    game = await server.play(server.ann, bet="100")
    await game.press(server.ann, move)
    review = (await game.private(server.ann, "Review")).content
    assert line in review
    assert "✗" not in review


async def test_review_does_not_wait_for_the_house_edge(server, stack, monkeypatch):
    async def too_busy(rules):
        raise coach.CoachBusyError

    monkeypatch.setattr(server.services.coach, "analyse", too_busy)
    stack("10 10 K 8")
    game = await server.play(server.ann, bet="100")
    await game.press(server.ann, "Stay")
    assert "**Stay** was best" in (await game.private(server.ann, "Review")).content


async def test_history_tells_a_surrender_a_split_and_whose_hand_was_idle(server, stack):
    stack("10S 10 6H 3", "8S 6 8H 10 3D KC 10D", "10 10 9 K 9 9")
    game = await server.play(server.ann, bet="100")
    for label in ("Surrender", "Play again", "Split", "Stay", "Stay"):
        await game.press(server.ann, label)
    await game.press(server.bo, "Join")
    await game.press(server.ann, "Play again")
    await game.press(server.ann, "Stay")
    await server.env.advance_time(62)
    _, shared, split, surrender = text_of(await server.say(server.ann, "history")).splitlines()
    assert "`10♠ 6♥` 16 (surrendered) · **lost 50**" in surrender
    assert "`8♠ 3♦` 11 / `8♥ K♣` 18 against 26 (bust)" in split
    assert "automatically" not in shared
    assert "played automatically" in (await server.say(server.bo, "history")).content


async def test_the_command_that_verify_gives_runs_from_the_checker_alone(server, tmp_path):
    game = await server.play(server.ann)
    await game.press(server.ann, "Stay")
    answer = await game.more(server.bo, "Verify")
    assert answer.content.startswith("### Round 1\nDealer `")
    (checker,) = (await server.bo.click(answer, label="Get the checker")).response.attachments
    zipfile.ZipFile(io.BytesIO(await checker.read())).extractall(tmp_path)
    (tmp_path / "round-1.json").write_bytes(await answer.attachments[0].read())
    _, *arguments = re.search(r"python -m .*", answer.content)[0].split()
    bare_python = [sys.executable, "-E", "-S"]
    run = subprocess.run([*bare_python, *arguments], capture_output=True, text=True, check=False)  # noqa: ASYNC221
    assert run.stdout.startswith("Verified"), run.stderr


async def test_an_export_passes_verify_whole_and_round_by_round(server, tmp_path, capsys):
    game = await server.play(server.ann)
    await game.press(server.ann, "Stay")
    saved = await (await server.say(server.ann, "mydata export")).attachments[0].read()
    (exported,) = json.loads(saved)["servers"][0]["rounds"]
    tampered = saved.replace(b'"cards": ["', b'"cards": ["9H", "')
    for content, code in ((saved, 0), (json.dumps(exported).encode(), 0), (tampered, 1)):
        (tmp_path / "saved.json").write_bytes(content)
        assert main(["verify", "saved.json"]) == code
    assert "Round 1: The cards are not" in capsys.readouterr().out


async def test_history_calls_an_insured_loss_no_push(server, stack):
    stack("10 A 9 K")
    await (await server.play(server.ann, bet="100")).press(server.ann, "Insurance")
    history = text_of(await server.say(server.ann, "history"))
    assert "against blackjack · insurance won 100 · **broke even**" in history


async def test_a_server_plays_by_a_preset_and_its_rounds_verify(server, stack):
    saved = await server.say(server.admin, "blackjack-admin set", rules="european")
    assert "**European rules**" in saved.content
    assert "**0.66%**" in saved.content
    refused = await server.say(server.admin, "blackjack-admin set", surrender=True)
    assert "without a hole card, there is no surrender" in refused.content
    game = await server.play(server.bo, bet="100")
    while "Play again (100)" not in game.buttons:
        await game.press(server.bo, "Stay" if "Stay" in game.buttons else "No insurance")
    proof = json.loads(await (await game.more(server.bo, "Verify")).attachments[0].read())
    assert (proof["format"], check_proof(proof)) == (2, [])


async def test_a_hint_with_resplit_aces_and_no_chips_to_split_them(server, stack):
    await server.say(server.admin, "blackjack-admin set", resplit_aces=True)
    stack("A 6 A 10 A")
    game = await server.play(server.ann, bet="500")
    await game.press(server.ann, "Split")
    assert "Hit" not in game.buttons
    assert "the only move" in (await game.private(server.ann, "Hint")).content


async def test_a_member_prepares_for_another_casino(server):
    answer = await server.say(server.ann, "strategy", rules="european")
    assert "11: 2-9 Dh, 10-A H" in answer.attachments[0].description
    own = (await server.ann.click(answer, label="My chart")).response
    question = (await server.ann.click(own, label="Practise")).response
    assert "European rules" in text_of(question)
    assert "Surrender" not in buttons(question)
