"""Components that live on the message and in the database, never in this process's memory."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ui

from .ids import Button, make_id
from .language import Language


class ButtonSpec(NamedTuple):
    label: str
    custom_id: str
    style: ButtonStyle = ButtonStyle.secondary
    enabled: bool = True


class PictureSpec(NamedTuple):
    """A picture in a message."""

    address: str
    alt_text: str


Rows = Sequence[Sequence[ButtonSpec]]


def button_rows(*rows: Sequence[ButtonSpec]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(filter(None, rows)):
        for spec in row:
            view.add_item(_button(spec, number))
    view.stop()  # or discord.py would keep it for good; presses are routed by their ids
    return view


class MenuChoice(NamedTuple):
    label: str
    custom_id: str  # of the button that choosing it presses
    description: str | None = None
    is_chosen: bool = False


def add_menu(view: discord.ui.View, prompt: str, choices: Sequence[MenuChoice]) -> discord.ui.View:
    """Put a menu below the view's buttons, if there is anything to choose."""
    options = [
        discord.SelectOption(label=label, value=value, description=about, default=is_chosen)
        for label, value, about, is_chosen in choices
    ]
    if options:
        view.add_item(
            ui.Select(custom_id=make_id(Button.MENU), placeholder=prompt, options=options)
        )
    return view


def container(
    text: str, accent: discord.Colour, rows: Rows = (), picture: PictureSpec | None = None
) -> ui.LayoutView:
    """Build a Components V2 message: its text, its picture and its buttons, in one container."""
    parts: list[ui.Item[Any]] = [ui.TextDisplay(text)]
    if picture:
        item = discord.MediaGalleryItem(picture.address, description=picture.alt_text)
        parts.append(ui.MediaGallery(item))
    parts += (ui.ActionRow(*map(_button, row)) for row in rows if row)
    view = ui.LayoutView(timeout=None).add_item(ui.Container(*parts, accent_colour=accent))
    view.stop()
    return view


def confirmation(label: str, custom_id: str, language: Language) -> discord.ui.View:
    return button_rows(
        [
            ButtonSpec(label, custom_id, ButtonStyle.danger),
            ButtonSpec(language.say("Go back"), make_id(Button.CANCEL)),
        ]
    )


def page_buttons(
    page: int, has_more: bool, custom_id: Callable[[int], str], language: Language
) -> list[ButtonSpec]:
    """Previous and Next. Both are shown, or neither, so that Next stays under the finger."""
    if page == 1 and not has_more:
        return []
    return [
        ButtonSpec(language.say("Previous"), custom_id(page - 1), enabled=page > 1),
        ButtonSpec(language.say("Next"), custom_id(page + 1), enabled=has_more),
    ]


def _button(spec: ButtonSpec, row: int | None = None) -> discord.ui.Button[Any]:
    label, custom_id, style, enabled = spec
    return discord.ui.Button(
        label=label, custom_id=custom_id, style=style, disabled=not enabled, row=row
    )
