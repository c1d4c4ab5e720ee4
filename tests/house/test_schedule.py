"""Tournaments at a fixed hour, and weekly series."""

from datetime import UTC, datetime

import pytest

from blackjack.house import admin_log, games
from blackjack.house.chips.bank import DAY, HOUR
from blackjack.house.live import repair
from blackjack.house.live.requests import Command
from blackjack.house.privacy import retention
from blackjack.house.privacy.erasure import erase
from blackjack.house.tables import voiding
from blackjack.house.tournaments import entry, hosting, schedule
from blackjack.house.tournaments.terms import Terms
from blackjack.house.tournaments.tournament import Ending, Stage
from blackjack.values.shards import NO_GUILD
from cogs.views.admin.log import log_payload
from cogs.views.language import ENGLISH
from tests.support.house_driver import ADMIN, NOON, refused, text
from tests.support.tournament_driver import FIELD, at, begin_series

A, B = FIELD[:2]
EIGHT_PM = NOON + 8 * HOUR  # `NOON` is on Friday 15 January 2027, in UTC
WEEK = 7 * DAY


def until(house, moment):
    """Let time pass, with a look at the schedule wherever a sign-up is due."""
    while house.now < moment:
        due = [each.opens_at for each in house.run(schedule.of_server) if each.opens_at > house.now]
        house.wait(min([moment, *due]) - house.now)
        house.run(schedule.open_what_is_due)
    house.wait(0)


def starts(house):
    return [at for (at,) in house.rows("SELECT starts_at FROM tournaments ORDER BY starts_at")]


def open_id(house):
    ((game_id,),) = house.rows("SELECT id FROM games WHERE mode = 'tournament'")
    return game_id


def log(house):
    return log_payload(house.run(admin_log.read, 1), ENGLISH).text


@pytest.fixture
def tonight(house):
    tournament = house.post(hosting.open_tournament, A, at("20:00"), False)
    for member in (A, B):
        house.run(entry.enter, member, tournament.game_id)
    return tournament


@pytest.mark.parametrize("trouble", ["none", "restart", "set aside", "deleted"])
def test_a_fixed_hour_is_kept_whatever_came_before(house, tonight, trouble):
    assert f"<t:{EIGHT_PM:.0f}:F>" in text(tonight)
    if trouble == "restart":
        house.restart(down_for=HOUR)
        house.post(hosting.open_tournament, A, Terms(), False)
    elif trouble == "set aside":
        house.run(voiding.set_aside_or_void, tonight.game_id)
    elif trouble == "deleted":
        house.run(repair.could_not_show, house.run(games.destination, tonight.game_id), gone=True)
    until(house, EIGHT_PM - 1)
    assert house.look(tonight).stage is Stage.SIGN_UP
    house.wait(3)
    assert house.look(tonight).stage is Stage.FINAL
    assert house.look(tonight).message_id > tonight.message_id
    assert house.reminders[-1].member_ids == [A.id, B.id]


@pytest.mark.parametrize(("late", "ending"), [(120, None), (HOUR, Ending.MISSED)])
def test_a_start_that_was_missed_is_skipped(house, tonight, late, ending):
    house.restart(down_for=EIGHT_PM + late - house.now)
    house.wait(2)
    assert house.look(tonight).ending is ending


def test_the_time_is_in_the_servers_zone(house):
    house.set(timezone="tokyo")
    shown = house.post(hosting.open_tournament, A, at("sat 20:00"), False)
    assert shown.starts_at == EIGHT_PM + DAY - 9 * HOUR


def test_what_cannot_be_set_up(house):
    cut_off = Command(ADMIN, 1, may_post=False)
    for reason, operation, command, terms, is_manager in (
        ("not both", hosting.open_tournament, Command(A, 1), at("20:00", minutes=5), False),
        ("able to post", hosting.open_tournament, cut_off, at("20:00"), True),
        ("able to post", hosting.open_tournament, cut_off, Terms(minutes=15), True),
        ("able to post", schedule.begin, cut_off, at("20:00"), True),
        ("Manage Server", schedule.begin, Command(A, 1), at("20:00"), False),
        ("needs a time", schedule.begin, Command(ADMIN, 1), Terms(), True),
    ):
        with refused(reason):
            house.run(operation, command, terms, is_manager)
    for channel in range(1, 6):
        begin_series(house, channel=channel)
    for channel, reason in ((1, "already has a weekly"), (6, "can have 5")):
        with refused(reason):
            begin_series(house, channel=channel)


def test_a_series_keeps_its_terms_and_local_time_as_the_clocks_change(house):
    house.now = datetime(2027, 3, 22, tzinfo=UTC).timestamp()
    house.set(timezone="Europe/Berlin")
    first = begin_series(house, rounds=7, prize=500).start.timestamp()
    until(house, first - DAY - 1)
    assert starts(house) == []
    until(house, first + WEEK - HOUR - DAY)
    assert [datetime.fromtimestamp(each, UTC).hour for each in starts(house)] == [19, 18]
    assert house.rows("SELECT DISTINCT rounds, prize FROM tournaments") == [(7, 500)]


def test_it_stops_after_three_in_a_row_that_nobody_played(house, stack):
    begin_series(house, rounds=3)
    until(house, EIGHT_PM + 2 * WEEK - 1)
    for member in (A, B):
        house.run(entry.enter, member, open_id(house))
    house.wait(3)
    stack("10 9 9 10 8 9")
    final = house.post(entry.play, A, open_id(house))
    for member, name in ((A, "join"), (B, "join"), (A, "stay"), (B, "stay")):
        final = house.press(member, final, name)
    house.run(entry.withdraw, B, open_id(house), True)
    until(house, EIGHT_PM + 10 * WEEK)
    assert starts(house) == [EIGHT_PM + weeks * WEEK for weeks in range(6)]
    assert "stopped: three in a row" in log(house)


def test_it_stops_when_it_cannot_post(house):
    begin_series(house)
    house.run(repair.could_not_show, house.run(games.destination, open_id(house)), gone=False)
    house.wait(61)
    assert house.run(schedule.of_server) == []
    assert "could not post there" in log(house)


def test_weeks_of_downtime_open_only_the_next(house):
    begin_series(house, "sun 20:00")
    house.restart(down_for=3 * WEEK + 2 * DAY)
    for _ in range(2):
        house.run(schedule.open_what_is_due)
    assert starts(house) == [EIGHT_PM + 3 * WEEK + 2 * DAY]
    assert log(house).count("was skipped") == 1


def test_a_series_waits_for_its_channel(house, tonight):
    assert house.run(schedule.begin, Command(ADMIN, 1), at("21:00"), True).must_wait
    assert starts(house) == [EIGHT_PM]
    house.run(hosting.cancel, ADMIN, tonight.game_id, True)
    house.run(schedule.open_what_is_due)
    assert starts(house) == [EIGHT_PM, EIGHT_PM + HOUR]


def test_an_admin_ends_a_series_in_their_own_server_only(house):
    series = begin_series(house, "sun 20:00")
    house.run(schedule.end, ADMIN, series.id, guild=1)
    assert house.run(schedule.of_server) == [series]
    for _ in range(2):
        house.run(schedule.end, ADMIN, series.id)
    until(house, NOON + WEEK)
    assert (starts(house), log(house).count("ended the weekly")) == ([], 1)


def test_a_series_outlasts_its_openers_data_and_goes_with_its_server(house):
    begin_series(house, "sun 20:00")
    house.run(erase, ADMIN.id, guild=NO_GUILD)
    until(house, NOON + 2 * DAY)
    assert len(starts(house)) == 1
    house.run(retention.note_membership, is_member=False)
    house.now += 31 * DAY
    while house.run(retention.erase_server):
        pass
    assert house.rows("SELECT * FROM series") == house.rows("SELECT * FROM accounts") == []


def test_a_night_that_another_tournament_displaces_is_logged_as_such(house, tonight):
    begin_series(house, "19:00")
    until(house, EIGHT_PM - 60)
    assert "skipped: another tournament was open" in log(house)


def test_no_member_can_book_the_channel_over_a_weekly_night(house):
    begin_series(house, "mon 20:00")
    with refused("weekly tournament starts"):
        house.post(hosting.open_tournament, A, at("tue 20:00"), False)
    assert house.post(hosting.open_tournament, A, at("sat 20:00"), False).starts_at


def test_a_series_follows_the_servers_time_zone(house):
    begin_series(house, "mon 20:00")
    house.set(timezone="Europe/Berlin")
    until(house, NOON + 3 * DAY)
    assert starts(house) == [EIGHT_PM + 3 * DAY - HOUR]
