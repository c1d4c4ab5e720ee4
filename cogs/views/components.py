"""Components that live on the message and in the database, never in this process's memory."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ComponentType

from cogs.views.ids import Button, make_id
from cogs.views.language import Language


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
_Json = dict[str, Any]


def button_rows(*rows: Sequence[ButtonSpec]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(filter(None, rows)):
        for spec in row:
            view.add_item(_button(spec, number))
    view.stop()  # or discord.py would keep it for good; presses are routed by their ids
    return view


class Box(discord.ui.LayoutView):
    """A Components V2 message: its text, its picture and its buttons, in one container.

    Every press sends one, so it is written straight as Discord's JSON. discord.py's items cost
    many times as much to build.
    """

    def __init__(
        self, text: str, accent: discord.Colour, rows: Rows = (), picture: PictureSpec | None = None
    ) -> None:
        super().__init__(timeout=None)
        self.stop()
        parts: list[_Json] = [{"type": ComponentType.text_display.value, "content": text}]
        if picture:
            item = {"media": {"url": picture.address}, "description": picture.alt_text}
            parts.append({"type": ComponentType.media_gallery.value, "items": [item]})
        for row in filter(None, rows):
            buttons = [_button_json(spec) for spec in row]
            parts.append({"type": ComponentType.action_row.value, "components": buttons})
        self._json: _Json = {
            "type": ComponentType.container.value,
            "accent_color": accent.value,
            "components": parts,
        }

    def to_components(self) -> list[_Json]:
        return [self._json]

    def has_components_v2(self) -> bool:
        return True


def confirmation(label: str, custom_id: str, language: Language) -> discord.ui.View:
    return button_rows(
        [
            ButtonSpec(label, custom_id, ButtonStyle.danger),
            ButtonSpec(language.say("Cancel"), make_id(Button.CANCEL)),
        ]
    )


def page_buttons(
    page: int, has_more: bool, custom_id: Callable[[int], str], language: Language
) -> list[ButtonSpec]:
    """Both are shown, or neither, so that Next stays under the finger."""
    if page == 1 and not has_more:
        return []
    return [
        ButtonSpec(language.say("Previous"), custom_id(page - 1), enabled=page > 1),
        ButtonSpec(language.say("Next"), custom_id(page + 1), enabled=has_more),
    ]


def _button(spec: ButtonSpec, row: int) -> discord.ui.Button[Any]:
    label, custom_id, style, enabled = spec
    return discord.ui.Button(
        label=label, custom_id=custom_id, style=style, disabled=not enabled, row=row
    )


def _button_json(spec: ButtonSpec) -> _Json:
    return {
        "type": ComponentType.button.value,
        "style": spec.style.value,
        "label": spec.label,
        "custom_id": spec.custom_id,
        "disabled": not spec.enabled,
    }
