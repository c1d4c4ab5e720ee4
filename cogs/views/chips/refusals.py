"""Refusals of bets and of chips, in words."""

from blackjack.house.chips import refusals
from blackjack.house.refusal import Refusal

from .. import words
from ..language import Language, message

_BET_EXAMPLES = message("Try `100`, `1,000`, `2.5k`, `25%`, `half` or `all`.")
_REFILLS = {
    refusals.Refill.NOW: message("Get more with `/daily`. `/blackjack mode:solo` needs no chips."),
    refusals.Refill.LATER: message(
        "`/daily` gives more {when}. `/blackjack mode:solo` needs no chips."
    ),
    refusals.Refill.NONE: message(
        "An admin can give you more. `/blackjack mode:solo` needs no chips."
    ),
}
# These are followed by examples of a bet.
_MISTYPED_BETS: dict[type[Refusal], str] = {
    refusals.BetTooLong: message("A bet is at most {most_characters} characters long."),
    refusals.BetNegative: message("A bet cannot be negative."),
    refusals.BetNotANumber: message("That bet is not a number of chips."),
    refusals.BetHasStrayComma: message("Thousands are separated in groups of three digits."),
    refusals.BetHasAmbiguousLetter: message(
        "That letter stands for different numbers in different languages."
    ),
    refusals.BetNotWhole: message("Bets are whole chips."),
}
_TEXTS: dict[type[Refusal], str] = {
    refusals.Banned: message(
        "An admin has banned you from playing in this server. `/mydata` still works."
    ),
    refusals.BetHasAmbiguousDot: message(
        "That mark could mean thousands or decimals. Leave it out, as in `1000`."
    ),
    refusals.ShareOutOfRange: message("A share of your chips must be above 0% and at most 100%."),
    refusals.NoDailyChips: message(
        "This server has turned `/daily` off. An admin can give you chips."
    ),
    refusals.BotsHoldNoChips: message("Bots do not play here. Choose a member."),
}


def refusal_text(refusal: Refusal, language: Language) -> str | None:
    """Word a refusal, or return None if it is on another subject."""
    match refusal:
        case refusals.BetRefused():
            problem = refusal.problem
            advice = language.say("Choose another bet.")
            if isinstance(problem, refusals.BelowMinimum):
                advice = refill_text(refusal, language)
            return words.sentences(
                language.say("No bet was made."), bet_problem_text(problem, language), advice
            )
        case refusals.NoGiftYet():
            rescue = language.say(
                "You are out of chips, so you can get {amount} {when}.",
                amount=language.chips(refusal.rescue),
                when=words.when(refusal.rescue_at),
            )
            return words.sentences(
                language.say("You have had today's chips."),
                words.daily_times(refusal.next_daily_at, refusal.streak_lapses_at, language),
                rescue if refusal.rescue else "",
            )
        case refusals.AmountOutOfRange():
            most = language.chips(refusal.most)
            return language.say("The amount must be from 1 to {most} chips.", most=most)
        case refusals.TakingTooMuch():
            return language.about_chips(
                "They have only {chips} chip. Take that or less.",
                "They have only {chips} chips. Take that or less.",
                refusal.balance,
            )
        case refusals.OnABreak():
            return language.say(
                "You are on a break from playing for chips. It ends {when}. `/blackjack "
                "mode:solo` and `/practice` need no chips.",
                when=words.when(refusal.until),
            )
        case _ if mistake := _MISTYPED_BETS.get(type(refusal)):
            return words.sentences(
                language.say(mistake, **vars(refusal)), language.say(_BET_EXAMPLES)
            )
    text = _TEXTS.get(type(refusal))
    return text and language.say(text, **vars(refusal))


def refill_text(refusal: refusals.BetRefused, language: Language) -> str:
    return language.say(_REFILLS[refusal.refill], when=words.when(refusal.refill_at))


def bet_problem_text(problem: refusals.BetProblem, language: Language) -> str:
    match problem:
        case refusals.BelowMinimum(min_bet, balance):
            least, left = language.chips(min_bet), words.chips(balance, language)
            return language.say("The minimum bet is {least}. Left: {left}.", least=least, left=left)
        case refusals.OutsideLimits(bet, min_bet, max_bet):
            return language.about_chips(
                "Bets here run from {least} to {chips} chip, not {bet}.",
                "Bets here run from {least} to {chips} chips, not {bet}.",
                max_bet,
                least=language.chips(min_bet),
                bet=language.chips(bet),
            )
        case refusals.Lapsed():
            return language.say("The table was paused for too long, so the bet was cancelled.")
        case refusals.Withdrawn():
            return language.say("The bet was withdrawn.")
        case refusals.AboveBalance(bet, balance):
            left = words.chips(balance, language)
            return language.say(
                "{bet} is too much. Left: {left}.", bet=language.chips(bet), left=left
            )
