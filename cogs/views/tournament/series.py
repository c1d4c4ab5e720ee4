"""Weekly series, in words."""

from blackjack.house.tournaments.schedule import Begun
from blackjack.values.series import Series

from .. import words
from ..components import ButtonSpec
from ..ids import Button, make_id
from ..language import Language


def begun_text(begun: Begun, now: float, language: Language) -> str:
    say, series = language.say, begun.series
    if begun.must_wait:
        opens = say("Sign-up opens a day before, but not until this channel's tournament is over.")
    elif series.opens_at > now:
        opens = say("Sign-up opens here a day before each one.")
    else:
        opens = say("Sign-up opens here now, and then a day before each one.")
    return "\n".join(
        (
            say("A tournament every week: **{time}**.", time=_weekly_time(series, language)),
            say("The first starts {when}.", when=words.moment(series.start.timestamp())),
            opens,
            words.small(say("`/blackjack-admin show` can end the series.")),
        )
    )


def series_lines(all_series: list[Series], language: Language) -> list[str]:
    """The list for admins. Its numbers are those of `ending_buttons`."""
    lines = [
        words.dotted(
            f"`{number}` <#{series.channel_id}>",
            _weekly_time(series, language),
            language.counting("{count} round", "{count} rounds", series.rounds),
            f"🏆 {words.chips(series.prize, language)}" if series.prize else "",
        )
        for number, series in enumerate(all_series, 1)
    ]
    return ["### " + language.say("Weekly tournaments"), *lines] if lines else []


def ending_buttons(all_series: list[Series], language: Language) -> list[ButtonSpec]:
    return [
        ButtonSpec(
            language.say("End series {number}", number=number), make_id(Button.END_SERIES, each.id)
        )
        for number, each in enumerate(all_series, 1)
    ]


def ended_text(language: Language) -> str:
    return language.say(
        "The series has ended. If its next sign-up is already open, that tournament goes ahead."
    )


def _weekly_time(series: Series, language: Language) -> str:
    return f"{language.weekly_time(series.start)} ({series.timezone.replace('_', ' ')})"
