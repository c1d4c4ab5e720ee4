"""Components that live on the message and in the database, never in this process's memory."""

from collections.abc import Sequence
from typing import NamedTuple

import discord
from discord import ButtonStyle

from cogs.views.ids import Button, make_id
from cogs.views.language import Language


class ButtonSpec(NamedTuple):
    label: str
    custom_id: str
    style: ButtonStyle = ButtonStyle.secondary
    enabled: bool = True


def button_rows(*rows: Sequence[ButtonSpec]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(filter(None, rows)):
        for label, custom_id, style, enabled in row:
            view.add_item(
                discord.ui.Button(
                    label=label, custom_id=custom_id, style=style, disabled=not enabled, row=number
                )
            )
    view.stop()  # or discord.py would keep it for good; presses are routed by their ids
    return view


def confirmation(label: str, custom_id: str, language: Language) -> discord.ui.View:
    return button_rows(
        [
            ButtonSpec(label, custom_id, ButtonStyle.danger),
            ButtonSpec(language.say("Cancel"), make_id(Button.CANCEL)),
        ]
    )
