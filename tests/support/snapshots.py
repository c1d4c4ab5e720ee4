"""Messages as reviewed text files. `make snapshots` rewrites them; read the diff."""

import os
import re
from pathlib import Path

import discord

from cogs.views.words import AS_TEXT
from tests.support.components import CONTAINER, of_type
from tests.support.simulated import components, text_of

_FOLDER = Path(__file__).parents[1] / "snapshots"
_CHANGING_PARTS = {
    r"\b[0-9a-f]{64}\b": "<hash>",
    r"<t:\d+:[RfF]>": "<time>",
    r"https://discord\.com/channels/\S+": "<link>",
    r"(?<=[:@#&])\d{12,19}\b": "<id>",
    AS_TEXT: "",
}


def without_times(text):
    """The text as it is compared: a deadline moves when lost time is given back."""
    return re.sub(r"<t:\d+:R>", "", text).replace("\N{NO-BREAK SPACE}", " ")


class Snapshots:
    def __init__(self):
        self._blocks = []

    def add(self, title, shown):
        """`shown` is text, a message, a game, or the result of a press."""
        text = shown if isinstance(shown, str) else _describe(shown)
        for pattern, stand_in in _CHANGING_PARTS.items():
            text = re.sub(pattern, stand_in, text)
        self._blocks.append(f"==== {title}\n{text}\n")

    @property
    def text(self):
        return "\n".join(self._blocks)

    def check(self, name):
        file, text = _FOLDER / f"{name}.txt", self.text
        if os.environ.get("REWRITE_SNAPSHOTS"):
            file.write_text(text, encoding="utf-8", newline="\n")
        assert text == file.read_text(encoding="utf-8"), "if this is meant, run `make snapshots`"


def message_of(shown):
    """The message of a game, of an answer, or of the result of a press."""
    message = getattr(shown, "response", shown)
    return getattr(message, "message", message)


def _describe(shown):
    message = message_of(shown)
    lines = ["(private)"] if message.flags.ephemeral else []
    parts = components(message)
    lines += (f"(accent #{box['accent_color']:06x})" for box in of_type(CONTAINER, parts))
    lines.append(text_of(message))
    lines += (f"file {each.filename}: {each.description}" for each in message.attachments)
    lines += (" ".join(map(_button, row["components"])) for row in of_type(1, parts))
    return "\n".join(lines)


def _button(button):
    if "options" in button:
        return "<" + " | ".join(each["label"] for each in button["options"]) + ">"
    state = "off" if button.get("disabled") else discord.ButtonStyle(button["style"]).name
    return f"[{button['label']} | {state} | {button['custom_id']}]"
