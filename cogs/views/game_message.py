"""Everything that is sent about a game."""

from functools import partial

import discord

from blackjack.house.games.phases import Phase
from blackjack.house.games.snapshot import Snapshot
from blackjack.house.games.timeouts import Reminder
from cogs.views import words
from cogs.views.game_buttons import game_buttons
from cogs.views.game_picture import scene_of, table_picture
from cogs.views.game_text import game_text
from cogs.views.language import Language
from cogs.views.payload import BY_RESULT, IN_PLAY, OPEN, OVER, Payload
from cogs.views.tournament import board_payload
from cogs.views.tournament_tables import summoned


def game_payload(game: Snapshot, language: Language, closing_line: str | None = None) -> Payload:
    """The whole of a game's message. `closing_line` replaces a closed game's last words."""
    if game.contest and game.is_a_board:
        return board_payload(game, game.contest, language)
    picture = table_picture(partial(scene_of, game), language) if game.with_picture else None
    text, mentions = (
        game_text(game, language, closing_line),
        () if game.was_posted else summoned(game),
    )
    return Payload(text, _accent(game), game_buttons(game, language), picture, mentions)


def moved_payload(
    game: Snapshot, message_id: int, language: Language, left_behind: Snapshot | None = None
) -> Payload:
    """What an older message becomes once the game is at `message_id`."""
    there = words.link(game.guild_id, game.channel_id, message_id)
    note = language.say("This game has moved down: {link}", link=there)
    if not game.has_channel:  # so its address is not known, or it has none
        note = language.say("This game has moved down.")
    return game_payload(left_behind, language, note) if left_behind else Payload(f"-# {note}")


def _accent(game: Snapshot) -> discord.Colour:
    if game.phase is Phase.CLOSED:
        return OVER
    if game.phase.in_play:
        return IN_PLAY
    if game.round and game.round.counts and game.is_lone:
        return BY_RESULT[game.round.results[0].sign]
    return OPEN


def reminder_text(reminder: Reminder, guild_id: int, language: Language) -> str:
    call = language.say(
        "{names}, the table is waiting. Time runs out {when}: {link}",
        names=language.listed(f"<@{member_id}>" for member_id in reminder.member_ids),
        when=words.when(reminder.deadline),
        link=words.link(guild_id, reminder.channel_id, reminder.message_id),
    )
    if reminder.stands_alone:
        way_back = language.say("If the table is gone, `/blackjack` brings it back.")
    else:
        way_back = language.say("If the table is gone, the tournament's **Play** brings it back.")
    return f"{call}\n-# {way_back}"


def hand_came_first_text(language: Language) -> str:
    return language.say(
        "You have a hand in play here, so that comes first. Nothing new was staked."
    )
