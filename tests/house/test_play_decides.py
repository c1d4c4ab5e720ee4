"""Who can place in a tournament, who wins it, and who can stop it."""

from random import Random

import pytest

from blackjack.house import admin_log, games
from blackjack.house.live import repair
from blackjack.house.privacy.erasure import erase
from blackjack.house.stats import grading
from blackjack.house.tables import rounds
from blackjack.house.tournaments import entry, hosting
from blackjack.house.tournaments.tournament import Ending, Stage
from blackjack.values.shards import NO_GUILD, Shards
from cogs.views.admin.log import log_payload
from cogs.views.language import ENGLISH
from tests.support.databases import sql
from tests.support.house_driver import ADMIN, refused, text
from tests.support.tournament_driver import (
    A_WINS,
    BLACKJACK,
    BOTH_LOSE,
    FIELD,
    LOSS,
    PUSH,
    WIN,
    all_is_closed,
    trophies,
)

A, B, C, D, E, F = FIELD
B_WINS = "9 10 9 8 10 9"  # the second seat has 20, and the first 17


def test_withdrawing_before_a_round_gives_the_other_nothing(house, open_tournament):
    tournament = open_tournament(2, prize=500).start()
    tournament.do(entry.withdraw, B, True)
    house.wait(5)
    assert "It needs two players" in text(tournament.snapshot)
    assert (trophies(house), house.balance(A), all_is_closed(house)) == ([], 1_000, True)


def test_a_loser_cannot_spoil_a_win_by_withdrawing(house, open_tournament):
    tournament = open_tournament(2, rounds=10, prize=500).start()
    tournament.round({A: 500, B: 500}, A_WINS)
    tournament.do(entry.withdraw, B, True)
    assert (trophies(house), house.balance(A)) == ([("A", 1)], 1_500)


def test_one_player_among_absentees_wins_nothing(house, open_tournament):
    tournament = open_tournament(3, prize=500).start()
    for _ in range(2):
        final = tournament.round({A: 10})
    assert "The tournament is off" in text(final)
    assert trophies(house) == []


def test_an_absent_finalist_with_the_most_chips_does_not_win(house, open_tournament):
    tournament = open_tournament(3).start()
    final = tournament.round({A: 100, B: 200}, "9 9 9 10 8 8 8 10")
    assert "**C**: to win, you must play" in text(final)
    for _ in range(2):
        tournament.round({A: 10, B: 10})
    house.wait(5)
    assert tournament.standings == [("A", 900), ("B", 800), ("C", 990)]
    assert (tournament.places["C"], trophies(house)) == (None, [("A", 1)])


@pytest.mark.parametrize(("bets", "places"), [(1, False), (2, True)])
def test_half_of_the_rounds_is_enough(house, open_tournament, bets, places):
    tournament = open_tournament(3, rounds=4).start()
    tournament.round({A: 20, B: 10, C: 10}, "10 9 9 9 10 8 8 9")
    for number in range(2, 5):
        tournament.round({A: 10, B: 10} | ({C: 10} if number <= bets else {}))
    assert (tournament.places["C"] is not None) == places


def test_too_few_rounds_of_the_qualifier_earn_no_place(house, open_tournament):
    tournament = open_tournament(5, rounds=4).start()
    tournament.qualify(A, BLACKJACK, bet=500)
    tournament.qualify(B, LOSS, LOSS, bet=500)
    tournament.qualify(C, LOSS, LOSS, bet=490)  # whose forfeit takes the last chips
    assert tournament.places == {"C": 1, "B": 2, "A": None, "D": None, "E": None}
    house.wait(tournament.snapshot.deadline - house.now + 1)
    for member in (A, D):
        with refused("fewer than half of its rounds"):
            tournament.table(member)
    house.wait(70)
    assert [seat.name for seat in tournament.final.seats] == ["C", "B"]


STYLES = {
    "least": lambda random: 10,
    "fifty": lambda random: 50,
    "most": lambda random: 500,
    "any": lambda random: random.choice((10, 50, 200, 500)),
}


@pytest.mark.parametrize("empty_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("style", STYLES)
def test_an_absentee_never_places(house, open_tournament, monkeypatch, style):
    """E only enters. D plays the qualifier, and stays away from the final."""
    random, was_ahead = Random(style), 0
    monkeypatch.setattr(rounds, "new_seed", lambda: random.randbytes(32))

    def bet(member, table):
        chips = next(s.chips for _, s in table.details.standings if s.member_id == member.id) // 10
        amount = min(STYLES[style](random), chips)
        return house.press(member, table, "bet", typed=str(amount)) if amount >= 10 else table

    def finish_round(table):
        while table.phase.in_play:
            place = table.round.view.waiting[0]
            is_low = table.round.view.seats[place].hands[0].total < 13
            move = "no-insurance" if table.round.view.insuring else "hit" if is_low else "stay"
            table = house.press(table.round.lineup[place].member, table, move)
        return table

    for _ in range(4):
        tournament = open_tournament(5, rounds=4).start()
        for member in (A, B, C, D):
            table = tournament.table(member)
            while table.lobby_actions:
                table = finish_round(bet(member, table))
        chips = dict(tournament.standings)
        was_ahead += chips["E"] > min(chips.values())
        sql(house.url, "UPDATE plays SET ungraded = FALSE")
        house.wait(tournament.snapshot.deadline - house.now + 3)
        assert {seat.name for seat in tournament.final.seats} == set("ABCD")
        final = tournament.final
        while final.lobby_actions:
            before = final.round_number
            for member in (A, B, C):
                final = bet(member, final) if final.round_number == before else final
            if final.round_number == before:
                house.wait(final.deadline - house.now + 1)
            final = finish_round(house.look(final))
        house.wait(5)
        chips = dict(tournament.standings)
        was_ahead += chips["D"] > min(chips.values())
        assert tournament.places["D"] is None
    assert was_ahead  # so by chips alone, an absentee would have placed
    assert {name for name, _ in trophies(house)} <= set("ABC")
    assert house.audit() == []


def reach_the_final(house, tournament):
    for member, bet in zip(FIELD, (60, 50, 40, 30, 20, 10), strict=True):
        tournament.qualify(member, WIN, PUSH, PUSH, bet=bet)
    sql(house.url, "UPDATE plays SET ungraded = FALSE")
    house.wait(5)
    assert "Just missed the final?" in text(tournament.final)


def stand_by(tournament, member):
    with refused("You are a reserve"):
        tournament.table(member)
    tournament.do(entry.stand_by, member)


@pytest.mark.parametrize(
    ("come", "there", "seated"),
    [
        ("ABC", "FE", "ABCE"),
        ("ABC", "F", "ABCF"),
        ("AD", "F", "ABDF"),
        ("A", "EF", "ABEF"),
        ("ABC", "", "ABCD"),
        ("ABCD", "E", "ABCD"),
    ],
)
def test_a_finalist_who_never_comes_gives_way(house, open_tournament, stack, come, there, seated):
    tournament, named = open_tournament(6).start(), {each.name: each for each in FIELD}
    reach_the_final(house, tournament)
    for name in come:
        tournament.table(named[name])
    for name in there:
        stand_by(tournament, named[name])
    stack("")
    house.wait(63)
    final = tournament.final
    assert "".join(seat.name for seat in final.seats) == seated
    assert sorted(tournament.standings) == [(name, 1_000) for name in seated]
    if stepped_in := [named[name].id for name in seated if name in there]:
        assert final.round is None
        assert sorted(house.reminders[-1].member_ids) == stepped_in
        assert "did not come" in text(final)
    else:
        assert final.round


def test_a_reserve_can_win(house, open_tournament):
    tournament = open_tournament(6).start()
    reach_the_final(house, tournament)
    tournament.do(entry.withdraw, A, True)
    stand_by(tournament, F)
    house.wait(61)
    for cards in ("9 9 9 10 9 8 8 8 10 9", "", ""):
        tournament.round({B: 10, C: 10, D: 10, F: 10}, cards)
    assert (trophies(house), house.audit()) == ([("F", 1)], [])


def test_of_the_broke_the_one_who_had_most_wins(house, open_tournament):
    tournament = open_tournament(2, rounds=10).start()
    for bets in ({A: 500, B: 500}, {A: 100, B: 10}, {A: 400, B: 490}):
        final = tournament.round(bets, BOTH_LOSE)
    assert "B wins the tournament" in text(final)
    house.wait(5)
    assert (tournament.places, trophies(house)) == ({"B": 1, "A": 2}, [("B", 1)])
    assert "Everyone lost all" in text(tournament.snapshot)


def test_of_the_broke_the_one_who_lasted_longest_wins(house, open_tournament):
    tournament = open_tournament(3, rounds=10).start()
    for _ in range(2):
        tournament.round({A: 500, B: 490}, "9 9 9 10 8 8 8 10")
    tournament.round({B: 20}, BOTH_LOSE)
    house.wait(5)
    assert tournament.places == {"B": 1, "A": 2, "C": None}


def test_nobody_shares_a_trophy_at_no_chips(house, open_tournament):
    tournament = open_tournament(2, rounds=10).start()
    for _ in range(2):
        tournament.round({A: 500, B: 500}, BOTH_LOSE)
    house.wait(5)
    assert (tournament.snapshot.ending, trophies(house)) == (Ending.BROKE_TOGETHER, [])


@pytest.mark.parametrize(
    ("opener", "players", "has_trophy"), [(F, 3, False), (F, 4, True), (ADMIN, 2, True)]
)
def test_a_trophy_needs_four_or_a_moderator(house, open_tournament, opener, players, has_trophy):
    tournament = open_tournament(4, opener=opener).start()
    for cards in ("10 9 9 9 9 10 9 9 9 9", "", ""):
        tournament.round(dict.fromkeys(FIELD[:players], 10), cards)
    house.wait(5)
    assert "A wins" in text(tournament.snapshot)
    assert bool(trophies(house)) == has_trophy == ("No trophy" not in text(tournament.snapshot))


@pytest.mark.parametrize("entrants", [2, 5])
def test_after_the_first_deal_only_a_moderator_cancels(house, open_tournament, stack, entrants):
    tournament = open_tournament(entrants, opener=A).start()
    with refused("ends the tournament for everyone"):
        tournament.do(hosting.cancel, A, False)
    stack(A_WINS)
    for member in (A, B):
        table = house.press(member, tournament.table(member), "join")
    with refused("only a moderator"):
        tournament.do(hosting.cancel, A, True)
    tournament.do(hosting.cancel, ADMIN, True)
    assert "**Admin** cancelled it" in text(tournament.snapshot)
    assert "The tournament is off, with no winner" in text(house.look(table))
    log = log_payload(house.run(admin_log.read, 1), ENGLISH).text
    assert "**Admin** cancelled the tournament in <#1>" in log


def test_cancelling_in_the_last_round_announces_no_winner(house, open_tournament, stack):
    tournament = open_tournament(2, prize=500).start()
    for cards in (A_WINS, ""):
        tournament.round({A: 10, B: 10}, cards)
    stack("")
    final = house.press(B, house.press(A, tournament.final, "again"), "again")
    tournament.do(hosting.cancel, ADMIN, True)
    assert "wins the tournament" not in text(house.look(final))
    assert (trophies(house), house.balance(A)) == ([], 1_000)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET message = 'x' WHERE mode = 'tournament'",
        "DELETE FROM games WHERE mode = 'tournament'",
        "UPDATE tournaments SET options = 'x', stage = 'x'",
    ],
)
def test_a_winner_who_is_announced_is_paid(house, open_tournament, damage):
    tournament = open_tournament(2, prize=500).start()
    sql(house.url, damage)
    for cards in (B_WINS, "", ""):
        final = tournament.round({A: 10, B: 10}, cards)
    assert "B wins the tournament" in text(final)
    assert (trophies(house), house.balance(B)) == ([("B", 1)], 1_500)


def test_a_bet_that_is_kept_is_staked(house, open_tournament, stack):
    tournament = open_tournament(2).start()
    stack("")
    lobby = house.press(B, tournament.final, "join")
    house.wait(61)
    final = house.press(A, lobby, "bet", typed="500")
    assert "500 is kept for the next round" in text(final)
    house.press(B, final, "stay")
    assert tournament.round({B: 10}).round.stakes == (100, 5_000)


def test_a_deletion_in_a_final_points_to_play(house, open_tournament, stack):
    tournament = open_tournament(2).start()
    stack("")
    house.press(B, house.press(A, tournament.final, "join"), "join")
    with refused(r"^(?!.*/blackjack).*tournament's \*\*Play"):
        house.run(erase, A.id, guild=NO_GUILD)


async def test_its_hands_feed_no_habits(house, open_tournament, coach):
    open_tournament(5).start().qualify(A, "10 7 2 9 6 9")
    grades = await grading.grade(coach, house.run(grading.ungraded, Shards()))
    house.run(grading.store_grades, grades, [])
    assert house.rows("SELECT max(decisions) FROM stacks") == [(1,)]
    assert house.rows("SELECT * FROM progress") == []


def test_a_hand_that_was_never_shown_is_not_played(house, open_tournament, stack):
    tournament = open_tournament(5).start()
    table = tournament.qualify(A, WIN, WIN)
    tournament.qualify(B, PUSH, PUSH)
    stack(LOSS)
    house.cut_off = True
    house.press(A, table, "bet", typed="500")
    house.run(repair.could_not_show, house.run(games.destination, table.game_id), gone=True)
    house.cut_off = False
    house.wait(240)
    assert tournament.stage is Stage.FINAL
    assert house.rows("SELECT max(chips) FROM stacks") == [(11_900,)]
    assert house.audit() == []


def test_nobody_waits_for_the_hand_of_somebody_who_withdrew(house, open_tournament, stack):
    tournament = open_tournament(2).start()
    stack(B_WINS)
    final = house.press(B, house.press(A, tournament.final, "join"), "join")
    tournament.do(entry.withdraw, A, True)
    assert "B wins the tournament" in text(house.press(B, house.look(final), "stay"))
