"""Everything that is sent about a game."""

from typing import NamedTuple

import discord

from blackjack.house.games.actions import Action, Close, Remove
from blackjack.house.games.phases import Phase
from blackjack.house.games.snapshot import Snapshot
from blackjack.house.games.timeouts import Reminder
from blackjack.picture.scene import Scene
from cogs.views import words
from cogs.views.game_buttons import game_buttons
from cogs.views.game_picture import alt_text, scene_of
from cogs.views.game_text import game_text
from cogs.views.language import Language


class Picture(NamedTuple):
    scene: Scene
    alt_text: str


class Payload(NamedTuple):
    content: str
    view: discord.ui.View
    picture: Picture | None = None


def game_payload(game: Snapshot, language: Language) -> Payload:
    """The whole of a game's message."""
    picture = None
    if game.with_picture:
        scene = scene_of(game, language)
        picture = Picture(scene, alt_text(scene, language))
    return Payload(game_text(game, language), game_buttons(game, language), picture)


def moved_text(
    game: Snapshot, message_id: int, language: Language, left_behind: Snapshot | None = None
) -> str:
    """What an older message says once the game is at `message_id`."""
    there = words.link(game.guild_id, game.channel_id, message_id)
    note = "-# " + language.say("This game has moved down: {link}", link=there)
    return game_text(left_behind, language, note) if left_behind else note


def reminder_text(reminder: Reminder, guild_id: int, language: Language) -> str:
    return language.say(
        "{names}, the table is waiting. Time runs out {when}: {link}\n"
        "-# If the table is gone, `/blackjack` brings it back.",
        names=language.listed(f"<@{member_id}>" for member_id in reminder.member_ids),
        when=words.when(reminder.deadline),
        link=words.link(guild_id, reminder.channel_id, reminder.message_id),
    )


def hand_came_first_text(language: Language) -> str:
    return language.say(
        "You have a hand in play here, so that comes first. Nothing new was staked."
    )


def host_panel_text(language: Language) -> str:
    return language.say("Host tools for this table:")


def hosting_report(action: Action, game: Snapshot, language: Language) -> str:
    """What became of a press on the host's panel."""
    say = language.say
    if game.phase is Phase.CLOSED:
        return say("The table is closed.")
    if isinstance(action, Close):
        return say("Chips are at stake, so the table closes when this round ends.")
    if isinstance(action, Remove):
        if any(seat.member_id == action.member_id for seat in game.seats):
            return say("Chips are at stake, so that seat is freed when this round ends.")
        return say("That seat is free. To keep them from joining again, lock the table.")
    if game.locked:
        return say("The table is locked: nobody new can join.")
    return say("The table is unlocked.")
