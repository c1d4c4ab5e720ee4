"""Refusals at a table, in words."""

from blackjack.house.refusal import Refusal
from blackjack.house.tables import refusals

from .. import words
from ..language import Language, message

_NO_SEAT = {
    "closed": message("This table is closed. {command} seats you at another."),
    "closing": message("This table closes after the round. {command} seats you at another."),
    "locked": message("This table is locked. {command} seats you at another."),
    "removed": message("You were removed from this table. {command} seats you at another."),
    "full": message("This table is full. {command} seats you at another."),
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
    refusals.SomeoneElsesGame: message(
        "This is someone else's game. Start your own with `/blackjack`."
    ),
    refusals.NotSeated: message("You have no seat at this table. **Join** takes one."),
    refusals.AlreadyInTheRound: message(
        "You are in this round already. **Join** is for others, and **Play again** comes after it."
    ),
    refusals.NoSeatToLeave: message(
        "You have no seat at this table, so there is nothing to leave."
    ),
    refusals.NoRoomForBot: message(
        "This table is full. Remove a player under **More** to make room."
    ),
    refusals.JoiningWhileRemoved: message(
        "Your seat ends with this round. Press **Join** when it is over."
    ),
    refusals.BettingWhileLeaving: message(
        "Your seat here ends with this round. `/blackjack mode:casino` seats you after it."
    ),
    refusals.ClosingNeedsConfirming: message(
        "A round is in play. Closing the table ends it now, and plays every open hand "
        "automatically."
    ),
    refusals.DoubleTapAfterBet: message(
        "That looked like a double tap, so no move was made. Press it again."
    ),
    refusals.DoubleClick: message(
        "That looked like a double click, so nothing was staked. Press it again."
    ),
    refusals.NoHandInPlay: message("You have no hand in play. Wait for the next round."),
    refusals.NotYourTurn: message("It is not your turn. The table shows whose it is."),
    refusals.OthersDecidingInsurance: message(
        "You have answered. Wait for the others to decide on insurance."
    ),
    refusals.MoveNotAllowed: message(
        "You cannot do that with this hand. Press one of the buttons that are shown."
    ),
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
            command = language.command(f"blackjack mode:{refusal.mode}")
            return language.say(_NO_SEAT[refusal.why], command=command)
        case refusals.NotHost():
            host = f"<@{refusal.host_id}>"
            if refusal.moderators_may:
                return language.say(
                    "Only the host, or someone with Manage Messages, can do that. Ask {host}.",
                    host=host,
                )
            return language.say("Only the host can do that. Ask {host}.", host=host)
        case refusals.AlreadyReady():
            bet = language.chips(refusal.bet)
            return language.say("You are already in, for {bet}. Wait for the deal.", bet=bet)
        case refusals.InsuranceAnswered():
            if refusal.took_it:
                return language.say("You already took insurance, and that stands for this round.")
            return language.say("You already declined insurance, and that stands for this round.")
        case refusals.MoveTooDear():
            return language.about_chips(
                "That needs {chips} more chip, and you have {balance}. Choose another move.",
                "That needs {chips} more chips, and you have {balance}. Choose another move.",
                refusal.cost,
                balance=language.chips(refusal.balance),
            )
    text = _TEXTS.get(type(refusal))
    return text and language.say(text, **vars(refusal))
