"""Hint, Review and `/strategy`."""

from functools import partial
from io import BytesIO

import discord
from discord import app_commands

from blackjack.house import admin
from blackjack.house.games import prompts
from blackjack.house.stats import grading, standings
from blackjack.picture.strategy import render_chart
from cogs.commands.base import Cog, served
from cogs.dispatch.interactions import guild_of, language_of, may_attach, press_of
from cogs.dispatch.replies import defer_if_slow, tell, tell_with_file
from cogs.views import coaching, strategy
from cogs.views.ids import Button


class Coaching(Cog):
    async def cog_load(self) -> None:
        self.router.route(Button.HINT, self._hint)
        self.router.route(Button.REVIEW, self._review)

    @app_commands.command(description="The basic-strategy chart for this server's casino rules.")
    @served
    async def strategy(self, interaction: discord.Interaction) -> None:
        options = await self.house.run(guild_of(interaction), admin.current_options)
        analysis = await defer_if_slow(interaction, self.services.coach.analyse(options.rules))
        language = language_of(interaction)
        text = strategy.strategy_text(options.rules, analysis, language)
        png = None
        if options.pictures and may_attach(interaction):
            sections = strategy.chart_sections(analysis, language)
            draw = partial(render_chart, sections, strategy.UPCARD_LABELS)
            png = await self.services.paint(draw)
        if png:
            described = strategy.chart_alt_text(analysis, language)
            chart = discord.File(BytesIO(png), "strategy.png", description=described)
            if await tell_with_file(interaction, text, chart):
                return
        await tell(interaction, f"{text}\n{strategy.chart_text(analysis, language)}")

    async def _hint(
        self, interaction: discord.Interaction, game_id: int, round_number: int, _: int
    ) -> None:
        press, language = press_of(interaction, game_id, round_number), language_of(interaction)
        await self.resume_if_paused(interaction, press)
        question = await self.house.run(guild_of(interaction), prompts.hint_question, press)
        if not question.is_graded:
            await tell(interaction, coaching.ungraded_hint_text(question, language))
            return
        (advice,) = await defer_if_slow(
            interaction, self.services.coach.advise([question.position])
        )
        await tell(interaction, coaching.hint_text(question, advice, language))

    async def _review(self, interaction: discord.Interaction, round_id: int) -> None:
        member_id = interaction.user.id
        play = await self.house.run(guild_of(interaction), standings.own_play, member_id, round_id)
        grade = await defer_if_slow(
            interaction, grading.review(self.services.coach, grading.replay(play))
        )
        await tell(interaction, coaching.review_text(grade, language_of(interaction)))
