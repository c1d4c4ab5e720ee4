"""`/blackjack`, `/help`, and the buttons on a game."""

from contextlib import suppress
from functools import partial

import discord
from discord import app_commands

from blackjack.house import admin
from blackjack.house.games import opening, pressing, prompts
from blackjack.house.games.actions import Action
from blackjack.house.games.modes.registry import MODES
from blackjack.house.games.press import Press
from blackjack.house.refusal import ArrivedLate, Refusal
from cogs.commands.base import Cog, served
from cogs.dispatch.failures import DISCORD_FAILURES
from cogs.dispatch.interactions import (
    channel_of,
    guild_of,
    language_of,
    may_attach,
    member_of,
    press_of,
    token_of,
    typed_in,
)
from cogs.dispatch.lateness import seems_expired
from cogs.dispatch.replies import in_time, rewrite, tell
from cogs.views import game_message
from cogs.views.game_buttons import bet_modal, host_buttons
from cogs.views.guides import help_text
from cogs.views.ids import ACTION_NAMES, Button, parse_action

MODE_CHOICES = [app_commands.Choice(name=name, value=name) for name in MODES]


class Play(Cog):
    async def cog_load(self) -> None:
        for name in ACTION_NAMES:
            self.router.route(name, partial(self._press, name))
        self.router.route(Button.MORE, self._more)
        self.router.route(Button.CHANGE_BET, self._change_bet)

    @app_commands.command(description="Play blackjack, or bring your hand back.")
    @app_commands.describe(
        mode="solo: you and the dealer. table: against each other. casino: for play chips.",
        bet="Deal a casino hand at once: 100, 2.5k, 25%, half or all.",
    )
    @app_commands.choices(mode=MODE_CHOICES)
    @served
    async def blackjack(
        self, interaction: discord.Interaction, mode: str | None = None, bet: str | None = None
    ) -> None:
        if bet is not None and seems_expired(interaction):
            raise ArrivedLate  # its member has been told that it failed
        request = opening.Request(
            member_of(interaction),
            channel_of(interaction),
            mode,
            bet,
            may_attach(interaction),
            interaction.id,
            token_of(interaction),
        )
        house = self.house.once_for(interaction.id)
        opened = await self.display.post(
            interaction, house.run(guild_of(interaction), opening.open_game, request)
        )
        if opened.hand_came_first and interaction.response.is_done():
            await tell(interaction, game_message.hand_came_first_text(language_of(interaction)))

    @app_commands.command(description="How to start, and the rules of each mode.")
    @served
    async def help(self, interaction: discord.Interaction) -> None:
        options = await self.house.run(guild_of(interaction), admin.current_options)
        await tell(interaction, help_text(options, language_of(interaction)))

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
        if press.message_id is None:
            await self._press_on_the_panel(interaction, action, press)
            return
        taking = self.house.run(guild_of(interaction), pressing.take_press, action, press)
        try:
            await self.display.update(interaction, game_id, taking)
        except Refusal:
            await self.resume_if_paused(interaction, press)
            raise

    async def _press_on_the_panel(
        self, interaction: discord.Interaction, action: Action, press: Press
    ) -> None:
        game = await self.house.run(guild_of(interaction), pressing.take_press, action, press)
        with suppress(*DISCORD_FAILURES):  # the table matters more than the panel
            report = game_message.hosting_report(action, game, language_of(interaction))
            await rewrite(interaction, content=report, view=None)
        await self.display.redraw(game.guild_id, game.game_id)

    async def _more(
        self, interaction: discord.Interaction, game_id: int, round_number: int, _: int
    ) -> None:
        press, language = press_of(interaction, game_id, round_number), language_of(interaction)
        await self.resume_if_paused(interaction, press)
        game = await self.house.run(guild_of(interaction), prompts.host_panel, press)
        text = game_message.host_panel_text(language)
        await tell(interaction, text, view=host_buttons(game, language))

    async def _change_bet(
        self, interaction: discord.Interaction, game_id: int, round_number: int, _: int
    ) -> None:
        press = press_of(interaction, game_id, round_number)
        try:
            form = await self.house.run(guild_of(interaction), prompts.bet_form, press)
        except Refusal:
            await self.resume_if_paused(interaction, press)
            raise
        modal = bet_modal(form, game_id, language_of(interaction))
        await in_time(interaction.response.send_modal(modal))
