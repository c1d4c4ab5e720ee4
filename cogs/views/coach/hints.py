"""Hints, in words that a beginner follows."""

import discord

from blackjack.engine.view import Outcome
from blackjack.house.tables.hint import HintRequest
from blackjack.odds.position import Advice, table_bust_chance
from blackjack.odds.reasons import rival_of

from .. import words
from ..components import button_rows
from ..language import Language, message
from ..names import Names
from . import figures
from .reasons import reason_text
from .situations import situation_text

# By how the member stands against a rival, and whether that rival has stayed.
_RIVALS = {
    (1, True): message("You are ahead of {name}, who has stayed on {total}."),
    (1, False): message("You are ahead of {name}, who can still draw, on {total}."),
    (0, True): message("You are level with {name}, who has stayed on {total}."),
    (0, False): message("You are level with {name}, who can still draw, on {total}."),
    (-1, True): message("You are behind {name}, who has stayed on {total}."),
    (-1, False): message("You are behind {name}, who can still draw, on {total}."),
}


def hint_message(
    asked: HintRequest, advice: Advice, language: Language
) -> tuple[str, discord.ui.View]:
    """The best move, one reason, and the closest other moves."""
    say, position, rival = language.say, asked.position, rival_of(advice)
    closest = (rival, *sorted(advice.values, key=advice.loss)[:3])
    unit = say("Your chance to win")
    if stake := asked.stake and max(asked.stake, figures.EXAMPLE_BET):  # on less, all round alike
        unit = say("Average chips on a bet of {bet}", bet=words.short_chips(stake, language))
    lines = (
        say(
            "With {situation}: **{move}**",
            situation=situation_text(position, language),
            move=words.move(advice.best, language),
        ),
        reason_text(position, advice, rival, language),
        figures.brief_text(advice, closest, stake, language),
        words.small(unit),
    )
    return "\n".join(lines), button_rows([figures.odds_button(say("Exact odds"), position, advice)])


def ungraded_hint_text(question: HintRequest, language: Language) -> str:
    """A hint that names no best move, for a game against other members."""
    say, view, place = language.say, question.view, question.place
    mine, names = view.active_hand(place), Names(question.lineup, language)
    lines = [
        say(
            "With {hand}, your chance of busting on the next card is **{chance}**.",
            hand=words.hand(mine, language),
            chance=language.percent(table_bust_chance(view, place)),
        )
    ]
    for other, (rival, seat) in enumerate(zip(question.lineup, view.seats, strict=True)):
        if other != place:
            hand, name = seat.hands[0], names.bold(rival)
            text = _RIVALS[(mine.total > hand.total) - (mine.total < hand.total), hand.stayed]
            if hand.outcome is Outcome.BUST:
                text = message("{name} has bust.")
            lines.append("› " + say(text, name=name, total=hand.total))
    lines.append(
        "-# " + say("The best move depends on what the others do, so the coach names none.")
    )
    return "\n".join(lines)
