"""Refusals in words: each says why, and what to do instead."""

from functools import singledispatch

from blackjack.engine.round import MAX_SEATS
from blackjack.house import refusal as general
from blackjack.house.chips import refusals as chips
from blackjack.house.games import refusals as games
from blackjack.house.learning import refusals as learning
from blackjack.house.refusal import Refusal
from blackjack.house.tournaments import refusals as tournaments
from cogs.views import words
from cogs.views.language import Language, message

_BET_EXAMPLES = message("Try `100`, `1,000`, `2.5k`, `25%`, `half` or `all`.")
_NO_SEAT = {
    "closed": message("This table is closed. {command} seats you at another."),
    "closing": message("This table closes after the round. {command} seats you at another."),
    "locked": message("This table is locked. {command} seats you at another."),
    "removed": message("You were removed from this table. {command} seats you at another."),
    "full": message("This table is full. {command} seats you at another."),
}
_REFILLS = {
    chips.Refill.NOW: message("Get more with `/daily`."),
    chips.Refill.LATER: message("`/daily` gives more {when}. `/blackjack mode:solo` needs none."),
    chips.Refill.NEVER: message("Tournament chips are never refilled."),
    chips.Refill.NONE: message("An admin can give you more. `/blackjack mode:solo` needs none."),
}
_SETTING_RANGES = {
    "min_bet": message("Nothing was changed: the minimum bet must be from {least} to {most}."),
    "max_bet": message("Nothing was changed: the maximum bet must be from {least} to {most}."),
    "starting_chips": message(
        "Nothing was changed: starting chips must be from {least} to {most}."
    ),
    "daily_chips": message("Nothing was changed: daily chips must be from {least} to {most}."),
}

# The refusals that need no plural and no chips. Their fields fill the placeholders as they are.
_TEXTS: dict[type[Refusal], str] = {
    general.TurnOutOfRange: message(
        "Nothing was changed: a turn must be {least_seconds} to {most_seconds} seconds."
    ),
    general.NothingToSet: message(
        "Choose a setting to change. `/blackjack-admin show` lists them."
    ),
    general.NotAManager: message("That needs the Manage Server permission. Ask an admin."),
    general.NotInAServer: message(
        "Chips belong to a server. Use this in one that has added the bot."
    ),
    general.AlreadyReset: message("The economy has already been reset since you asked."),
    general.NoSuchPage: message("There is no page {page}. Try an earlier one."),
    general.RoundNotKept: message(
        "That round is no longer kept. `/history` lists the recent ones."
    ),
    general.SomeoneElsesDMs: message(
        "What others play here is private. Ask in a server that has added the bot."
    ),
    general.ArrivedLate: message("That was slow to reach me, so nothing was staked. Try it again."),
    general.CheckerNeedsAFile: message(
        "I may not attach files here. In a DM with me, play a round and press **Verify**."
    ),
    general.NotYourRound: message(
        "Only a round's players can review it. `/history` lists your own rounds."
    ),
    general.DeletionMidRound: message(
        "You are in a round in <#{channel_id}>, so nothing was deleted. "
        "Ask again once it has ended: `/blackjack` there brings it back, and it ends by itself "
        "within a day."
    ),
    general.RecordNeedsAFile: message(
        "That record needs a file. Try `/history` where I may attach files."
    ),
    general.ExportNeedsAFile: message(
        "I may not attach files here. Use `/mydata export` in a DM with me."
    ),
    general.ExportUnderWay: message("Your export is on its way. Wait for that one."),
    general.TooManyExports: message("Several exports are being made. Try again in a minute."),
    learning.ChallengeIsGone: message("That challenge is over. `/challenge` opens the latest."),
    learning.AlreadyShared: message("You have shared this result already."),
    learning.NoSurrenderHere: message("This server's casino has no surrender. Pick another topic."),
    learning.PracticeIsGone: message("That practice is over. `/practice` starts another."),
    chips.Banned: message(
        "An admin has banned you from playing in this server. `/mydata` still works."
    ),
    general.AlreadyBanned: message("They are banned already. `/blackjack-admin unban` lifts it."),
    general.NotBanned: message("They are not banned, so nothing was changed."),
    general.RankingHasNoPeriods: message(
        "Only net winnings and wins are ranked by week or month. Choose one, or leave out `period`."
    ),
    games.NotAFinalist: message("Only the finalists play at this table. You can watch."),
    games.TournamentTableIsClosed: message("This table is closed. See the tournament's message."),
    tournaments.TournamentIsOver: message("This tournament is over. `/tournament` opens another."),
    tournaments.SignUpIsOver: message("This tournament has started, so it takes no more entries."),
    tournaments.NotStartedYet: message("This tournament has not started yet."),
    tournaments.NotAnEntrant: message("You are not playing in this tournament."),
    tournaments.NotTheOpener: message(
        "Only whoever opened the tournament, or someone with Manage Messages, can do that."
    ),
    tournaments.PrizeNeedsAManager: message(
        "A prize needs the Manage Server permission. Leave out `prize`, or ask an admin."
    ),
    tournaments.TooFewEntrants: message("A tournament needs two entrants. Wait for another."),
    tournaments.TournamentIsFull: message("This tournament is full, with {most} entrants."),
    tournaments.QualifierIsPlayed: message(
        "You have finished the qualifier, and are in place {place} of {entrants} so far. "
        "The top four are mentioned when the final opens."
    ),
    tournaments.WithdrawingNeedsConfirming: message(
        "The tournament has started. If you withdraw, you cannot come back to it."
    ),
    tournaments.CancellingNeedsConfirming: message(
        "This ends the tournament for everyone, with no winner and no prize."
    ),
    general.UnknownButton: message(
        "This button is not one that I know. Start a game with `/blackjack`."
    ),
    chips.BetHasAmbiguousDot: message(
        "That mark could mean thousands or decimals. Leave it out, as in `1000`."
    ),
    chips.ShareOutOfRange: message("A share of your chips must be above 0% and at most 100%."),
    chips.NoDailyChips: message(
        "This server has turned `/daily` off. An admin can give you chips."
    ),
    chips.BotsHoldNoChips: message("Bots do not play here. Choose a member."),
    games.GameOver: message(
        "This game is over. Start another with `/blackjack`, or see `/history`."
    ),
    games.RolledBack: message(
        "My data was put back to an earlier time, so this game is ended. Bets that were in play "
        "then are returned. Start another with `/blackjack`."
    ),
    games.ChannelFull: message(
        "This channel already has {most_games} games. Join one, or try a thread."
    ),
    games.NoChipsInDMs: message(
        "The casino is only in servers that have added the bot. Try `/blackjack`."
    ),
    games.HandInPlayElsewhere: message(
        "Finish your hand in this channel first: `/blackjack` brings it back."
    ),
    games.SomeoneElsesGame: message(
        "This is someone else's game. Start your own with `/blackjack`."
    ),
    games.NotSeated: message("You have no seat at this table. **Join** takes one."),
    games.AlreadyInTheRound: message(
        "You are in this round already. **Join** is for others, and **Play again** comes after it."
    ),
    games.NoSeatToLeave: message("You have no seat at this table, so there is nothing to leave."),
    games.NoRoomForBot: message("This table is full. Remove a player under **More** to make room."),
    games.JoiningWhileRemoved: message(
        "Your seat ends with this round. Press **Join** when it is over."
    ),
    games.BettingWhileLeaving: message(
        "Your seat here ends with this round. `/blackjack mode:casino` seats you after it."
    ),
    games.ClosingNeedsConfirming: message(
        "A round is in play. Closing the table ends it now, and plays every open hand "
        "automatically."
    ),
    games.DoubleTapAfterBet: message(
        "That looked like a double tap, so no move was made. Press it again."
    ),
    games.DoubleClick: message(
        "That looked like a double click, so nothing was staked. Press it again."
    ),
    games.NoHandInPlay: message("You have no hand in play. Wait for the next round."),
    games.NotYourTurn: message("It is not your turn. The table shows whose it is."),
    games.OthersDecidingInsurance: message(
        "You have answered. Wait for the others to decide on insurance."
    ),
    games.MoveNotAllowed: message(
        "You cannot do that with this hand. Press one of the buttons that are shown."
    ),
    games.HintsOff: message(
        "Hints are turned off in this server. `/strategy` shows the usual play."
    ),
    games.PhraseNeedsSeat: message(
        "A phrase needs a seat. Start a game here with `/blackjack`, then set it."
    ),
    games.PhraseOutOfRange: message("A phrase is 1 to {most_characters} characters. Make one up."),
}

# These are followed by examples of a bet.
_MISTYPED_BETS: dict[type[Refusal], str] = {
    chips.BetTooLong: message("A bet is at most {most_characters} characters long."),
    chips.BetNegative: message("A bet cannot be negative."),
    chips.BetNotANumber: message("That bet is not a number of chips."),
    chips.BetHasStrayComma: message("Thousands are separated in groups of three digits."),
    chips.BetHasAmbiguousLetter: message(
        "That letter stands for different numbers in different languages."
    ),
    chips.BetNotWhole: message("Bets are whole chips."),
}


@singledispatch
def refusal_text(refusal: Refusal, language: Language) -> str:
    if text := _MISTYPED_BETS.get(type(refusal)):
        return words.sentences(language.say(text, **vars(refusal)), language.say(_BET_EXAMPLES))
    return language.say(_TEXTS[type(refusal)], **vars(refusal))


@refusal_text.register
def _(refusal: general.SettingOutOfRange, language: Language) -> str:
    least, most = language.chips(refusal.least), language.chips(refusal.most)
    return language.say(_SETTING_RANGES[refusal.setting], least=least, most=most)


@refusal_text.register
def _(refusal: general.MinimumAboveMaximum, language: Language) -> str:
    return language.say(
        "Nothing was changed: the minimum bet ({least}) would be above the maximum ({most}).",
        least=language.chips(refusal.min_bet),
        most=language.chips(refusal.max_bet),
    )


@refusal_text.register
def _(refusal: chips.BetRefused, language: Language) -> str:
    problem = refusal.problem
    advice = language.say("Choose another bet.")
    if isinstance(problem, chips.BelowMinimum):
        advice = language.say(_REFILLS[refusal.refill], when=words.when(refusal.refill_at))
    return words.sentences(
        language.say("Nothing was staked."), bet_problem_text(problem, language), advice
    )


@refusal_text.register
def _(refusal: chips.NoGiftYet, language: Language) -> str:
    rescue = language.say(
        "As you are broke, you can take {amount} {when}.",
        amount=language.chips(refusal.rescue),
        when=words.when(refusal.rescue_at),
    )
    return words.sentences(
        language.say("You have had today's chips."),
        words.daily_times(refusal.next_daily_at, refusal.streak_lapses_at, language),
        rescue if refusal.rescue else "",
    )


@refusal_text.register
def _(refusal: chips.AmountOutOfRange, language: Language) -> str:
    most = language.chips(refusal.most)
    return language.say("The amount must be from 1 to {most} chips.", most=most)


@refusal_text.register
def _(refusal: chips.TakingTooMuch, language: Language) -> str:
    return language.about_chips(
        "They have only {chips} chip. Take that or less.",
        "They have only {chips} chips. Take that or less.",
        refusal.balance,
    )


@refusal_text.register
def _(refusal: games.ModeTakesNoBets, language: Language) -> str:
    mode = words.mode_title(refusal.mode, language)
    return language.say("{mode} has no chips. Leave out `bet`, or use `mode:casino`.", mode=mode)


@refusal_text.register
def _(refusal: games.CannotJoin, language: Language) -> str:
    command = f"`/blackjack mode:{refusal.mode}`"
    return language.say(_NO_SEAT[refusal.why], command=command)


@refusal_text.register
def _(refusal: games.NotHost, language: Language) -> str:
    host = f"<@{refusal.host_id}>"
    if refusal.moderators_may:
        return language.say(
            "Only the host, or someone with Manage Messages, can do that. Ask {host}.", host=host
        )
    return language.say("Only the host can do that. Ask {host}.", host=host)


@refusal_text.register
def _(refusal: learning.ChallengeCountsAsTaken, language: Language) -> str:
    return language.say(
        "You deleted your data today, so today's challenge counts as taken. The next comes {when}, "
        "and `/practice` is open now.",
        when=words.when(refusal.next_at),
    )


@refusal_text.register
def _(refusal: chips.OnABreak, language: Language) -> str:
    return language.say(
        "You asked for a break from play for chips, which ends {when}. "
        "`/blackjack mode:solo` and `/practice` need none.",
        when=words.when(refusal.until),
    )


@refusal_text.register
def _(refusal: general.PostingTooOften, language: Language) -> str:
    return language.say(
        "You have just posted a tournament. You can again {when}.",
        when=words.when(refusal.again_at),
    )


@refusal_text.register
def _(refusal: tournaments.FinalIsOverThere, language: Language) -> str:
    place = language.say(
        "You finished the qualifier in place {place} of {entrants}.", **vars(refusal)
    )
    there = language.say("Watch the final here: {link}", link=words.link(*refusal.address))
    return words.sentences(place if refusal.place > MAX_SEATS else "", there)


@refusal_text.register
def _(refusal: games.AlreadyReady, language: Language) -> str:
    bet = language.chips(refusal.bet)
    return language.say("You are already in, for {bet}. Wait for the deal.", bet=bet)


@refusal_text.register
def _(refusal: games.InsuranceAnswered, language: Language) -> str:
    if refusal.took_it:
        return language.say("You already took insurance, and that stands for this round.")
    return language.say("You already declined insurance, and that stands for this round.")


@refusal_text.register
def _(refusal: games.MoveTooDear, language: Language) -> str:
    return language.about_chips(
        "That needs {chips} more chip, and you have {balance}. Choose another move.",
        "That needs {chips} more chips, and you have {balance}. Choose another move.",
        refusal.cost,
        balance=language.chips(refusal.balance),
    )


def bet_problem_text(problem: chips.BetProblem, language: Language) -> str:
    match problem:
        case chips.BelowMinimum(min_bet, balance):
            return language.about_chips(
                "The minimum bet of {least} is more than the {chips} chip in hand.",
                "The minimum bet of {least} is more than the {chips} chips in hand.",
                balance,
                least=language.chips(min_bet),
            )
        case chips.OutsideLimits(bet, min_bet, max_bet):
            return language.about_chips(
                "Bets here run from {least} to {chips} chip, not {bet}.",
                "Bets here run from {least} to {chips} chips, not {bet}.",
                max_bet,
                least=language.chips(min_bet),
                bet=language.chips(bet),
            )
        case chips.Lapsed():
            return language.say("The bet lapsed while the table was paused.")
        case chips.Withdrawn():
            return language.say("The bet was withdrawn.")
        case chips.AboveBalance(bet, balance):
            return language.about_chips(
                "A bet of {bet} is more than the {chips} chip in hand.",
                "A bet of {bet} is more than the {chips} chips in hand.",
                balance,
                bet=language.chips(bet),
            )
