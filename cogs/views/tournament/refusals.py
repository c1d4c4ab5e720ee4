"""A tournament's refusals, in words."""

from blackjack.engine.round import MAX_SEATS
from blackjack.house.refusal import Refusal
from blackjack.house.tournaments import refusals

from .. import words
from ..chips.refusals import bet_problem_text
from ..language import Language, message

_TEXTS: dict[type[Refusal], str] = {
    refusals.NotAFinalist: message("Only the finalists play at this table. You can watch."),
    refusals.TournamentTableIsClosed: message(
        "This table is closed. See the tournament's message."
    ),
    refusals.TournamentIsOver: message("This tournament is over. `/tournament` opens another."),
    refusals.SignUpIsOver: message("This tournament has started, so it takes no more entries."),
    refusals.NotStartedYet: message("This tournament has not started yet."),
    refusals.NotAnEntrant: message("You are not playing in this tournament."),
    refusals.NotTheOpener: message(
        "Only whoever opened the tournament, or someone with Manage Messages, can do that."
    ),
    refusals.PrizeNeedsAManager: message(
        "A prize needs the Manage Server permission. Leave out `prize`, or ask an admin."
    ),
    refusals.TooFewEntrants: message("A tournament needs two entrants. Wait for another."),
    refusals.TournamentIsFull: message("This tournament is full, with {most} entrants."),
    refusals.QualifierIsPlayed: message(
        "You have finished the qualifier, and are in place {place} of {entrants} so far. "
        "The top four are mentioned when the final opens."
    ),
    refusals.WithdrawingNeedsConfirming: message(
        "The tournament has started. If you withdraw, you cannot come back to it."
    ),
    refusals.CancellingNeedsConfirming: message(
        "This ends the tournament for everyone, with no winner and no prize."
    ),
    refusals.AlreadyStarted: message(
        "The tournament has started. Its message, above, changes in a moment."
    ),
}


def refusal_text(refusal: Refusal, language: Language) -> str | None:
    """Word a refusal, or return None if it is on another subject."""
    match refusal:
        case refusals.FinalIsOverThere():
            place = language.say(
                "You finished the qualifier in place {place} of {entrants}.", **vars(refusal)
            )
            there = language.say("Watch the final here: {link}", link=words.link(*refusal.address))
            return words.sentences(place if refusal.place > MAX_SEATS else "", there)
        case refusals.OutOfChips():
            return words.sentences(
                language.say("Nothing was staked."),
                bet_problem_text(refusal.problem, language),
                language.say("Tournament chips are never refilled."),
            )
    text = _TEXTS.get(type(refusal))
    return text and language.say(text, **vars(refusal))
