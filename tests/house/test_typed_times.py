from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from blackjack.house.time_zones import zone_named, zones_like
from blackjack.house.tournaments.refusals import TimeIsUnclear
from blackjack.house.tournaments.typed_times import TypedTime, read_time
from cogs.views.catalogues import language_for
from cogs.views.notation import time_words
from tests.support.house_driver import refused

WEDNESDAY = datetime(2026, 12, 30, 18, 0, tzinfo=ZoneInfo("Europe/Berlin"))


def read(typed, locale="en-US", now=WEDNESDAY):
    return f"{read_time(TypedTime(typed, time_words(language_for(locale))), now):%a %d %H:%M}"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((each, "Wed 30 20:00") for each in ("20:00", " 8PM ", "8 p.m.", "tonight at 8pm", "20h")),
        *(
            (each, "Fri 01 20:00")
            for each in ("fri 8pm", "8pm on Friday", "Fri. 20:00", "1 Jan 8pm")
        ),
        ("Friday 20:30", "Fri 01 20:30"),
        ("friday, 8.30pm", "Fri 01 20:30"),
        ("20.30", "Wed 30 20:30"),
        ("tmrw noon", "Thu 31 12:00"),
        ("Thurs 9pm", "Thu 31 21:00"),
        ("２０：００", "Wed 30 20:00"),  # noqa: RUF001
        ("17:00", "Thu 31 17:00"),
        ("wed 17:00", "Wed 06 17:00"),
        ("wed 19:00", "Wed 30 19:00"),
        ("tomorrow 20:30", "Thu 31 20:30"),
        ("08:30", "Thu 31 08:30"),
        ("10:30am", "Thu 31 10:30"),
        ("12:00", "Thu 31 12:00"),
        ("0:15", "Thu 31 00:15"),
        ("2027-01-02 20:00", "Sat 02 20:00"),
        ("2027-01-02T20:00", "Sat 02 20:00"),
        ("31/12 20:00", "Thu 31 20:00"),
    ],
)
def test_times_as_people_type_them(typed, meant):
    assert read(typed) == meant


@pytest.mark.parametrize(
    ("locale", "typed"),
    [
        ("de", "Freitag um 20 Uhr"),
        ("de", "fri 8pm"),
        ("de", "Fr 20:00 Uhr"),
        ("de", "Fr. 20.00 Uhr"),
        ("es-ES", "el viernes a las 20:00"),
        ("fr", "vendredi à 20h"),
        ("ja", "金曜日の20時"),
        ("ja", "金曜 20:00"),
        ("pl", "w piątek o 20:00"),
        ("pt-BR", "sexta-feira às 20h"),
        ("pt-BR", "sexta 20:00"),
        ("ru", "пятница в 20:00"),
        ("tr", "Cuma saat 20:00"),
    ],
)
def test_times_in_other_languages(locale, typed):
    assert read(typed, locale) == "Fri 01 20:00"


@pytest.mark.parametrize(
    ("problem", "typings"),
    [
        ("unreadable", ["8", "fri", "fri 8", "2000", "soon", "next friday 8pm", "25:00", "9" * 40]),
        (
            "unreadable",
            ["in 2 hours", "20:00 21:00", "8pm-9pm", "20 min", "every friday 8pm", "20.5h"],
        ),
        ("am or pm", ["8:30", "fri 10:30", "2027-01-08 8:00"]),
        ("has a zone", ["8pm EST", "20:00 utc", "20:00+02:00"]),
        ("day or month", ["1/2 20:00", "02.01.2027 20:00"]),
        ("not this week", ["today 17:00", "9 Jan 8pm", "2027-02-01 20:00", "sat 1 Jan 8pm"]),
    ],
)
def test_what_is_unclear_is_refused(problem, typings):
    for typed in typings:
        with pytest.raises(TimeIsUnclear) as caught:
            read(typed)
        assert (typed, caught.value.problem) == (typed, problem)


@pytest.mark.parametrize("friday", [(2027, 3, 26), (2027, 10, 29)])
def test_an_hour_that_the_clocks_skip_or_repeat_is_refused(friday):
    with refused("The clocks change.*\n.*Europe/Berlin"):
        read("sun 02:30", now=datetime(*friday, tzinfo=WEDNESDAY.tzinfo))


def test_time_zones():
    for typed in ("America/New_York", "america/new york ", "New York"):
        assert zone_named(typed) == "America/New_York"
    for typed in ("EST", "GMT+1", "../UTC", "Mars"):
        with refused("no time zone called"):
            zone_named(typed)
    assert zone_named("utc") == "UTC"
    for typed, zone in (
        ("berl", "Europe/Berlin"),
        ("europe/ber", "Europe/Berlin"),
        ("Germany", "Europe/Berlin"),
        ("united k", "Europe/London"),
        ("EST", "America/New_York"),
        ("pst", "America/Los_Angeles"),
    ):
        assert zone in zones_like(typed)[:10], typed
