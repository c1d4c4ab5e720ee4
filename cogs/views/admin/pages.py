"""The two pages of `/blackjack-admin show`."""

from collections.abc import Mapping

import discord

from blackjack.house.chips.activity import Activity
from blackjack.house.chips.refusals import RoleProblem
from blackjack.values.reward import Reward
from blackjack.values.series import Series

from .. import words
from ..components import ButtonSpec, button_rows
from ..ids import Button, make_id
from ..language import Language
from ..tournament import series
from .activity import activity_text
from .replies import reward_lines


def settings_page(
    settings: str,
    weekly: list[Series],
    rewards: Mapping[Reward, RoleProblem | None],
    language: Language,
) -> tuple[str, discord.ui.View]:
    lines = (settings, *series.series_lines(weekly, language), *reward_lines(rewards, language))
    other_page = ButtonSpec(language.say("Is anybody playing?"), make_id(Button.ACTIVITY))
    buttons = button_rows([other_page], series.ending_buttons(weekly, language))
    return "\n".join(lines)[: words.MAX_CONTENT], buttons


def activity_page(spans: list[Activity], language: Language) -> tuple[str, discord.ui.View]:
    other_page = ButtonSpec(language.say("Settings"), make_id(Button.SETTINGS))
    return activity_text(spans, language), button_rows([other_page])
