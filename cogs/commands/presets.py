"""The presets of casino rules, as commands offer them and buttons number them."""

from discord import app_commands

from blackjack.engine.rules import PRESETS, Rules
from blackjack.house.refusal import UnknownButton

# Commands are synced before the coach has started, so a test holds these edges to the odds.
PRESET_CHOICES = [
    app_commands.Choice(name="Standard (house edge 0.33%)", value="standard"),
    app_commands.Choice(name="Las Vegas Strip (house edge 0.35%)", value="las-vegas-strip"),
    app_commands.Choice(name="Atlantic City (house edge 0.35%)", value="atlantic-city"),
    app_commands.Choice(name="European (house edge 0.66%)", value="european"),
]


def number_of(preset: str | None) -> int:
    """A preset's number in a button's id. Zero stands for the server's own rules."""
    return list(PRESETS).index(preset) + 1 if preset else 0


def rules_numbered(number: int) -> Rules | None:
    if not 0 <= number <= len(PRESETS):
        raise UnknownButton
    return [None, *PRESETS.values()][number]
