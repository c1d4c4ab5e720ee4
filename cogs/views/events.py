"""Events in words."""

from blackjack.house.games.events import ChipsReset, Event, MissedTwoTurns, SatOutTwice
from cogs.views import words
from cogs.views.language import Language
from cogs.views.refusals import bet_problem_text


def event_text(event: Event, language: Language) -> str:
    match event:
        case SatOutTwice(problem):
            why = bet_problem_text(problem, language) if problem else ""
            return words.sentences(language.say("A seat was freed after sitting out twice."), why)
        case MissedTwoTurns():
            return language.say("Missing two turns in a row costs the seat.")
        case ChipsReset():
            return language.say(
                "An admin has reset everyone's chips. Hands in play were settled first."
            )
