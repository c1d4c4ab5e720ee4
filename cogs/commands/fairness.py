"""`/fairness`, `/history` and Verify."""

import asyncio
from io import BytesIO

import discord
from discord import app_commands

from blackjack.checker import checker_zip
from blackjack.engine.proof import make_proof
from blackjack.house.refusal import CheckerNeedsAFile, RecordNeedsAFile
from blackjack.house.stats import history
from blackjack.house.tables.next_shuffle import next_shuffle

from ..dispatch.interactions import (
    channel_of,
    guild_of,
    language_of,
    may_attach,
    member_of,
    subject_of,
)
from ..dispatch.replies import reply_privately, reply_with_file
from ..views.ids import Button
from ..views.stats import proofs
from ..views.stats.history import history_menu, history_text
from ..views.words import MAX_CONTENT
from .base import Cog, served


class Fairness(Cog):
    def set_up(self) -> None:
        self.router.route(Button.VERIFY, self._verify)
        self.router.route(Button.CHECKER, self._checker)

    @app_commands.command(description="How to check a shuffle, or add your own words to the next.")
    @app_commands.describe(phrase="Anything that the operator could not guess.")
    @served
    async def fairness(self, interaction: discord.Interaction, phrase: str | None = None) -> None:
        member, channel_id = member_of(interaction), channel_of(interaction)
        upcoming = await self.house.run(
            guild_of(interaction), next_shuffle, member, channel_id, phrase
        )
        await reply_privately(interaction, proofs.fairness_text(upcoming, language_of(interaction)))

    @app_commands.command(description="Recent rounds, each with a record that you can verify.")
    @app_commands.describe(member="Whose rounds. Yours, if left out.")
    @served
    async def history(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        who = subject_of(interaction, member)
        plays = await self.house.run(
            guild_of(interaction), history.recent_rounds, who.id, interaction.user.id
        )
        language = language_of(interaction)
        text = history_text(who.display_name, plays, language)
        buttons = history_menu(plays, language, are_own=who.id == interaction.user.id)
        await reply_privately(interaction, text, view=buttons)

    async def _verify(self, interaction: discord.Interaction, round_id: int, tag: int) -> None:
        record = await self.house.run(
            guild_of(interaction), history.finished_round, interaction.user.id, round_id, tag
        )
        language, name, proof = (
            language_of(interaction),
            f"round-{round_id}.json",
            make_proof(record),
        )
        text, view = (
            proofs.verify_text(round_id, record, name, language),
            proofs.checker_button(language),
        )
        file = discord.File(BytesIO(proofs.proof_file(proof)), name)
        if may_attach(interaction) and await reply_with_file(interaction, text, file, view=view):
            return
        block = proofs.proof_block(proof)
        if len(block) > MAX_CONTENT:
            raise RecordNeedsAFile
        if len(text + block) < MAX_CONTENT:
            await reply_privately(interaction, f"{text}\n{block}", view=view)
        else:
            await reply_privately(interaction, text, view=view)
            await reply_privately(interaction, block)

    async def _checker(self, interaction: discord.Interaction) -> None:
        file = discord.File(BytesIO(await asyncio.to_thread(checker_zip)), proofs.CHECKER_NAME)
        if not await reply_with_file(
            interaction, proofs.checker_text(language_of(interaction)), file
        ):
            raise CheckerNeedsAFile
