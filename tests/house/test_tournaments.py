import json

import pytest

from blackjack.engine.shuffle import commitment
from blackjack.house import games
from blackjack.house.admin import members, reset
from blackjack.house.breaks import take_a_break
from blackjack.house.chips.bank import DAY
from blackjack.house.live import repair
from blackjack.house.live.clock import WATCH_SECONDS
from blackjack.house.live.requests import Press
from blackjack.house.privacy import retention
from blackjack.house.privacy.erasure import erase
from blackjack.house.privacy.export import export
from blackjack.house.stats import grading, history, leaderboards
from blackjack.house.tables import voiding
from blackjack.house.tables.hint import ask_for_hint
from blackjack.house.tournaments import actions, entry, hosting, stages
from blackjack.house.tournaments.terms import Terms
from blackjack.house.tournaments.tournament import Stage
from blackjack.house.transaction import Member
from blackjack.values.shards import NO_GUILD, Shards
from cogs.views.games import game_payload
from cogs.views.language import ENGLISH
from tests.support.databases import sql
from tests.support.house_driver import ADMIN, ANN, labels, refused, text
from tests.support.tournament_driver import (
    A_WINS,
    BLACKJACK,
    FIELD,
    LOSS,
    PUSH,
    WIN,
    all_is_closed,
    trophies,
)

A, B, C, D, E, F = FIELD


def all_states(house):
    return " ".join(state for (state,) in house.rows("SELECT state FROM games"))


async def grade(house, coach):
    grades = await grading.grade(coach, house.run(grading.ungraded, Shards()))
    house.run(grading.store_grades, grades, [])


def test_the_sign_up(house, open_tournament, monkeypatch):
    tournament = open_tournament(1)
    tournament.do(entry.enter, A)
    assert labels(tournament.snapshot) == ["Enter", "Withdraw", "Cancel"]
    with refused("needs two entrants"):
        tournament.start()
    tournament.do(entry.enter, B)
    monkeypatch.setattr(actions, "MAX_ENTRANTS", 2)
    with refused("is full"):
        tournament.do(entry.enter, C)
    for operation, *details in ((hosting.start,), (hosting.cancel, True)):
        with refused("Only whoever opened"):
            tournament.do(operation, A, *details)
    tournament.do(entry.withdraw, A, False)
    assert "Entered: B\n" in text(tournament.snapshot)
    house.wait(300)
    assert "fewer than two entrants" in text(tournament.snapshot)
    assert all_is_closed(house)


def test_a_channel_has_one_and_only_a_manager_sets_a_prize(house, open_tournament):
    with refused("needs the Manage Server"):
        house.post(hosting.open_tournament, ANN, Terms(prize=10), False)
    tournament = open_tournament(2)
    assert house.post(hosting.open_tournament, ANN, Terms(), False).game_id == tournament.id


def test_a_whole_tournament_touches_no_balance_but_by_its_prize(house, open_tournament):
    tournament = open_tournament(6, prize=500)
    house.wait(300)
    house.set(surrender=False, min_bet=5_000, hints=True)
    table = tournament.table(A)
    assert (table.is_private, table.options.hints, table.rules.surrender) == (True, False, True)
    with refused("from 10 to 500 chips"):
        house.press(A, table, "bet", typed="501")
    done = tournament.qualify(A, WIN, BLACKJACK, PUSH)
    assert "Your qualifier is done" in text(done)
    with refused("in place 1 of 6"):
        tournament.table(A)
    tournament.qualify(B, WIN, PUSH)
    tournament.qualify(C, LOSS, LOSS, LOSS)
    tournament.qualify(D, PUSH, PUSH, PUSH)
    tournament.qualify(E, LOSS, PUSH, PUSH)
    assert tournament.standings[:2] == [("A", 1_250), ("B", 1_090)]
    house.wait(3 * 45 + 65)
    after_forfeits = house.rows("SELECT chips / 10 FROM stacks ORDER BY wallet DESC, account_id")
    assert [chips for (chips,) in after_forfeits[:6]] == [1_250, 1_090, 700, 1_000, 900, 970]
    assert tournament.standings == [(name, 1_000) for name in "ABDE"]
    assert house.reminders[-1].member_ids == [A.id, B.id, D.id, E.id]
    first_seats = []
    for cards in ("10 9 9 9 9 10", "", ""):
        final = tournament.round({A: 200, B: 50}, cards)
        first_seats.append(final.round.lineup[0].name)
        assert "<@" not in text(final)
        if final.round_number == 1:
            with refused("place 5 of 6. Watch the final here"):
                tournament.table(C)
    assert first_seats == ["A", "B", "D"]
    assert [hand.stake for seat in final.round.view.seats for hand in seat.hands] == [
        100,
        100,
        2_000,
        500,
    ]
    assert "A wins the tournament" in text(final)
    house.wait(5)
    assert "The winner gets **500 chips**" in text(tournament.snapshot)
    assert game_payload(tournament.snapshot, ENGLISH).picture.scene.steps[0][:3] == (
        1,
        "A",
        "1,200",
    )
    assert (house.balance(A), house.balance(B), trophies(house)) == (1_500, 1_000, [("A", 1)])
    assert house.rows("SELECT sum(net), sum(wins) FROM accounts") == [(0, 0)]
    assert house.rows("SELECT * FROM stats") == house.rows("SELECT * FROM scores") == []
    board = house.run(leaderboards.leaderboard, A, leaderboards.Ranking.TROPHIES, 1)
    assert [each.name for each in board.standings] == ["A"]
    assert all_is_closed(house)
    for play in house.run(history.recent_rounds, A.id, A.id):
        tag = history.round_tag(commitment(play.record.seed))
        assert house.run(history.finished_round, A.id, play.round_id, tag)


async def test_ties_go_to_accuracy_and_then_to_who_finished_first(house, open_tournament, coach):
    tournament = open_tournament(5).start()
    stays_on_twelve = "10 7 2 9 6 9"  # a mistake, after which the dealer busts
    tournament.qualify(A, stays_on_twelve, PUSH, PUSH)
    for member in (E, D, C, B):
        tournament.qualify(member, WIN, PUSH, PUSH)
    house.wait(5)
    assert tournament.stage is Stage.COUNTING
    await grade(house, coach)
    house.wait(2)
    assert [seat.name for seat in tournament.final.seats] == ["E", "D", "C", "B"]


def test_a_hand_in_play_at_the_bell_is_finished_and_no_other_is_dealt(
    house, open_tournament, stack
):
    tournament = open_tournament(5).start()
    waiting = tournament.qualify(B, WIN, PUSH)
    for member in (A, C):
        tournament.qualify(member, PUSH)
    stack(WIN, WIN)
    table = house.press(A, tournament.table(A), "bet", typed="500")
    house.press(C, tournament.table(C), "bet", typed="20")
    house.wait(tournament.snapshot.deadline - house.now + 10)
    assert house.press(B, waiting, "again").round_number == waiting.round_number
    assert labels(house.press(A, table, "stay")) == []
    house.wait(100)
    assert [seat.name for seat in tournament.final.seats] == ["A", "B", "C"]


def test_an_entrant_can_play_another_game_in_the_channel_and_come_back(
    house, open_tournament, stack
):
    tournament = open_tournament(5).start()
    stack(WIN)
    table = house.press(A, tournament.table(A), "bet", typed="100")
    assert house.open(A).mode.name == "solo"
    assert tournament.table(A).game_id == table.game_id
    with refused("Hints are turned off"):
        house.run(ask_for_hint, Press(A, house.now, table.game_id, 1))


def test_a_tie_plays_three_more_rounds_and_is_then_shared(house, open_tournament):
    tournament = open_tournament(2, prize=101).start()
    for _ in range(5):
        final = tournament.round({A: 10, B: 10})
    assert "extra round 3" in text(final)
    assert "A and B share the tournament" in text(tournament.round({A: 10, B: 10}))
    house.wait(5)
    assert (house.balance(A), house.balance(B)) == (1_050.5, 1_050.5)
    assert trophies(house) == [("A", 1), ("B", 1)]


def test_an_extra_round_can_break_a_tie(house, open_tournament):
    tournament = open_tournament(2).start()
    for cards in ("", "", "", A_WINS):
        final = tournament.round({A: 10, B: 10}, cards)
    assert "B wins the tournament" in text(final)  # who had the first seat by then


def test_a_finalist_who_misses_a_turn_is_played_for_until_they_bet(house, open_tournament, stack):
    tournament = open_tournament(2, rounds=5).start()
    stack("")
    final = house.press(B, house.press(A, tournament.final, "join"), "join")
    house.press(A, final, "stay")
    house.wait(61)
    assert "The bot plays for **B**" in text(tournament.final)
    assert "played automatically" in text(tournament.round({A: 10}))
    assert "played automatically" not in text(tournament.round({B: 20, A: 10}))
    with refused("Only the finalists"):
        house.press(C, tournament.final, "join")


@pytest.mark.parametrize("entrants", [3, 6])
def test_nobody_turning_up_wins_nobody_the_prize(house, open_tournament, entrants):
    tournament = open_tournament(entrants, prize=500).start()
    house.wait(600)
    assert "It needs two players" in text(tournament.snapshot)
    assert (trophies(house), house.balance(A), all_is_closed(house)) == ([], 1_000, True)


def withdraw(tournament, member):
    with refused("cannot come back"):
        tournament.do(entry.withdraw, member, False)
    tournament.do(entry.withdraw, member, True)


def ban(tournament, member):
    tournament.house.run(members.ban, ADMIN, member)


def delete(tournament, member):
    tournament.house.run(erase, member.id, guild=NO_GUILD)


def pause(tournament, member):
    tournament.house.run(take_a_break, member.id, 1, guild=NO_GUILD)


@pytest.mark.parametrize("go", [withdraw, ban, delete, pause])
def test_those_who_go_are_out_of_either_stage(house, open_tournament, go):
    tournament = open_tournament(5).start()
    tournament.qualify(A, BLACKJACK)
    go(tournament, A)
    with refused("not playing in this tournament"):
        tournament.table(A)
    for member in (B, C, D, E):
        tournament.qualify(member, BLACKJACK, BLACKJACK, BLACKJACK)
    house.wait(100)
    assert [seat.name for seat in tournament.final.seats] == ["B", "C", "D", "E"]
    go(tournament, B)
    tournament.round({C: 10, D: 10, E: 10})
    for member in (C, D):
        go(tournament, member)
    house.wait(5)
    assert (trophies(house), all_is_closed(house)) == ([("E", 1)], True)
    if go is delete:
        assert '"name":"C"' not in all_states(house)


def test_a_banned_finalist_finishes_the_hand_and_cannot_win(house, open_tournament, stack):
    tournament = open_tournament(2).start()
    stack(A_WINS)
    final = house.press(B, house.press(A, tournament.final, "join"), "join")
    ban(tournament, A)
    with refused("You are in a round"):
        delete(tournament, A)
    house.press(B, house.press(A, final, "stay"), "stay")
    house.wait(5)
    assert trophies(house) == [("B", 1)]


def test_a_reset_leaves_a_tournament_alone(house, open_tournament, stack):
    tournament = open_tournament(2).start()
    stack(A_WINS)
    house.press(B, house.press(A, tournament.final, "join"), "join")
    house.run(reset.reset_economy, ADMIN, 0)
    assert tournament.final.phase.in_play


def test_cancelling_closes_every_table_a_few_at_a_time(house, open_tournament, stack, monkeypatch):
    monkeypatch.setattr(stages, "TABLES_AT_ONCE", 2)
    tournament = open_tournament(6, prize=500).start()
    for member in FIELD:
        stack(WIN)
        house.press(member, tournament.table(member), "join")
    with refused("ends the tournament for everyone"):
        tournament.do(hosting.cancel, ADMIN, False)
    tournament.do(hosting.cancel, ADMIN, True)
    assert ("**Admin** cancelled it" in text(tournament.snapshot), labels(tournament.snapshot)) == (
        True,
        [],
    )
    assert not all_is_closed(house)
    house.wait(5)
    assert (all_is_closed(house), trophies(house)) == (True, [])


def test_an_outage_is_given_back_to_the_qualifier(house, open_tournament):
    tournament = open_tournament(5).start()
    house.wait(100)
    house.restart(down_for=3_600)
    house.wait(30)
    assert tournament.stage is Stage.QUALIFIER
    house.wait(20)
    assert tournament.stage is not Stage.QUALIFIER


def test_a_tournament_that_cannot_be_shown_waits_a_day_and_is_off(house, open_tournament):
    tournament = open_tournament(5)
    house.cut_off = True
    tournament.start()
    house.wait(DAY - 60)
    assert tournament.stage is Stage.QUALIFIER
    house.wait(120)
    assert "could not be shown" in text(tournament.snapshot)


def test_the_audit_replays_each_stack(house, open_tournament):
    open_tournament(5).start().qualify(A, WIN)
    sql(house.url, "UPDATE stacks SET chips = chips + 10 WHERE rounds = 1")
    assert "a stack of 1,101, but its rounds give 1,100" in str(house.audit())
    sql(house.url, "UPDATE stacks SET chips = chips - 10 WHERE rounds = 1")


def test_stacks_are_exported_and_go_with_their_rounds(house, open_tournament):
    tournament = open_tournament(5).start()
    tournament.qualify(A, WIN)
    with house.database.reading() as db:
        (server,) = json.loads(export(db, A.id)[1])["servers"]
    assert [(each["chips"], each["rounds"]) for each in server["tournaments"]] == [("1,100", 1)]
    for kept in (True, False):
        house.now += 91 * DAY
        while house.run(retention.prune, Shards(), 90):
            assert house.audit() == []
        assert (
            bool(house.rows("SELECT * FROM stacks"))
            == bool(house.rows("SELECT * FROM rounds"))
            == kept
        )
        if kept:
            tournament.do(hosting.cancel, ADMIN, True)
            sql(house.url, "DELETE FROM games")  # as when Discord has shown them closed


def test_two_hundred_long_names_fit(house, open_tournament):
    tournament = open_tournament(0)
    for number in range(200):
        house.run(entry.enter, Member(1_000 + number, "*" * 32), tournament.id)
    assert "and 190 others" in text(tournament.snapshot)
    assert "Enter" not in labels(tournament.snapshot)
    assert len(text(tournament.start().snapshot)) < 2_000


def win_the_final(tournament):
    for cards in (A_WINS, "", ""):
        tournament.round({A: 10, B: 10}, cards)


def lose_the_message(tournament):
    house = tournament.house
    house.run(repair.could_not_show, house.run(games.destination, tournament.id), gone=True)


def test_a_tournament_message_that_fails_once_goes_on(house, open_tournament):
    tournament = open_tournament(2, prize=10).start()
    house.run(voiding.set_aside_or_void, tournament.id)
    win_the_final(tournament)
    house.wait(601)
    assert (trophies(house), house.balance(A)) == ([("A", 1)], 1_010)


def test_a_final_that_is_won_is_paid_whatever_comes_next(house, open_tournament):
    tournament = open_tournament(2, prize=10).start()
    lose_the_message(tournament)
    win_the_final(tournament)
    with refused("tournament is over"):
        tournament.do(hosting.cancel, ADMIN, True)
    house.restart(down_for=30)
    house.wait(5)
    assert (trophies(house), house.balance(A)) == ([("A", 1)], 1_010)


def test_a_tournament_message_that_is_lost_keeps_the_time_that_was_left(house, open_tournament):
    tournament = open_tournament(5).start()
    house.wait(100)
    left = tournament.snapshot.deadline - house.now
    lose_the_message(tournament)
    house.wait(1_000)
    brought_back = house.post(hosting.open_tournament, A, Terms(), False)
    assert 30 < left == pytest.approx(brought_back.deadline - house.now - WATCH_SECONDS, abs=5)


def test_a_deleted_member_is_in_no_closed_game(house, open_tournament):
    tournament = open_tournament(5).start()
    table = tournament.table(A)
    house.cut_off = True
    tournament.do(hosting.cancel, ADMIN, True)
    for member in (A, ADMIN):
        delete(tournament, member)
        assert f'_id":{member.id},' not in all_states(house)
    assert "is off" in text(house.look(table))


def test_a_table_that_was_set_aside_gives_way_to_a_new_one(house, open_tournament, stack):
    tournament = open_tournament(5).start()
    stack(WIN)
    table = house.press(A, tournament.table(A), "bet", typed="500")
    house.run(voiding.set_aside_or_void, table.game_id)
    assert "done" in text(tournament.qualify(A, WIN, WIN, WIN))
    house.wait(601)
    assert house.rows("SELECT max(chips) FROM stacks") == [(13_000,)]
    assert house.rows("SELECT id FROM rounds WHERE ended_at IS NULL") == []


def test_a_banned_opener_has_no_say(house, open_tournament):
    tournament = open_tournament(2)
    house.run(members.ban, A, ADMIN)
    with refused("banned you"):
        tournament.start()


def test_bringing_a_tournament_back_leaves_its_language_alone(house):
    for member, locale in ((A, "de"), (B, "ja")):
        shown = house.post(hosting.open_tournament, member, Terms(), False, locale=locale)
        assert shown.locale == "de"


def test_an_entrant_who_goes_broke_has_finished_the_qualifier(house, open_tournament):
    tournament = open_tournament(5, rounds=10).start()
    assert "Your qualifier is done" in text(tournament.qualify(A, LOSS, LOSS, bet=500))
    assert "Finished: 1 of 5" in text(tournament.snapshot)
