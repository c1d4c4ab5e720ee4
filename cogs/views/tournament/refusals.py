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
        "Only whoever opened the tournament, or a moderator, can do that."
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
    refusals.AlreadyStarted: message("The tournament has started. See its message, below."),
    refusals.MayStandBy: message(
        "You are a reserve. If a finalist does not come, the best reserve who pressed **Play** "
        "gets the seat, and is mentioned."
    ),
    refusals.PlayedTooLittle: message(
        "The qualifier is over. You played fewer than half of its rounds, so you are out."
    ),
    refusals.CancellingNeedsAModerator: message(
        "Cards have been dealt, so only a moderator can cancel the tournament now."
    ),
    refusals.TwoStartTimes: message("Give `at` or `starts_in`, not both."),
    refusals.CannotPostHere: message(
        "To start it that late, I must be able to post in this channel. Ask an admin to give me "
        "View Channel and Send Messages here."
    ),
    refusals.WeeklyNeedsAManager: message(
        "A weekly tournament needs the Manage Server permission. Leave out `weekly`, or ask an "
        "admin."
    ),
    refusals.WeeklyNeedsATime: message("A weekly tournament needs a time, such as `at:fri 20:00`."),
    refusals.ChannelHasASeries: message(
        "This channel already has a weekly tournament. `/blackjack-admin show` can end it."
    ),
    refusals.TooManySeries: message(
        "A server can have {most} weekly tournaments. `/blackjack-admin show` can end one."
    ),
}
_TIME_PROBLEMS: dict[refusals.TimeProblem, str] = {
    "unreadable": message(
        "I cannot read that time. Try `20:00`, `fri 8pm` or `tomorrow 20:30`. "
        "To repeat it, add `weekly`. For a wait in minutes, use `starts_in`."
    ),
    "has a zone": message(
        "Give the time in this server's time zone, and leave the zone's name out."
    ),
    "day or month": message("That date can be read in two ways. Name the day: `fri 20:00`."),
    "am or pm": message("Is that morning or evening? Write it like `8:30am`, `8:30pm` or `20:30`."),
    "not this week": message("That time is not within the next 7 days."),
    "clocks change": message("The clocks change at that time. Choose another."),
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
        case refusals.TimeIsUnclear():
            zone = language.say(
                "Times here are in {zone}. An admin can change that.",
                zone=refusal.zone.replace("_", " "),
            )
            return f"{language.say(_TIME_PROBLEMS[refusal.problem])}\n{words.small(zone)}"
        case refusals.SeriesComesFirst():
            return language.say(
                "This channel's weekly tournament starts {when}. Start yours well before that, or "
                "in another channel.",
                when=words.moment(refusal.starts_at),
            )
        case refusals.OutOfChips():
            return words.sentences(
                language.say("No bet was made."),
                bet_problem_text(refusal.problem, language),
                language.say("Tournament chips are never refilled."),
            )
    text = _TEXTS.get(type(refusal))
    return text and language.say(text, **vars(refusal))
