"""Hint, Review and `/strategy`."""

from functools import partial
from io import BytesIO

import discord
from discord import app_commands

from blackjack.house.admin import settings
from blackjack.house.stats import grading, history, summary
from blackjack.house.tables.hint import ask_for_hint, note_hint
from blackjack.odds.chart import Tables
from blackjack.picture.strategy import ChartCell, render_chart

from ..delivery.drawing import paint
from ..dispatch.interactions import channel_of, guild_of, language_of, may_attach, press_of
from ..dispatch.replies import reply_privately, reply_with_file
from ..views.coach import figures, hints, strategy
from ..views.coach.review import review_message
from ..views.ids import Button
from .base import Cog, served
from .presets import PRESET_CHOICES, number_of, rules_numbered


class Coaching(Cog):
    def set_up(self) -> None:
        self.router.route(Button.HINT, self._hint)
        self.router.route(Button.ODDS, self._odds)
        self.router.route(Button.REVIEW, self._review)
        self.router.route(Button.OWN_CHART, self._own_chart)

    @app_commands.command(description="The basic-strategy chart for this server's casino rules.")
    @app_commands.describe(rules="Another casino's rules. This server's, if left out.")
    @app_commands.choices(rules=PRESET_CHOICES)
    @served
    async def strategy(self, interaction: discord.Interaction, rules: str | None = None) -> None:
        options = await self.house.run(guild_of(interaction), settings.current_options)
        preset, language = number_of(rules), language_of(interaction)
        asked_for = rules_numbered(preset) or options.rules
        analysis = await self.services.coach.analyse(asked_for)
        text = strategy.strategy_text(asked_for, analysis, language)
        written, buttons = (
            analysis.chart.tables(strategy.alphabet(language)),
            strategy.strategy_buttons(preset, language),
        )
        drawn = strategy.drawn_chart(analysis, language)
        if options.pictures and await self._reply_with_chart(
            interaction, text, drawn, written, buttons
        ):
            return
        await reply_privately(
            interaction, f"{text}\n{strategy.chart_text(written, language)}", view=buttons
        )

    async def _own_chart(
        self, interaction: discord.Interaction, as_text: int, preset: int = 0
    ) -> None:
        guild_id, language = guild_of(interaction), language_of(interaction)
        options = await self.house.run(guild_id, settings.current_options)
        rules = rules_numbered(preset) or options.rules
        marks = await self.run_with_coach(
            interaction, summary.own_marks, interaction.user.id, rules
        )
        text, written = strategy.own_chart_text(marks, language), strategy.written_marks(marks)
        if options.pictures and not as_text:
            analysis = await self.services.coach.analyse(rules)
            drawn = strategy.drawn_chart(analysis, language, marks)
            buttons = strategy.own_chart_buttons(preset, language, has_picture=True)
            if await self._reply_with_chart(interaction, text, drawn, written, buttons):
                return
        buttons = strategy.own_chart_buttons(preset, language, has_picture=False)
        await reply_privately(
            interaction, f"{text}\n{strategy.chart_text(written, language)}", view=buttons
        )

    async def _reply_with_chart(
        self,
        interaction: discord.Interaction,
        text: str,
        drawn: dict[str, dict[str, list[ChartCell]]],
        written: Tables[str],
        buttons: discord.ui.View,
    ) -> bool:
        """Reply with the chart as a picture. Return False if that cannot be sent."""
        draw = partial(render_chart, drawn, strategy.UPCARD_LABELS)
        if not may_attach(interaction) or not (png := paint(draw)):
            return False
        described = strategy.chart_alt_text(written, language_of(interaction))
        chart = discord.File(BytesIO(png), "strategy.png", description=described)
        note_refusal = partial(self.display.drawings.note_refusal, channel_of(interaction))
        return await reply_with_file(interaction, text, chart, note_refusal, view=buttons)

    async def _hint(
        self, interaction: discord.Interaction, game_id: int, round_number: int, _: int
    ) -> None:
        press, language = press_of(interaction, game_id, round_number), language_of(interaction)
        await self.resume_if_paused(interaction, press)
        asked = await self.house.run(guild_of(interaction), ask_for_hint, press)
        if not asked.is_graded:
            await reply_privately(interaction, hints.ungraded_hint_text(asked, language))
            return
        (advice,) = await self.services.coach.judge([asked.position])
        guild_id = guild_of(interaction)
        await self.house.run(guild_id, note_hint, game_id, asked, has_hint=True)
        try:  # after that, or a quick move would pass for an unaided one
            text, buttons = hints.hint_message(asked, advice, language)
            await reply_privately(interaction, text, view=buttons)
        except Exception:
            await self.house.run(guild_id, note_hint, game_id, asked, has_hint=asked.had_a_hint)
            raise

    async def _odds(self, interaction: discord.Interaction, *numbers: int) -> None:
        await reply_privately(interaction, figures.exact_text(numbers, language_of(interaction)))

    async def _review(self, interaction: discord.Interaction, round_id: int, tag: int) -> None:
        member_id = interaction.user.id
        play = await self.house.run(
            guild_of(interaction), history.own_play, member_id, round_id, tag
        )
        grade = await grading.review(self.services.coach, grading.replay(play))
        text, buttons = review_message(grade, language_of(interaction))
        await reply_privately(interaction, text, view=buttons)
