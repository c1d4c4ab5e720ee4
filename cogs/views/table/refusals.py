"""Refusals at a table, in words."""

from blackjack.house.refusal import Refusal
from blackjack.house.tables import refusals
from blackjack.house.tables.advice import Advice, PressButton, UseCommand, WaitFor

from .. import words
from ..language import Language, message
from .buttons import action_label

_NO_SEAT = {
    "closed": message("This table is closed."),
    "closing": message("This table closes after the round."),
    "locked": message("This table is locked."),
    "removed": message("You were removed from this table."),
    "full": message("This table is full."),
}
_WAITS = {
    WaitFor.THE_DEAL: message("You are in the next round: wait for the deal."),
    WaitFor.THE_ROUND: message("You can bet once this round is over."),
}
_TEXTS: dict[type[Refusal], str] = {
    refusals.ChannelFull: message(
        "This channel already has {most_games} games. Join one, or try a thread."
    ),
    refusals.NoChipsInDMs: message(
        "The casino is only in servers that have added the bot. Try `/blackjack`."
    ),
    refusals.HandInPlayElsewhere: message(
        "Finish your hand in this channel first: `/blackjack` brings it back."
    ),
    refusals.SomeoneElsesGame: message("This is someone else's game."),
    refusals.NotSeated: message("You have no seat at this table."),
    refusals.AlreadySeated: message("You have a seat already, and **Join** is for others."),
    refusals.AlreadyInTheRound: message("You are in this round already. **Join** is for others."),
    refusals.NoSeatToLeave: message(
        "You have no seat at this table, so there is nothing to leave."
    ),
    refusals.SeatIsEnding: message("Your seat here ends with this round."),
    refusals.ClosingNeedsConfirming: message(
        "A round is in play. Closing the table ends it now, and plays every open hand "
        "automatically."
    ),
    refusals.DoubleTap: message(
        "That looked like a double tap, so it did nothing. If you meant it, press again."
    ),
    refusals.NoHandInPlay: message("You have no hand in play."),
    refusals.HandWasLeft: message("The bot is playing this hand for you."),
    refusals.HandIsPlayed: message("Your hand is done. Wait for the others."),
    refusals.NotYourTurn: message("It is not your turn. The table shows whose it is."),
    refusals.OthersDecidingInsurance: message(
        "You have answered. Wait for the others to decide on insurance."
    ),
    refusals.MoveNotAllowed: message("Your hand cannot do that. Choose another move."),
    refusals.HintsOff: message(
        "Hints are turned off in this server. `/strategy` shows the usual play."
    ),
    refusals.PhraseNeedsSeat: message(
        "A phrase needs a seat. Start a game here with `/blackjack`, then set it."
    ),
    refusals.PhraseOutOfRange: message(
        "A phrase is 1 to {most_characters} characters. Make one up."
    ),
}


def refusal_text(refusal: Refusal, language: Language) -> str | None:
    """Word a refusal, or return None if it is on another subject."""
    match refusal:
        case refusals.ModeTakesNoBets():
            mode = words.mode_title(refusal.mode, language)
            return language.say(
                "{mode} has no chips. Leave out `bet`, or use `mode:casino`.", mode=mode
            )
        case refusals.CannotJoin():
            return no_seat_text(refusal, language)
        case refusals.NotHost():
            host = f"<@{refusal.host_id}>"
            if refusal.moderators_may:
                return language.say(
                    "Only the host, or someone with Manage Messages, can do that. Ask {host}.",
                    host=host,
                )
            return language.say("Only the host can do that. Ask {host}.", host=host)
        case refusals.InsuranceAnswered():
            if refusal.took_it:
                return language.say("You already took insurance in this round.")
            return language.say("You already said no to insurance in this round.")
        case refusals.MoveTooDear():
            return language.about_chips(
                "That needs {chips} more chip, and you have {balance}. Choose another move.",
                "That needs {chips} more chips, and you have {balance}. Choose another move.",
                refusal.cost,
                balance=language.chips(refusal.balance),
            )
    text = _TEXTS.get(type(refusal))
    return text and language.say(text, **vars(refusal))


def no_seat_text(refusal: refusals.CannotJoin, language: Language) -> str:
    return language.say(_NO_SEAT[refusal.why])


def advice_text(advice: Advice, language: Language) -> str:
    match advice:
        case PressButton(table, action):
            return language.say("Press **{button}**.", button=action_label(table, action, language))
        case UseCommand(None):
            return language.say("Start your own with `/blackjack`.")
        case UseCommand(mode):
            command = language.command(f"blackjack mode:{mode}")
            return language.say("{command} seats you at another table.", command=command)
        case WaitFor():
            return language.say(_WAITS[advice])
