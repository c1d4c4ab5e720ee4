"""Refusals in words: each says why, and what to do instead. Most subjects have their own."""

from blackjack.house import refusal as refusals
from blackjack.house.live.refusals import GameOver, MessageIsBlocked, PostingTooOften, RolledBack
from blackjack.house.refusal import Refusal
from blackjack.house.tables.advice import Advised

from . import words
from .admin import refusals as admin
from .chips import refusals as chips
from .coach import refusals as coach
from .language import Language, message
from .names import escaped
from .table import message as table_message
from .table import refusals as table
from .tournament import refusals as tournament
from .tournament import tables as stages

_SETTING_RANGES = {
    "min_bet": message("Nothing was changed: the minimum bet must be from {least} to {most}."),
    "max_bet": message("Nothing was changed: the maximum bet must be from {least} to {most}."),
    "starting_chips": message(
        "Nothing was changed: starting chips must be from {least} to {most}."
    ),
    "daily_chips": message("Nothing was changed: daily chips must be from {least} to {most}."),
}
_TEXTS: dict[type[Refusal], str] = {
    refusals.TurnOutOfRange: message(
        "Nothing was changed: a turn must be {least_seconds} to {most_seconds} seconds."
    ),
    refusals.SurrenderNeedsAHoleCard: message(
        "Nothing was changed: without a hole card, there is no surrender. Turn on `hole_card` too."
    ),
    refusals.NothingToSet: message(
        "Choose a setting to change. `/blackjack-admin show` lists them."
    ),
    refusals.NotAManager: message("That needs the Manage Server permission. Ask an admin."),
    refusals.NotInAServer: message(
        "Chips belong to a server. Use this in one that has added the bot."
    ),
    refusals.AlreadyReset: message("The economy has already been reset since you asked."),
    refusals.NoSuchPage: message("There is no page {page}. Try an earlier one."),
    refusals.RoundNotKept: message(
        "That round is no longer kept. `/history` lists the recent ones."
    ),
    refusals.SomeoneElsesDMs: message(
        "What others play here is private. Ask in a server that has added the bot."
    ),
    refusals.ArrivedLate: message("That reached me too late, so no bet was made. Try again."),
    refusals.CheckerNeedsAFile: message(
        "I may not attach files here. In a DM with me, play a round and press **Verify**."
    ),
    refusals.NotYourRound: message(
        "Only a round's players can review it. `/history` lists your own rounds."
    ),
    refusals.RecordNeedsAFile: message(
        "That record needs a file. Try `/history` where I may attach files."
    ),
    refusals.ExportNeedsAFile: message(
        "I may not attach files here. Use `/mydata export` in a DM with me."
    ),
    refusals.ExportUnderWay: message("Your export is on its way. Wait for that one."),
    refusals.TooManyExports: message("Several exports are being made. Try again in a minute."),
    refusals.AlreadyBanned: message("They are banned already. `/blackjack-admin unban` lifts it."),
    refusals.NotBanned: message("They are not banned, so nothing was changed."),
    refusals.RankingHasNoPeriods: message(
        "Only net winnings and wins are ranked by week or month. Choose one, or leave out `period`."
    ),
    refusals.UnknownButton: message(
        "This button no longer works. `/blackjack` brings your game back, or starts one."
    ),
    MessageIsBlocked: message(
        "This server's AutoMod blocks this game's message, so it is paused. Ask a moderator."
    ),
    GameOver: message("This game is over. Start another with `/blackjack`, or see `/history`."),
    RolledBack: message(
        "My data was restored from a backup, so this game has ended. Open bets are paid "
        "back. Start another with `/blackjack`."
    ),
}


def _general_text(refusal: Refusal, language: Language) -> str | None:
    """Word a refusal, or return None if it is on another subject."""
    match refusal:
        case refusals.SettingOutOfRange():
            least, most = language.chips(refusal.least), language.chips(refusal.most)
            return language.say(_SETTING_RANGES[refusal.setting], least=least, most=most)
        case PostingTooOften():
            return language.say(
                "That is too many posts in one minute. Use your last message, or try again {when}.",
                when=words.when(refusal.again_at),
            )
        case refusals.DeletionMidRound():
            wait = language.say(
                "You are in a round in <#{channel_id}>, so nothing was deleted. Ask again once it "
                "has ended.",
                channel_id=refusal.channel_id,
            )
            way_back = table_message.WAY_BACK if refusal.is_found_by_command else stages.WAY_BACK
            return words.sentences(wait, language.say(way_back))
        case refusals.UnknownTimeZone():
            return language.say(
                "Nothing was changed: I know no time zone called **{name}**. Type your country "
                "or its capital in English, and pick from the list.",
                name=escaped(refusal.typed),
            )
        case Advised():
            advice = table.advice_text(refusal.advice, language) if refusal.advice else ""
            return words.sentences(refusal_text(refusal.reason, language), advice)
        case refusals.MinimumAboveMaximum():
            return language.say(
                "Nothing was changed: the minimum bet ({least}) would be above the maximum "
                "({most}).",
                least=language.chips(refusal.min_bet),
                most=language.chips(refusal.max_bet),
            )
    text = _TEXTS.get(type(refusal))
    return text and language.say(text, **vars(refusal))


def refusal_text(refusal: Refusal, language: Language) -> str:
    subjects = (admin, chips, coach, table, tournament)
    for word in (_general_text, *(subject.refusal_text for subject in subjects)):
        if text := word(refusal, language):
            return text
    raise LookupError(f"no view words {refusal!r}")
