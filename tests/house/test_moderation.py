import json

import pytest

from blackjack.house import admin_log
from blackjack.house.admin import members, reset
from blackjack.house.breaks import take_a_break
from blackjack.house.chips import gifts
from blackjack.house.chips.bank import DAY
from blackjack.house.privacy import retention
from blackjack.house.privacy.erasure import erase
from blackjack.house.privacy.export import export
from blackjack.house.stats.leaderboards import Ranking, leaderboard
from blackjack.house.tables.phases import Phase
from blackjack.house.tournaments import entry, hosting
from blackjack.house.tournaments.terms import Terms
from blackjack.values.shards import NO_GUILD, Shards
from cogs.views.admin.log import log_payload
from cogs.views.language import ENGLISH
from tests.support.house_driver import ADMIN, ANN, BO, CY, DI, GUILD, names, refused, text
from tests.support.tournament_driver import FIELD, TournamentDriver

ELSEWHERE = 9 << 22


def ranked(house):
    return {each.name for each in house.run(leaderboard, BO, Ranking.BALANCE, 1).standings}


def exported(house, member):
    with house.database.reading() as db:
        return json.loads(export(db, member.id)[1])


def log(house):
    lines = log_payload(house.run(admin_log.read, 1), ENGLISH).text.splitlines()[1:]
    return [line.split(" · ")[1].replace("**", "") for line in lines]


def test_a_ban_shuts_every_door_in_one_server_and_outlasts_a_deletion(house, quiz, stack):
    table, evening = house.table(BO), TournamentDriver(house, stack, 0)
    house.run(members.ban, ADMIN, ANN)
    assert exported(house, ANN)["servers"][0]["banned"]
    for _ in range(2):
        for attempt in (
            lambda: house.open(ANN),
            lambda: house.press(ANN, table, "join"),
            lambda: house.run(gifts.take_daily, ANN),
            lambda: quiz.challenge(ANN),
            lambda: quiz.practice(ANN),
            lambda: evening.do(entry.enter, ANN),
            lambda: house.post(hosting.open_tournament, ANN, Terms(), False, channel=2),
        ):
            with refused("banned you"):
                attempt()
        house.balance(ANN)
        assert "Ann" not in ranked(house)
        house.run(erase, ANN.id, guild=NO_GUILD)
    assert house.open(ANN, guild=ELSEWHERE, channel=3).round
    house.run(members.unban, ADMIN, ANN)
    assert names(house.press(ANN, table, "join")) == ["Bo", "Ann"]
    assert "Ann" in ranked(house)
    with refused("not banned"):
        house.run(members.unban, ADMIN, ANN)


def test_a_banned_member_finishes_a_live_hand_and_loses_other_seats_at_once(house, stack):
    stack("10 9 10 9")
    hand, lobby = house.open(ANN, bet=100), house.open(BO, "table", channel=2)
    house.press(ANN, lobby, "join")
    house.run(members.ban, ADMIN, ANN)
    assert names(house.look(lobby)) == ["Bo"]
    assert house.press(ANN, house.open(ANN), "stay").phase is Phase.CLOSED
    assert (house.look(hand).round_number, house.balance(ANN)) == (1, 1_100)


def test_a_removed_member_is_seated_at_another_table(house):
    game = house.press(ANN, house.table(ANN, BO), "remove", detail=BO.id)
    with refused("removed from this table"):
        house.press(BO, game, "join")
    assert house.open(BO, "table").game_id != game.game_id


def test_a_break_holds_everywhere_until_its_end_whatever_anyone_does(house, stack):
    evening = TournamentDriver(house, stack, 0)
    house.run(take_a_break, ANN.id, 10, guild=NO_GUILD)
    house.run(take_a_break, ANN.id, 1, guild=NO_GUILD)
    house.run(members.ban, ADMIN, ANN)
    house.run(members.unban, ADMIN, ANN)
    house.run(reset.reset_economy, ADMIN, 0)
    house.run(erase, ANN.id, guild=NO_GUILD)
    assert exported(house, ANN)["break_until"]
    house.now += 9 * DAY
    for attempt in (
        lambda: house.open(ANN, bet=10),
        lambda: house.open(ANN, "casino", guild=ELSEWHERE, channel=3),
        lambda: evening.do(entry.enter, ANN),
    ):
        with refused("are on a break"):
            attempt()
    assert house.open(ANN, channel=4).mode.name == "solo"
    house.now += DAY
    assert house.open(ANN, bet=10).round
    while house.run(retention.prune, Shards(), 90):
        pass
    house.now += 1
    house.run(retention.prune, Shards(), 90)
    assert house.rows("SELECT * FROM exclusions") == []


def test_a_break_takes_back_a_bet_that_was_ready_and_tells_nobody_why(house, stack):
    stack("10 9 10 9")
    game = house.press(BO, house.open(ANN, "casino"), "join")
    house.run(take_a_break, BO.id, 1, guild=NO_GUILD)
    game = house.press(ANN, game, "join")
    assert "**Bo** was not dealt in. The bet was withdrawn." in text(game)
    game = house.press(ANN, game, "stay")
    with refused("are on a break"):
        house.press(BO, game, "join")


def test_the_log_has_every_action_and_forgets_a_deleted_name(house, stack):
    house.set(min_bet=500, decks=2)
    house.run(members.adjust_chips, ADMIN, ANN, 10**7)
    house.run(members.adjust_chips, BO, ANN, -10)
    house.run(reset.reset_economy, ADMIN, 0)
    house.run(members.ban, ADMIN, CY)
    house.run(members.unban, ADMIN, CY)
    TournamentDriver(house, stack, 0, prize=50)
    assert [entry["action"] for entry in exported(house, ANN)["servers"][0]["admin_log"]] == [
        "take",
        "grant",
    ]
    house.run(erase, CY.id, guild=NO_GUILD)
    assert log(house) == [
        "Admin set a prize of 50 chips",
        "Admin unbanned A former player",
        "Admin banned A former player",
        "Admin reset the economy",
        "Bo took 1 chip from Ann",
        "Admin granted Ann 1,000,000 chips",
        "Admin set `min_bet:50` `decks:2`",
    ]
    house.now += 366 * DAY
    while house.run(retention.prune, Shards(), 90):
        pass
    assert house.rows("SELECT * FROM admin_log") == []


@pytest.mark.parametrize("is_cut_short", [False, True])
def test_a_reset_in_steps_is_one_reset(house, stack, monkeypatch, is_cut_short):
    monkeypatch.setattr(reset, "GAMES_AT_ONCE", 1)
    monkeypatch.setattr(reset, "ACCOUNTS_AT_ONCE", 1)
    stack(*["10 9 10 9"] * 6)
    players = (ANN, BO, CY, DI)
    for member in players:
        house.open(member, bet=100)
    cleared_to = -1
    while last_id := house.run(reset.prepare, 0, cleared_to):
        cleared_to = last_id
    for member in players:  # some are dealt in again before the reset itself
        house.open(member, bet=100)
    house.run(reset.reset_economy, ADMIN, 0, cleared_to)
    assert house.rows("SELECT id FROM rounds WHERE ended_at IS NULL") == []
    house.run(gifts.take_daily, DI)
    assert house.run(reset.unfinished, Shards()) == [GUILD]
    while not is_cut_short and house.run(reset.carry_on):
        pass
    assert [house.balance(member) for member in players] == [1_000, 1_000, 1_000, 1_500]
    while house.run(reset.carry_on):
        pass
    assert (house.balance(DI), house.run(reset.unfinished, Shards())) == (1_500, [])


def test_a_servers_bans_log_and_tournaments_go_with_it(house, stack):
    evening = TournamentDriver(house, stack, 5, prize=10).start()
    house.run(members.ban, ADMIN, ANN)
    evening.qualify(FIELD[0], "A 7 K 7")
    house.run(retention.note_membership, is_member=False)
    house.now += 31 * DAY
    while house.run(retention.erase_server):
        assert house.audit() == []
    for table in ("exclusions", "admin_log", "stacks", "accounts", "guilds"):
        assert house.rows(f"SELECT * FROM {table}") == []
