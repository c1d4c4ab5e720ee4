"""Reading a time as people type it, such as `20:00`, `fri 8pm` or `tomorrow 20:30`.

dateutil reads the numbers. The day's name is found here, as it may be in the member's language.
"""

import re
import unicodedata
from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from enum import Enum
from functools import partial
from typing import NamedTuple, NoReturn

from dateutil import parser, tz

from blackjack.house.tournaments.refusals import TimeIsUnclear, TimeProblem

MAX_TIME_LENGTH = 40

_WEEK = timedelta(weeks=1)
_TIME_OF_DAY = re.compile(r"\d(?::\d\d)+\s*(?:[AP]M)?|(?<![\d.,])\d+\s*(?:[AP]M|H)")
_DOTTED_TIME = re.compile(r"(?<![\d.])(\d\d?)\.(\d\d)(?![\d.])")
_ISO_DATE = re.compile(r"\d{4}-")


class Relative(Enum):
    TODAY = 0
    TOMORROW = 1


# A word's meaning: a weekday from Monday as 0, a relative day, or the English that replaces it.
Meaning = int | Relative | str


class TypedTime(NamedTuple):
    text: str
    words: Mapping[str, Meaning]  # in lower case


def read_time(typed: TypedTime, now: datetime) -> datetime:
    """The next such moment within a week of `now`, in its zone. Raises `TimeIsUnclear`."""

    def refuse(problem: TimeProblem) -> NoReturn:
        raise TimeIsUnclear(problem, str(now.tzinfo))

    text, named = _without_day_names(typed)
    days = [now.date() + timedelta(days=ahead) for ahead in range(_WEEK.days + 1)]
    orders = (False,) if _ISO_DATE.search(text) else (False, True)
    readings, *others = [each for first in orders if (each := _readings(text, days, first))] or [[]]
    if readings and readings[0].tzinfo:
        refuse("has a zone")
    if not readings or len(_TIME_OF_DAY.findall(text)) != 1:
        refuse("unreadable")
    if others and others != [readings]:
        refuse("day or month")
    if _lacks_am_or_pm(text, readings[0].hour):
        refuse("am or pm")
    wall_clock = now.replace(tzinfo=None)
    ahead = [each for each in readings if wall_clock < each <= wall_clock + _WEEK]
    fitting = [each for each in ahead if all(_is_on(each, day, now) for day in named)]
    if not fitting:
        refuse("not this week")
    start = min(fitting).replace(tzinfo=now.tzinfo)
    if not tz.datetime_exists(start) or tz.datetime_ambiguous(start):
        refuse("clocks change")
    return start


def _without_day_names(typed: TypedTime) -> tuple[str, list[int | Relative]]:
    """The text in English without its names of days, and the days that those name."""
    named: list[int | Relative] = []

    def translate(word: re.Match[str]) -> str:
        meaning = typed.words[word[1]]
        if isinstance(meaning, str):
            return meaning
        named.append(meaning)
        return " "

    known = "|".join(map(re.escape, sorted(typed.words, key=len, reverse=True)))
    word = re.compile(rf"(?<![a-z])({known})(?![a-z])\.?")  # Japanese has no spaces to go by
    text = word.sub(translate, unicodedata.normalize("NFKC", typed.text).lower())
    if ":" not in text:
        text = _DOTTED_TIME.sub(r"\1:\2", text)  # or dateutil takes 8.30 for 8 hours and a bit
    return re.sub(r"(?<=:\d\d)\s*h\b", "", text).upper(), named  # zones must be capitals


def _readings(text: str, days: list[date], day_first: bool) -> list[datetime]:
    """The text's time on each of those days, or on its own date. Empty if it cannot be read."""
    read = partial(parser.parse, text, dayfirst=day_first, tzinfos=_any_zone)
    try:
        return [read(default=datetime.combine(day, time())) for day in days]
    except (ValueError, OverflowError):
        return []


def _any_zone(name: str | None, offset: int | None) -> tz.tzutc | None:
    return tz.UTC if name or offset is not None else None


def _lacks_am_or_pm(text: str, hour: int) -> bool:
    """Whether a morning hour might mean the evening: `8:30` might, and `08:30` does not."""
    return 0 < hour < 12 and not re.search(rf"\d\s*AM|(?<![\d:/.-])0{hour}[:H]", text)


def _is_on(moment: datetime, day: int | Relative, now: datetime) -> bool:
    if isinstance(day, Relative):
        return (moment.date() - now.date()).days == day.value
    return moment.weekday() == day
