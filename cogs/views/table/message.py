"""A table's whole message, and the other things that are sent about it."""

from functools import partial

import discord

from blackjack.house.tables.phases import Phase
from blackjack.house.tables.snapshot import TableSnapshot

from ..language import Language, message
from ..payload import BY_RESULT, IN_PLAY, OPEN, OVER, Payload
from .buttons import table_buttons
from .picture import scene_of, table_picture
from .text import TableText

WAY_BACK = message("If the table is gone, `/blackjack` brings it back.")


def table_payload(text: TableText, motto: str = "") -> Payload:
    """The message that goes with a table's text. `motto` replaces its mode's in the picture."""
    table, language = text.table, text.language
    scene_in = partial(scene_of, table, own_motto=motto)
    picture = table_picture(scene_in, language) if table.with_picture else None
    return Payload(str(text), _accent(table), table_buttons(table, language), picture)


def _accent(table: TableSnapshot) -> discord.Colour:
    if table.phase is Phase.CLOSED:
        return OVER
    if table.phase.in_play:
        return IN_PLAY
    if table.round and table.round.counts and table.is_lone:
        return BY_RESULT[table.round.results[0].sign]
    return OPEN


def hand_came_first_text(language: Language) -> str:
    return language.say("Finish this hand first. No new bet was made.")
