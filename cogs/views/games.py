"""What delivery sends about any game. This is the one list of the kinds that views know."""

from blackjack.house.live.reminders import Reminder
from blackjack.house.live.snapshot import Snapshot
from blackjack.house.tables.snapshot import TableSnapshot
from blackjack.house.tournaments.snapshot import TournamentSnapshot
from blackjack.house.tournaments.stage_table import StageDetails

from . import words
from .language import Language
from .payload import Payload
from .table import message as table_message
from .table.text import TableText
from .tournament import tables as stage_tables
from .tournament.message import tournament_payload


def game_payload(game: Snapshot, language: Language, closing_line: str | None = None) -> Payload:
    """The whole of a game's message. `closing_line` replaces a closed table's last words."""
    match game:
        case TournamentSnapshot():
            return tournament_payload(game, language)
        case TableSnapshot(details=StageDetails() as stage):
            return stage_tables.stage_payload(game, stage, language)
        case TableSnapshot():
            return table_message.table_payload(TableText(game, language, closing_line))
    raise TypeError(f"no view shows a {type(game).__name__}")


def left_behind_payload(
    result: Snapshot, game: Snapshot, message_id: int, language: Language
) -> Payload:
    """The result that stays on an older post, once the game is at `message_id`."""
    there = words.link(game.guild_id, game.channel_id, message_id)
    note = language.say("This game has moved down: {link}", link=there)
    if not game.has_channel:  # so its address is not known, or it has none
        note = language.say("This game has moved down.")
    return game_payload(result, language, note)


def reminder_text(reminder: Reminder, language: Language) -> str:
    game = reminder.game
    call = language.say(
        "{names}, the table is waiting. Time runs out {when}: {link}",
        names=language.listed(f"<@{member_id}>" for member_id in reminder.member_ids),
        when=words.deadline(game, language),
        link=words.link(game.guild_id, game.channel_id, game.message_id or 0),
    )
    is_a_stage = isinstance(game, TableSnapshot) and isinstance(game.details, StageDetails)
    way_back = stage_tables.WAY_BACK if is_a_stage else table_message.WAY_BACK
    return f"{call}\n-# {language.say(way_back)}"


def summons_text(game: Snapshot, member_ids: list[int], language: Language) -> str:
    """The call to a tournament's stage. The words come first, as a notification shows little."""
    there = words.link(game.guild_id, game.channel_id, game.message_id or 0)
    if isinstance(game, TournamentSnapshot):
        call = language.say("The tournament has begun. Press **Play**: {link}", link=there)
    else:
        call = language.say("You are in the final. Place your bet: {link}", link=there)
    return call + "\n" + " ".join(f"<@{member_id}>" for member_id in member_ids)
