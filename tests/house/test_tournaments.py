import json

import pytest

from blackjack.engine.shuffle import commitment
from blackjack.house.admin import members, reset
from blackjack.house.breaks import take_a_break
from blackjack.house.chips.bank import DAY
from blackjack.house.games import messages, prompts, voiding
from blackjack.house.games.press import Press
from blackjack.house.games.tournament import Stage
from blackjack.house.privacy import retention
from blackjack.house.privacy.erasure import erase
from blackjack.house.privacy.export import export
from blackjack.house.stats import grading, leaderboards, standings
from blackjack.house.tournaments import entering, flow, hosting
from blackjack.house.transaction import Member
from blackjack.values.shards import NO_GUILD, Shards
from cogs.views.game_message import game_payload
from cogs.views.language import ENGLISH
from tests.support.databases import sql
from tests.support.floor import ADMIN, ANN, labels, refused, text
from tests.support.night import BLACKJACK, FIELD, LOSS, PUSH, WIN, Night

A, B, C, D, E, F = FIELD
A_WINS = "10 9 9 10 8 9"  # of two seats, the first has 20 and the second 17, against 18
BOTH_LOSE = "9 9 9 8 8 9"


@pytest.fixture
def night(floor, stack):
    return lambda entrants, **terms: Night(floor, stack, entrants, **terms)


def all_is_closed(floor):
    return floor.rows("SELECT id FROM games WHERE status <> 'closed'") == []


def all_states(floor):
    return " ".join(state for (state,) in floor.rows("SELECT state FROM games"))


def trophies(floor):
    return floor.rows("SELECT name, trophies FROM accounts WHERE trophies > 0 ORDER BY name")


async def grade(floor, coach):
    grades = await grading.grade(coach, floor.run(grading.ungraded, Shards()))
    floor.run(grading.store_grades, grades, [])


def test_the_sign_up(floor, night, monkeypatch):
    evening = night(1)
    evening.do(entering.enter, A)
    assert labels(evening.board) == ["Enter", "Withdraw", "Cancel"]
    with refused("needs two entrants"):
        evening.start()
    evening.do(entering.enter, B)
    monkeypatch.setattr(entering, "MAX_ENTRANTS", 2)
    with refused("is full"):
        evening.do(entering.enter, C)
    for operation, *details in ((hosting.start,), (hosting.cancel, True)):
        with refused("Only whoever opened"):
            evening.do(operation, A, *details)
    evening.do(entering.withdraw, A, False)
    assert "Entered: B\n" in text(evening.board)
    floor.wait(300)
    assert "fewer than two entrants" in text(evening.board)
    assert all_is_closed(floor)


def test_a_channel_has_one_and_only_a_manager_sets_a_prize(floor, night):
    with refused("needs the Manage Server"):
        floor.post(hosting.open_tournament, ANN, hosting.Terms(prize=10), False)
    evening = night(2)
    assert floor.post(hosting.open_tournament, ANN, hosting.Terms(), False).game_id == evening.id


def test_a_whole_tournament_touches_no_balance_but_by_its_prize(floor, night):
    evening = night(6, prize=500)
    floor.wait(300)
    floor.set(surrender=False, min_bet=5_000, hints=True)
    table = evening.table(A)
    assert (table.is_private, table.options.hints, table.rules.surrender) == (True, False, True)
    with refused("from 10 to 500 chips"):
        floor.press(A, table, "bet", typed="501")
    done = evening.qualify(A, WIN, BLACKJACK, PUSH)
    assert "Your qualifier is done" in text(done)
    with refused("in place 1 of 6"):
        evening.table(A)
    evening.qualify(B, WIN)
    evening.qualify(C, LOSS, LOSS, LOSS)
    evening.qualify(D, PUSH, PUSH, PUSH)
    assert evening.standings[:2] == [("A", 1_250), ("B", 1_080)]
    floor.wait(3 * 45 + 100)
    after_forfeits = floor.rows("SELECT chips / 10 FROM stacks ORDER BY wallet DESC, account_id")
    assert [chips for (chips,) in after_forfeits[:6]] == [1_250, 1_080, 700, 1_000, 970, 970]
    assert evening.standings == [(name, 1_000) for name in "ABDE"]
    assert "<@201>, <@202>, <@204> and <@205>, the final is yours" in text(evening.final)
    with refused("place 6 of 6. Watch the final here"):
        evening.table(C)
    first_seats = []
    for cards in ("10 9 9 9 9 10", "", ""):
        final = evening.round({A: 200, B: 50}, cards)
        first_seats.append(final.round.lineup[0].name)
        assert "<@" not in text(final)
    assert first_seats == ["A", "B", "D"]
    assert [hand.stake for seat in final.round.view.seats for hand in seat.hands] == [
        100,
        100,
        2_000,
        500,
    ]
    assert "A wins the tournament" in text(final)
    floor.wait(5)
    assert "The winner gets **500 chips**" in text(evening.board)
    assert game_payload(evening.board, ENGLISH).picture.scene.steps[0][:3] == (1, "A", "1,200")
    assert (floor.balance(A), floor.balance(B), trophies(floor)) == (1_500, 1_000, [("A", 1)])
    assert floor.rows("SELECT sum(net), sum(wins) FROM accounts") == [(0, 0)]
    assert floor.rows("SELECT * FROM stats") == floor.rows("SELECT * FROM scores") == []
    board = floor.run(leaderboards.leaderboard, A.id, leaderboards.Ranking.TROPHIES, 1)
    assert [each.name for each in board.standings] == ["A"]
    assert all_is_closed(floor)
    for play in floor.run(standings.history, A.id, A.id):
        tag = standings.round_tag(commitment(play.record.seed))
        assert floor.run(standings.finished_round, A.id, play.round_id, tag)


async def test_ties_go_to_accuracy_and_then_to_who_finished_first(floor, night, coach):
    evening = night(5).start()
    stays_on_twelve = "10 7 2 9 6 9"  # a mistake, after which the dealer busts
    evening.qualify(A, stays_on_twelve, PUSH, PUSH)
    for member in (E, D, C, B):
        evening.qualify(member, WIN, PUSH, PUSH)
    floor.wait(5)
    assert evening.stage is Stage.COUNTING
    await grade(floor, coach)
    floor.wait(2)
    assert [seat.name for seat in evening.final.seats] == ["E", "D", "C", "B"]


def test_a_hand_in_play_at_the_bell_is_finished_and_no_other_is_dealt(floor, night, stack):
    evening = night(5).start()
    waiting = evening.qualify(B, WIN)
    stack(WIN, WIN)
    table = floor.press(A, evening.table(A), "bet", typed="500")
    floor.press(C, evening.table(C), "bet", typed="20")
    floor.wait(3 * 45 + 10)
    assert floor.press(B, waiting, "again").round_number == 1
    assert labels(floor.press(A, table, "stay")) == []
    floor.wait(100)
    assert [seat.name for seat in evening.final.seats] == ["A", "B", "C", "D"]


def test_an_entrant_can_play_another_game_in_the_channel_and_come_back(floor, night, stack):
    evening = night(5).start()
    stack(WIN)
    table = floor.press(A, evening.table(A), "bet", typed="100")
    assert floor.open(A).mode.name == "solo"
    assert evening.table(A).game_id == table.game_id
    with refused("Hints are turned off"):
        floor.run(prompts.hint_question, Press(A, floor.now, table.game_id, 1))


def test_a_tie_plays_three_more_rounds_and_is_then_shared(floor, night):
    evening = night(2, prize=101).start()
    for _ in range(5):
        final = evening.round({A: 10, B: 10})
    assert "extra round 3" in text(final)
    assert "A and B share the tournament" in text(evening.round({A: 10, B: 10}))
    floor.wait(5)
    assert (floor.balance(A), floor.balance(B)) == (1_050.5, 1_050.5)
    assert trophies(floor) == [("A", 1), ("B", 1)]


def test_an_extra_round_can_break_a_tie(floor, night):
    evening = night(2).start()
    for cards in ("", "", "", A_WINS):
        final = evening.round({A: 10, B: 10}, cards)
    assert "B wins the tournament" in text(final)  # who had the first seat by then


def test_everyone_going_broke_ends_it(floor, night):
    evening = night(2, rounds=10).start()
    for _ in range(2):
        evening.round({A: 500, B: 500}, BOTH_LOSE)
    floor.wait(5)
    assert "A and B share the tournament" in text(evening.board)
    assert all_is_closed(floor)


def test_a_finalist_who_misses_a_turn_is_played_for_until_they_bet(floor, night, stack):
    evening = night(2, rounds=5).start()
    stack("")
    final = floor.press(B, floor.press(A, evening.final, "join"), "join")
    floor.press(A, final, "stay")
    floor.wait(61)
    assert "Until they bet again, **B**" in text(evening.final)
    assert "played automatically" in text(evening.round({A: 10}))
    assert "played automatically" not in text(evening.round({B: 20, A: 10}))
    with refused("Only the finalists"):
        floor.press(C, evening.final, "join")


@pytest.mark.parametrize("entrants", [3, 6])
def test_nobody_turning_up_wins_nobody_the_prize(floor, night, entrants):
    evening = night(entrants, prize=500).start()
    floor.wait(600)
    assert "Nobody came to play" in text(evening.board)
    assert (trophies(floor), floor.balance(A), all_is_closed(floor)) == ([], 1_000, True)


def withdraw(evening, member):
    with refused("cannot come back"):
        evening.do(entering.withdraw, member, False)
    evening.do(entering.withdraw, member, True)


def ban(evening, member):
    evening.floor.run(members.ban, ADMIN, member)


def delete(evening, member):
    evening.floor.run(erase, member.id, guild=NO_GUILD)


def pause(evening, member):
    evening.floor.run(take_a_break, member.id, 1, guild=NO_GUILD)


@pytest.mark.parametrize("go", [withdraw, ban, delete, pause])
def test_those_who_go_are_out_of_either_stage(floor, night, go):
    evening = night(5).start()
    evening.qualify(A, BLACKJACK)
    go(evening, A)
    with refused("not playing in this tournament"):
        evening.table(A)
    for member in (B, C, D, E):
        evening.qualify(member, BLACKJACK, BLACKJACK, BLACKJACK)
    floor.wait(100)
    assert [seat.name for seat in evening.final.seats] == ["B", "C", "D", "E"]
    go(evening, B)
    evening.round({C: 10, D: 10, E: 10})
    for member in (C, D):
        go(evening, member)
    floor.wait(5)
    assert (trophies(floor), all_is_closed(floor)) == ([("E", 1)], True)
    if go is delete:
        assert '"name":"C"' not in all_states(floor)


def test_a_banned_finalist_finishes_the_hand_and_cannot_win(floor, night, stack):
    evening = night(2).start()
    stack(A_WINS)
    final = floor.press(B, floor.press(A, evening.final, "join"), "join")
    ban(evening, A)
    with refused("You are in a round"):
        delete(evening, A)
    floor.press(B, floor.press(A, final, "stay"), "stay")
    floor.wait(5)
    assert trophies(floor) == [("B", 1)]


def test_a_reset_leaves_a_tournament_alone(floor, night, stack):
    evening = night(2).start()
    stack(A_WINS)
    floor.press(B, floor.press(A, evening.final, "join"), "join")
    floor.run(reset.reset_economy, ADMIN, 0)
    assert evening.final.phase.in_play


def test_cancelling_closes_every_table_a_few_at_a_time(floor, night, stack, monkeypatch):
    monkeypatch.setattr(flow, "TABLES_AT_ONCE", 2)
    evening = night(6, prize=500).start()
    for member in FIELD:
        stack(WIN)
        floor.press(member, evening.table(member), "join")
    with refused("ends the tournament for everyone"):
        evening.do(hosting.cancel, ADMIN, False)
    evening.do(hosting.cancel, ADMIN, True)
    assert ("It was cancelled" in text(evening.board), labels(evening.board)) == (True, [])
    assert not all_is_closed(floor)
    floor.wait(5)
    assert (all_is_closed(floor), trophies(floor)) == (True, [])


def test_an_outage_is_given_back_to_the_qualifier(floor, night):
    evening = night(5).start()
    floor.wait(100)
    floor.restart(down_for=3_600)
    floor.wait(30)
    assert evening.stage is Stage.QUALIFIER
    floor.wait(20)
    assert evening.stage is not Stage.QUALIFIER


def test_a_tournament_that_cannot_be_shown_waits_a_day_and_is_off(floor, night):
    evening = night(5)
    floor.cut_off = True
    evening.start()
    floor.wait(DAY - 60)
    assert evening.stage is Stage.QUALIFIER
    floor.wait(120)
    assert "could not be shown" in text(evening.board)


def test_the_audit_replays_each_stack(floor, night):
    night(5).start().qualify(A, WIN)
    sql(floor.url, "UPDATE stacks SET chips = chips + 10 WHERE rounds = 1")
    assert "a stack of 1,101, but its rounds give 1,100" in str(floor.audit())
    sql(floor.url, "UPDATE stacks SET chips = chips - 10 WHERE rounds = 1")


def test_stacks_are_exported_and_go_with_their_rounds(floor, night):
    evening = night(5).start()
    evening.qualify(A, WIN)
    with floor.database.reading() as db:
        (server,) = json.loads(export(db, A.id)[1])["servers"]
    assert [(each["chips"], each["rounds"]) for each in server["tournaments"]] == [("1,100", 1)]
    for kept in (True, False):
        floor.now += 91 * DAY
        while floor.run(retention.prune, Shards(), 90):
            assert floor.audit() == []
        assert (
            bool(floor.rows("SELECT * FROM stacks"))
            == bool(floor.rows("SELECT * FROM rounds"))
            == kept
        )
        if kept:
            evening.do(hosting.cancel, ADMIN, True)
            sql(floor.url, "DELETE FROM games")  # as when Discord has shown them closed


def test_two_hundred_long_names_fit(floor, night):
    evening = night(0)
    for number in range(200):
        floor.run(entering.enter, Member(1_000 + number, "*" * 32), evening.id)
    assert "and 190 others" in text(evening.board)
    assert "Enter" not in labels(evening.board)
    assert len(text(evening.start().board)) < 2_000


def win_the_final(evening):
    for cards in (A_WINS, "", ""):
        evening.round({A: 10, B: 10}, cards)


def lose_the_board(evening):
    floor = evening.floor
    floor.run(messages.could_not_show, floor.run(messages.destination, evening.id), gone=True)


def test_a_board_that_fails_once_goes_on(floor, night):
    evening = night(2, prize=10).start()
    floor.run(voiding.set_aside_or_void, evening.id)
    win_the_final(evening)
    floor.wait(601)
    assert (trophies(floor), floor.balance(A)) == ([("A", 1)], 1_010)


def test_a_final_that_is_won_is_paid_whatever_comes_next(floor, night):
    evening = night(2, prize=10).start()
    lose_the_board(evening)
    win_the_final(evening)
    with refused("tournament is over"):
        evening.do(hosting.cancel, ADMIN, True)
    floor.restart(down_for=30)
    floor.wait(5)
    assert (trophies(floor), floor.balance(A)) == ([("A", 1)], 1_010)


def test_a_board_that_is_lost_keeps_the_time_that_was_left(floor, night):
    evening = night(5).start()
    floor.wait(100)
    lose_the_board(evening)
    floor.wait(1_000)
    board = floor.post(hosting.open_tournament, A, hosting.Terms(), False)
    assert board.deadline - floor.now == pytest.approx(35, abs=1)


def test_a_deleted_member_is_in_no_closed_game(floor, night):
    evening = night(5).start()
    table = evening.table(A)
    floor.cut_off = True
    evening.do(hosting.cancel, ADMIN, True)
    for member in (A, ADMIN):
        delete(evening, member)
        assert f'_id":{member.id},' not in all_states(floor)
    assert "closed" in text(floor.look(table))


def test_a_table_that_was_set_aside_gives_way_to_a_new_one(floor, night, stack):
    evening = night(5).start()
    stack(WIN)
    table = floor.press(A, evening.table(A), "bet", typed="500")
    floor.run(voiding.set_aside_or_void, table.game_id)
    assert "done" in text(evening.qualify(A, WIN, WIN, WIN))
    floor.wait(601)
    assert floor.rows("SELECT max(chips) FROM stacks") == [(13_000,)]
    assert floor.rows("SELECT id FROM rounds WHERE ended_at IS NULL") == []


def test_a_banned_opener_has_no_say(floor, night):
    evening = night(2)
    floor.run(members.ban, A, ADMIN)
    with refused("banned you"):
        evening.start()
