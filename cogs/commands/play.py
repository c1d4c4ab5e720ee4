"""`/blackjack`, and the buttons on a table."""

from contextlib import suppress
from functools import partial

import discord
from discord import app_commands

from blackjack.engine.chips import TENTHS
from blackjack.errors import DatabaseUnavailableError
from blackjack.house.chips.suggestions import suggest_bets
from blackjack.house.live.requests import Opened, Press
from blackjack.house.refusal import ArrivedLate, Refusal, UnknownButton
from blackjack.house.tables import actions
from blackjack.house.tables.actions import Action
from blackjack.house.tables.modes.registry import MODES
from blackjack.house.tables.opening import Choices, open_table, play_for_chips
from blackjack.house.tables.panel import open_bet_form, open_panel, show_hashes
from blackjack.house.tables.press import take_press
from blackjack.house.tables.refusals import ClosingNeedsConfirming
from blackjack.values.shards import NO_GUILD

from ..dispatch.deferral import deferral_of
from ..dispatch.failures import DISCORD_FAILURES
from ..dispatch.interactions import (
    guild_of,
    language_of,
    press_of,
    typed_in,
)
from ..dispatch.lateness import seems_expired
from ..dispatch.replies import in_time, reply_privately, rewrite
from ..views.catalogues import language_for
from ..views.ids import ACTION_NAMES, Button, parse_action
from ..views.notation import notation_of
from ..views.refusals import refusal_text
from ..views.table import panel
from ..views.table.buttons import bet_modal
from ..views.table.message import hand_came_first_text
from .base import Cog, served

MODE_CHOICES = [app_commands.Choice(name=name, value=name) for name in MODES]

SUGGESTING_SECONDS = 2  # as suggestions cannot be deferred

ON_THE_PANEL = (actions.Leave, actions.Remove, actions.Lock, actions.Unlock, actions.Close)
# These name no decision, so a second delivery of one would take effect again.
_REPEATABLE = (actions.SetBet, actions.HalveBet, actions.DoubleBet)


class Play(Cog):
    def set_up(self) -> None:
        for name in ACTION_NAMES:
            self.router.route(name, partial(self._press, name))
        self.router.route(Button.FOR_CHIPS, self._play_for_chips)
        self.router.route(Button.MORE, self._more)
        self.router.route(Button.SHUFFLE, self._shuffle)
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
        opened = await self.display.post(interaction, open_table, Choices(mode, bet, private))
        await self._say_if_a_hand_came_first(interaction, opened)

    @blackjack.autocomplete("bet")
    async def _suggest_bets(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        guild_id, language = guild_of(interaction), language_for(interaction.locale.value)
        bets: list[int] = []
        if guild_id != NO_GUILD:
            with suppress(DatabaseUnavailableError):
                bets = await self.house.within(SUGGESTING_SECONDS).run(
                    guild_id, suggest_bets, interaction.user.id, typed, notation_of(language)
                )
        return [
            app_commands.Choice(name=language.chips(bet), value=str(bet // TENTHS)) for bet in bets
        ]

    async def _say_if_a_hand_came_first(
        self, interaction: discord.Interaction, opened: Opened
    ) -> None:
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
        house = (
            self.house.once_for(interaction.id) if isinstance(action, _REPEATABLE) else self.house
        )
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

    async def _shuffle(
        self, interaction: discord.Interaction, game_id: int, round_number: int, _: int
    ) -> None:
        press = press_of(interaction, game_id, round_number)
        hashes = await self.house.run(guild_of(interaction), show_hashes, press)
        await reply_privately(interaction, panel.hashes_text(hashes, language_of(interaction)))

    async def _play_for_chips(self, interaction: discord.Interaction, is_private: int) -> None:
        opened = await self.display.post(interaction, play_for_chips, bool(is_private))
        await self._say_if_a_hand_came_first(interaction, opened)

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
        if not await deferral_of(interaction).call_off():
            raise DatabaseUnavailableError("too slow for a form, which cannot be deferred")
        await in_time(interaction.response.send_modal(modal))
