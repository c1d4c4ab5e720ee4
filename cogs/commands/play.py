"""`/blackjack`, and the buttons on a table."""

from contextlib import suppress
from functools import partial

import discord
from discord import app_commands

from blackjack.house.live.requests import Press
from blackjack.house.refusal import ArrivedLate, Refusal, UnknownButton
from blackjack.house.tables import actions
from blackjack.house.tables.actions import Action
from blackjack.house.tables.modes.registry import MODE_FOR_A_BET, MODES
from blackjack.house.tables.opening import Choices, open_table
from blackjack.house.tables.panel import open_bet_form, open_panel
from blackjack.house.tables.press import take_press
from blackjack.house.tables.refusals import ClosingNeedsConfirming

from ..dispatch.failures import DISCORD_FAILURES
from ..dispatch.interactions import (
    command_of,
    guild_of,
    language_of,
    press_of,
    typed_in,
)
from ..dispatch.lateness import seems_expired
from ..dispatch.replies import in_time, reply_privately, rewrite
from ..views.ids import ACTION_NAMES, Button, parse_action
from ..views.refusals import refusal_text
from ..views.table import panel
from ..views.table.buttons import bet_modal
from ..views.table.message import hand_came_first_text
from .base import Cog, served

MODE_CHOICES = [app_commands.Choice(name=name, value=name) for name in MODES]

ON_THE_PANEL = (actions.Leave, actions.Remove, actions.Lock, actions.Unlock, actions.Close)


class Play(Cog):
    def set_up(self) -> None:
        for name in ACTION_NAMES:
            self.router.route(name, partial(self._press, name))
        self.router.route(Button.FOR_CHIPS, self._play_for_chips)
        self.router.route(Button.MORE, self._more)
        self.router.route(Button.CHANGE_BET, self._change_bet)

    @app_commands.command(description="Play blackjack, or bring your hand back.")
    @app_commands.describe(
        mode="solo: you and the dealer. table: against each other. casino: for play chips.",
        bet="Deal a casino hand at once: 100, 2.5k, 25%, half or all.",
        private="Play alone, in a message that only you see.",
    )
    @app_commands.choices(mode=MODE_CHOICES)
    @served
    async def blackjack(
        self,
        interaction: discord.Interaction,
        mode: str | None = None,
        bet: str | None = None,
        private: bool | None = None,
    ) -> None:
        if bet is not None and seems_expired(interaction):
            raise ArrivedLate  # its member has been told that it failed
        await self._open(interaction, Choices(mode, bet, private))

    async def _open(self, interaction: discord.Interaction, choices: Choices) -> None:
        house = self.house.once_for(interaction.id)
        opening = house.run(guild_of(interaction), open_table, command_of(interaction), choices)
        opened = await self.display.post(interaction, opening)
        if opened.other_came_first and interaction.response.is_done():
            await reply_privately(interaction, hand_came_first_text(language_of(interaction)))

    async def _press(
        self,
        name: str,
        interaction: discord.Interaction,
        game_id: int,
        round_number: int,
        number: int,
    ) -> None:
        action = parse_action(name, number, typed_in(interaction))
        press = press_of(interaction, game_id, round_number)
        is_on_the_panel = not (interaction.message and interaction.message.flags.components_v2)
        if is_on_the_panel != isinstance(action, ON_THE_PANEL):
            raise UnknownButton
        if is_on_the_panel:
            await self._press_on_the_panel(interaction, action, press._replace(message_id=None))
            return
        is_form = isinstance(action, actions.SetBet)  # which names no decision, so could repeat
        house = self.house.once_for(interaction.id) if is_form else self.house
        taking = house.run(guild_of(interaction), take_press, action, press)
        try:
            await self.display.update(interaction, game_id, taking)
        except Refusal:
            await self.resume_if_paused(interaction, press)
            raise

    async def _press_on_the_panel(
        self, interaction: discord.Interaction, action: Action, press: Press
    ) -> None:
        language = language_of(interaction)
        try:
            table = await self.house.run(guild_of(interaction), take_press, action, press)
        except ClosingNeedsConfirming as question:
            buttons = panel.closing_buttons(press, language)
            await rewrite(interaction, content=refusal_text(question, language), view=buttons)
            return
        with suppress(*DISCORD_FAILURES):  # the table matters more than the panel
            report = panel.report(action, press.member.id, table, language)
            await rewrite(interaction, content=report, view=None)
        await self.display.redraw(table.guild_id, table.game_id)

    async def _more(
        self, interaction: discord.Interaction, game_id: int, round_number: int, _: int
    ) -> None:
        press, language = press_of(interaction, game_id, round_number), language_of(interaction)
        await self.resume_if_paused(interaction, press)
        behind = await self.house.run(guild_of(interaction), open_panel, press)
        text = panel.panel_text(behind, language)
        await reply_privately(interaction, text, view=panel.panel_buttons(behind, language))

    async def _play_for_chips(self, interaction: discord.Interaction, is_private: int) -> None:
        await self._open(interaction, Choices(MODE_FOR_A_BET.name, private=bool(is_private)))

    async def _change_bet(
        self, interaction: discord.Interaction, game_id: int, round_number: int, _: int
    ) -> None:
        press = press_of(interaction, game_id, round_number)
        try:
            form = await self.house.run(guild_of(interaction), open_bet_form, press)
        except Refusal:
            await self.resume_if_paused(interaction, press)
            raise
        modal = bet_modal(form, game_id, language_of(interaction))
        await in_time(interaction.response.send_modal(modal))
