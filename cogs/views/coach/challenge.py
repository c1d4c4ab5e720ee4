"""The daily challenge: its questions, its result, and the post that shares it."""

from collections.abc import Iterator

from discord import ButtonStyle

from blackjack.house.chips.bank import DAY
from blackjack.house.learning.challenge import Challenge
from blackjack.house.learning.daily_questions import QUESTIONS

from .. import words
from ..components import ButtonSpec
from ..ids import Button, make_id
from ..language import Language
from ..names import escaped
from ..payload import OPEN, Payload
from .questions import last_odds_button, question_payload, square, verdict_text
from .situations import situation_text


def challenge_payload(challenge: Challenge, language: Language) -> Payload:
    if challenge.posed is None:
        return _result(challenge, language)
    step = language.say(
        "Challenge: {number} of {all}", number=challenge.answered + 1, all=QUESTIONS
    )
    return question_payload(
        words.dotted(step, "" if challenge.is_todays else language.day(challenge.day * DAY)),
        challenge.posed,
        challenge.verdicts[-1] if challenge.verdicts else None,
        make_id(Button.CHALLENGE_ANSWER, challenge.day, challenge.answered),
        language,
        with_picture=challenge.with_picture,
    )


def shared_payload(challenge: Challenge, name: str, language: Language) -> Payload:
    """The public post of a result. It names no hand and no move."""
    lines = (
        f"### {_title(challenge, language)}",
        words.dotted(
            f"**{escaped(name)}**", _score(challenge, language), _streak(challenge, language)
        ),
        _squares(challenge),
    )
    play = ButtonSpec(language.say("Play today's"), make_id(Button.CHALLENGE), ButtonStyle.success)
    return Payload("\n".join(lines), OPEN, [[play]])


def _result(challenge: Challenge, language: Language) -> Payload:
    say, buttons = language.say, []
    earned = ""
    if challenge.earned:
        earned = language.about_chips("{chips} chip won", "{chips} chips won", challenge.earned)
    lines = [
        verdict_text(challenge.verdicts[-1], language),
        f"### {_title(challenge, language)}",
        _squares(challenge),
        words.dotted(f"**{_score(challenge, language)}**", _streak(challenge, language), earned),
        *_answers(challenge, language),
        "-# " + say("🟩 right · 🟨 a small mistake · 🟥 a costly one"),
    ]
    if not challenge.is_shared:
        share = make_id(Button.SHARE, challenge.day)
        buttons.append(ButtonSpec(say("Share"), share, ButtonStyle.success))
    if challenge.is_todays:
        next_at = words.when((challenge.day + 1) * DAY)
        lines.append("-# " + say("The next challenge comes {when}.", when=next_at))
    else:
        buttons.append(ButtonSpec(say("Play today's"), make_id(Button.CHALLENGE)))
    if challenge.streak_lapses_at:
        lines.append(words.small(words.streak_deadline(challenge.streak_lapses_at, language)))
    buttons.append(ButtonSpec(say("Practise"), make_id(Button.PRACTISE, 1)))
    return Payload(
        "\n".join(lines), OPEN, [buttons, [last_odds_button(challenge.verdicts[-1], language)]]
    )


def _answers(challenge: Challenge, language: Language) -> Iterator[str]:
    if challenge.shares_right:
        yield "-# " + language.say("The best moves, and how many players here got them right:")
    for index, verdict in enumerate(challenge.verdicts):
        best = language.say(words.MOVE_LABELS[verdict.advice.best])
        found = language.percent(challenge.shares_right[index], 0) if challenge.shares_right else ""
        hand = situation_text(verdict.posed.position, language)
        yield "-# " + words.dotted(f"{square(verdict)} {hand}", f"**{best}**", found)


def _title(challenge: Challenge, language: Language) -> str:
    return language.say("Challenge of {date}", date=language.day(challenge.day * DAY))


def _score(challenge: Challenge, language: Language) -> str:
    return language.say("{right} of {answered} right", right=challenge.score, answered=QUESTIONS)


def _streak(challenge: Challenge, language: Language) -> str:
    return language.counting("{count} day in a row", "{count} days in a row", challenge.streak)


def _squares(challenge: Challenge) -> str:
    return "".join(map(square, challenge.verdicts))
