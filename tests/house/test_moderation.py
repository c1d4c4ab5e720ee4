import json

import pytest

from blackjack.house import admin_log
from blackjack.house.admin import members, reset
from blackjack.house.breaks import take_a_break
from blackjack.house.chips import gifts
from blackjack.house.chips.bank import DAY
from blackjack.house.games.phases import Phase
from blackjack.house.privacy import retention
from blackjack.house.privacy.erasure import erase
from blackjack.house.privacy.export import export
from blackjack.house.stats.leaderboards import Ranking, leaderboard
from blackjack.house.tournaments import entering, hosting
from blackjack.values.shards import NO_GUILD, Shards
from cogs.views.admin_log import log_payload
from cogs.views.language import ENGLISH
from tests.support.floor import ADMIN, ANN, BO, CY, DI, GUILD, names, refused, text
from tests.support.night import FIELD, Night

ELSEWHERE = 9 << 22


def ranked(floor):
    return {each.name for each in floor.run(leaderboard, BO.id, Ranking.BALANCE, 1).standings}


def exported(floor, member):
    with floor.database.reading() as db:
        return json.loads(export(db, member.id)[1])


def log(floor):
    lines = log_payload(floor.run(admin_log.read, 1), ENGLISH).text.splitlines()[1:]
    return [line.split(" · ")[1].replace("**", "") for line in lines]


def test_a_ban_shuts_every_door_in_one_server_and_outlasts_a_deletion(floor, room, stack):
    table, evening = floor.table(BO), Night(floor, stack, 0)
    floor.run(members.ban, ADMIN, ANN)
    assert exported(floor, ANN)["servers"][0]["banned"]
    for _ in range(2):
        for attempt in (
            lambda: floor.open(ANN),
            lambda: floor.press(ANN, table, "join"),
            lambda: floor.run(gifts.take_daily, ANN),
            lambda: room.challenge(ANN),
            lambda: room.practice(ANN),
            lambda: evening.do(entering.enter, ANN),
            lambda: floor.post(hosting.open_tournament, ANN, hosting.Terms(), False, channel=2),
        ):
            with refused("banned you"):
                attempt()
        floor.balance(ANN)
        assert "Ann" not in ranked(floor)
        floor.run(erase, ANN.id, guild=NO_GUILD)
    assert floor.open(ANN, guild=ELSEWHERE, channel=3).round
    floor.run(members.unban, ADMIN, ANN)
    assert "Ann" in ranked(floor)
    assert names(floor.press(ANN, table, "join")) == ["Bo", "Ann"]
    with refused("not banned"):
        floor.run(members.unban, ADMIN, ANN)


def test_a_banned_member_finishes_a_live_hand_and_loses_other_seats_at_once(floor, stack):
    stack("10 9 10 9")
    hand, lobby = floor.open(ANN, bet=100), floor.open(BO, "table", channel=2)
    floor.press(ANN, lobby, "join")
    floor.run(members.ban, ADMIN, ANN)
    assert names(floor.look(lobby)) == ["Bo"]
    assert floor.press(ANN, floor.open(ANN), "stay").phase is Phase.CLOSED
    assert (floor.look(hand).round_number, floor.balance(ANN)) == (1, 1_100)


def test_a_removed_member_is_seated_at_another_table(floor):
    game = floor.press(ANN, floor.table(ANN, BO), "remove", detail=BO.id)
    with refused("removed from this table"):
        floor.press(BO, game, "join")
    assert floor.open(BO, "table").game_id != game.game_id


def test_a_break_holds_everywhere_until_its_end_whatever_anyone_does(floor, stack):
    evening = Night(floor, stack, 0)
    floor.run(take_a_break, ANN.id, 10, guild=NO_GUILD)
    floor.run(take_a_break, ANN.id, 1, guild=NO_GUILD)
    floor.run(members.ban, ADMIN, ANN)
    floor.run(members.unban, ADMIN, ANN)
    floor.run(reset.reset_economy, ADMIN, 0)
    floor.run(erase, ANN.id, guild=NO_GUILD)
    assert exported(floor, ANN)["break_until"]
    floor.now += 9 * DAY
    for attempt in (
        lambda: floor.open(ANN, bet=10),
        lambda: floor.open(ANN, "casino", guild=ELSEWHERE, channel=3),
        lambda: evening.do(entering.enter, ANN),
    ):
        with refused("asked for a break"):
            attempt()
    assert floor.open(ANN, channel=4).mode.name == "solo"
    floor.now += DAY
    assert floor.open(ANN, bet=10).round
    while floor.run(retention.prune, Shards(), 90):
        pass
    floor.now += 1
    floor.run(retention.prune, Shards(), 90)
    assert floor.rows("SELECT * FROM exclusions") == []


def test_a_break_takes_back_a_bet_that_was_ready_and_tells_nobody_why(floor, stack):
    stack("10 9 10 9")
    game = floor.press(BO, floor.open(ANN, "casino"), "join")
    floor.run(take_a_break, BO.id, 1, guild=NO_GUILD)
    game = floor.press(ANN, game, "join")
    assert "**Bo** was not dealt in. The bet was withdrawn." in text(game)
    game = floor.press(ANN, game, "stay")
    with refused("asked for a break"):
        floor.press(BO, game, "join")


def test_the_log_has_every_deed_and_forgets_a_deleted_name(floor, stack):
    floor.set(min_bet=500, decks=2)
    floor.run(members.adjust_chips, ADMIN, ANN, 10**7)
    floor.run(members.adjust_chips, BO, ANN, -10)
    floor.run(reset.reset_economy, ADMIN, 0)
    floor.run(members.ban, ADMIN, CY)
    floor.run(members.unban, ADMIN, CY)
    Night(floor, stack, 0, prize=50)
    assert [entry["deed"] for entry in exported(floor, ANN)["servers"][0]["admin_log"]] == [
        "take",
        "grant",
    ]
    floor.run(erase, CY.id, guild=NO_GUILD)
    assert log(floor) == [
        "Admin set a prize of 50 chips",
        "Admin unbanned A former player",
        "Admin banned A former player",
        "Admin reset the economy",
        "Bo took 1 chip from Ann",
        "Admin granted Ann 1,000,000 chips",
        "Admin set `min_bet:50` `decks:2`",
    ]
    floor.now += 366 * DAY
    while floor.run(retention.prune, Shards(), 90):
        pass
    assert floor.rows("SELECT * FROM admin_log") == []


@pytest.mark.parametrize("is_cut_short", [False, True])
def test_a_reset_in_steps_is_one_reset(floor, stack, monkeypatch, is_cut_short):
    monkeypatch.setattr(reset, "GAMES_AT_ONCE", 1)
    monkeypatch.setattr(reset, "ACCOUNTS_AT_ONCE", 1)
    stack(*["10 9 10 9"] * 6)
    players = (ANN, BO, CY, DI)
    for member in players:
        floor.open(member, bet=100)
    cleared_to = -1
    while last_id := floor.run(reset.prepare, 0, cleared_to):
        cleared_to = last_id
    for member in players:  # some are dealt in again before the reset itself
        floor.open(member, bet=100)
    floor.run(reset.reset_economy, ADMIN, 0, cleared_to)
    assert floor.rows("SELECT id FROM rounds WHERE ended_at IS NULL") == []
    floor.run(gifts.take_daily, DI)
    assert floor.run(reset.unfinished, Shards()) == [GUILD]
    while not is_cut_short and floor.run(reset.carry_on):
        pass
    assert [floor.balance(member) for member in players] == [1_000, 1_000, 1_000, 1_500]
    while floor.run(reset.carry_on):
        pass
    assert (floor.balance(DI), floor.run(reset.unfinished, Shards())) == (1_500, [])


def test_a_servers_bans_log_and_tournaments_go_with_it(floor, stack):
    evening = Night(floor, stack, 5, prize=10).start()
    floor.run(members.ban, ADMIN, ANN)
    evening.qualify(FIELD[0], "A 7 K 7")
    floor.run(retention.note_membership, is_member=False)
    floor.now += 31 * DAY
    while floor.run(retention.erase_server):
        assert floor.audit() == []
    for table in ("exclusions", "admin_log", "stacks", "accounts", "guilds"):
        assert floor.rows(f"SELECT * FROM {table}") == []
