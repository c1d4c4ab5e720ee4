import json
from random import Random

import pytest

from blackjack.engine.round import Move
from blackjack.engine.rules import Rules
from blackjack.house.chips.bank import DAY, HOUR
from blackjack.house.learning import challenge, daily_questions
from blackjack.house.privacy import retention
from blackjack.house.privacy.erasure import erase
from blackjack.house.privacy.export import export
from blackjack.house.stats import leaderboards
from blackjack.house.stats.leaderboards import Ranking
from blackjack.odds.cells import Kind
from blackjack.odds.syllabus import Syllabus
from blackjack.values.shards import NO_GUILD, Shards
from cogs.views.coach.challenge import challenge_payload, shared_payload
from cogs.views.language import ENGLISH
from tests.support.house_driver import ANN, BO, CY, GUILD, refused
from tests.support.quiz_driver import cell


def hands(result):
    return [verdict.posed.view.visible_cards() for verdict in result.verdicts]


def board(house):
    found = house.run(leaderboards.leaderboard, ANN, Ranking.CHALLENGE, 1)
    return [tuple(standing) for standing in found.standings]


def test_papers_run_from_easy_to_hard_over_every_section_without_near_ties(once):
    syllabus = Syllabus(Rules(), once.analysis(Rules()))
    for seed in range(200):
        paper = daily_questions.pick_questions(syllabus, Random(seed))
        margins = [syllabus.margin(question.opening) for question in paper]
        assert margins == sorted(margins, reverse=True)
        assert margins[0] > 0.2 and 0.02 <= margins[-1] < 0.1  # noqa: PT018
        for question in paper:
            advice = syllabus.advice(question.opening)
            assert advice.best is advice.by_the_chart
            assert len(set(question.cards)) == 3


def test_a_server_shares_ten_questions_whatever_happens_to_its_rules(house, quiz):
    ann = quiz.sit(ANN)
    house.set(surrender=False)
    bo = quiz.sit(BO)
    assert hands(ann) == hands(bo)
    assert len({cell(verdict) for verdict in ann.verdicts}) == 10
    assert {cell(verdict).kind for verdict in ann.verdicts} == {Kind.HARD, Kind.SOFT, Kind.PAIRS}
    assert all(Move.SURRENDER in verdict.posed.position.moves for verdict in bo.verdicts)


def test_the_questions_follow_from_neither_the_day_nor_the_server(house, quiz):
    first = hands(quiz.sit(ANN))
    with house.database.transaction(0) as db:
        db.exec_driver_sql("DELETE FROM challenges")
    assert hands(quiz.sit(BO)) != first


def test_each_right_answer_pays_once_and_is_no_winning(house, quiz):
    result = quiz.sit(ANN, wrong={2, 7})
    assert (result.score, result.earned, house.balance(ANN)) == (8, 1_600, 1_160)
    again = quiz.challenge(ANN)
    assert (again.posed, again.score, house.balance(ANN)) == (None, 8, 1_160)
    assert house.rows("SELECT count(*) FROM ledger WHERE kind = 'challenge'") == [(8,)]
    assert house.rows("SELECT net FROM accounts") == [(0,)]


@pytest.mark.parametrize("fault", ["repeat", "double tap", "ahead", "other day", "illegal"])
def test_a_stray_press_answers_nothing(house, quiz, fault):
    first = quiz.challenge(ANN)
    second = quiz.answer(ANN, first, quiz.best(first))
    shown, move, after = {
        "repeat": (first, quiz.best(first), 1),
        "double tap": (second, quiz.best(second), 0.3),
        "ahead": (second._replace(answered=2), Move.HIT, 1),
        "other day": (second._replace(day=second.day - 1), Move.HIT, 1),
        "illegal": (second, Move.INSURE, 1),
    }[fault]
    assert quiz.answer(ANN, shown, move, after) == second
    assert house.balance(ANN) == 1_020


def test_an_attempt_outlasts_a_restart_and_midnight(house, quiz):
    first = quiz.challenge(ANN)
    second = quiz.answer(ANN, first, quiz.best(first))
    house.restart(down_for=DAY)
    assert quiz.challenge(ANN) == second._replace(is_todays=False)
    late = quiz.sit(ANN)
    assert (late.day, late.streak, board(house)) == (first.day, 1, [])
    assert "Play today's" in [key.label for key in challenge_payload(late, ENGLISH).rows[0]]
    assert (quiz.sit(ANN).day, quiz.challenge(ANN).streak) == (first.day + 1, 2)


def test_a_missed_day_ends_the_streak(house, quiz):
    quiz.sit(ANN)
    house.now += 2 * DAY
    assert quiz.sit(ANN).streak == 1


def test_the_result_and_the_board_show_how_the_server_did(house, quiz):
    quiz.sit(BO, wrong={0, 1})
    quiz.challenge(CY)
    result = quiz.sit(ANN, wrong={0})
    assert result.shares_right == [0, 0.5, *[1] * 8]
    assert "🟥" + "🟩" * 9 in challenge_payload(result, ENGLISH).text
    assert board(house) == [(1, "Ann", 9), (2, "Bo", 8)]


def test_a_small_mistake_is_yellow(quiz):
    shown = quiz.challenge(ANN)
    while shown.posed:
        advice = quiz.advice(shown)
        shown = quiz.answer(ANN, shown, advice.runner_up if shown.answered == 9 else advice.best)
    assert "🟩" * 9 + "🟨" in challenge_payload(shown, ENGLISH).text


def test_a_result_is_shared_once_and_spoils_nothing(quiz):
    day = quiz.challenge(ANN).day
    with refused("challenge is over"):
        quiz.run(challenge.set_shared, ANN, day, is_shared=True)
    quiz.sit(ANN)
    post = shared_payload(quiz.run(challenge.set_shared, ANN, day, is_shared=True), "Ann", ENGLISH)
    assert post.text.splitlines()[1:] == ["**Ann** · 10 of 10 right · 1 day in a row", "🟩" * 10]
    with refused("shared this result already"):
        quiz.run(challenge.set_shared, ANN, day, is_shared=True)


def test_it_works_in_dms_without_chips(house, quiz):
    result = quiz.sit(ANN, guild=NO_GUILD)
    assert (result.score, result.earned, result.shares_right) == (10, 0, [])
    assert house.rows("SELECT count(*) FROM ledger") == [(0,)]


def test_deleting_ones_data_takes_all_of_it_and_gives_no_second_try(house, quiz):
    quiz.sit(ANN, wrong={0})
    quiz.practice(ANN)
    with house.database.reading() as db:
        (server,) = json.loads(export(db, ANN.id)[1])["servers"]
    (challenge,), (practice,) = server["challenge"], server["practice"]
    assert (challenge["score"], challenge["attempt"]["earned"]) == (9, "180")
    assert [row["mistakes"] for row in server["progress"]].count(1) == 1
    assert practice["state"]["topic"] == "needed"
    house.run(erase, ANN.id, guild=NO_GUILD)
    for table in ("progress", "practices", "attempts"):
        assert house.rows(f"SELECT * FROM {table}") == []
    with refused("counts as taken"):
        quiz.challenge(ANN)
    house.now += DAY
    assert quiz.sit(ANN).streak == 1


def test_old_challenges_go_and_an_attempt_at_one_gives_way(house, quiz):
    old = quiz.challenge(ANN)
    house.now += 91 * DAY
    while house.run(retention.prune, Shards(), 90):
        pass
    assert house.rows("SELECT * FROM challenges") == []
    with refused("challenge is over"):
        quiz.answer(ANN, old, Move.HIT)
    assert quiz.challenge(ANN).day == old.day + 91


def test_it_all_goes_with_its_server(house, quiz):
    quiz.sit(ANN)
    quiz.practice(ANN)
    house.run(retention.note_membership, is_member=False)
    house.now += 31 * DAY
    while house.run(retention.erase_server, guild=GUILD):
        pass
    for table in ("progress", "practices", "attempts", "challenges", "accounts"):
        assert house.rows(f"SELECT * FROM {table}") == []


def test_the_streak_follows_the_rule_of_daily(house, quiz):
    """Thursday at 18:00 and Friday at 20:00 in New York skip a whole day of UTC."""
    house.now += 11 * HOUR
    assert "Your streak ends" in challenge_payload(quiz.sit(ANN), ENGLISH).text
    house.now += 26 * HOUR
    assert quiz.sit(ANN).streak == 2
    house.now += 48 * HOUR
    assert quiz.stats(ANN).challenge_streak == 0
