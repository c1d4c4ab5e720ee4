"""`/blackjack`, `/help`, and the buttons on a game."""

from contextlib import suppress
from functools import partial
from typing import Literal

import discord
from discord import app_commands

from blackjack.engine.round import Mode, Move
from blackjack.house import admin
from blackjack.house.games import actions, opening, prompts
from blackjack.house.games.game import Phase
from blackjack.house.games.press import Action, Press
from blackjack.house.games.snapshot import Snapshot
from cogs.commands.base import Cog, served
from cogs.dispatch.interactions import (
    DISCORD_FAILURES,
    channel_of,
    guild_of,
    may_attach,
    member_of,
    press_of,
    tell,
)
from cogs.views.game_buttons import bet_modal, host_buttons
from cogs.views.guides import help_text
from cogs.views.ids import Button

ModeName = Literal["solo", "table", "casino"]


class Play(Cog):
    async def cog_load(self) -> None:
        for action in (*Move, *Action):
            self.router.route(action, partial(self._press, action))
        self.router.route(Button.MORE, self._more)
        self.router.route(Button.CHANGE_BET, self._change_bet)

    @app_commands.command(description="Play blackjack, or bring your hand back.")
    @app_commands.describe(
        mode="solo: you and the dealer. table: against each other. casino: for play chips.",
        bet="Deal a casino hand at once: 100, 2.5k, 25%, half or all.",
    )
    @served
    async def blackjack(
        self, interaction: discord.Interaction, mode: ModeName | None = None, bet: str | None = None
    ) -> None:
        request = opening.Request(
            member_of(interaction),
            channel_of(interaction),
            Mode(mode) if mode else None,
            bet,
            may_attach(interaction),
        )
        try:
            opened = await self.house.run(guild_of(interaction), opening.open_game, request)
        finally:
            self.timer.poke()  # even an unconfirmed commit may have started a clock
        await self.timer.display.post(interaction, opened)
        if opened.notice and interaction.response.is_done():
            await tell(interaction, opened.notice)

    @app_commands.command(description="How to start, and the rules of each mode.")
    @served
    async def help(self, interaction: discord.Interaction) -> None:
        options = await self.house.run(guild_of(interaction), admin.current_options)
        await tell(interaction, help_text(options))

    async def _press(
        self, action: Move | Action, interaction: discord.Interaction, *numbers: int
    ) -> None:
        press, guild_id = press_of(interaction, *numbers), guild_of(interaction)
        display = self.timer.display
        async with display.lanes.enter(guild_id, press.game_id) as lane:
            game = await self.house.run(guild_id, actions.take_press, action, press)
            if press.message_id is not None:
                await display.answer(interaction, game, lane)
                return
            with suppress(*DISCORD_FAILURES):  # the table matters more than the panel
                done = _hosting_report(action, press, game)
                await interaction.response.edit_message(content=done, view=None)
            await display.edit(game, lane)

    async def _more(self, interaction: discord.Interaction, *numbers: int) -> None:
        press = press_of(interaction, *numbers)
        game = await self.house.run(guild_of(interaction), prompts.host_panel, press)
        await tell(interaction, "Host tools for this table:", view=host_buttons(game))

    async def _change_bet(self, interaction: discord.Interaction, *numbers: int) -> None:
        press = press_of(interaction, *numbers)
        form = await self.house.run(guild_of(interaction), prompts.bet_form, press)
        await interaction.response.send_modal(bet_modal(form, press.game_id))


def _hosting_report(action: Move | Action, press: Press, game: Snapshot) -> str:
    if game.phase is Phase.CLOSED:
        return "The table is closed."
    if action is Action.CLOSE:
        return "Chips are at stake, so the table closes when this round ends."
    if action is Action.REMOVE:
        if any(seat.member_id == press.detail for seat in game.seats):
            return "Chips are at stake, so that seat is freed when this round ends."
        return "That seat is free. To keep them from joining again, lock the table."
    return "The table is locked: nobody new can join." if game.locked else "The table is unlocked."
