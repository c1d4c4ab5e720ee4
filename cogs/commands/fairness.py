"""`/fairness`, `/history` and Verify."""

from io import BytesIO

import discord
from discord import app_commands

from blackjack.house.games import prompts
from blackjack.house.refusal import RecordNeedsAFile
from blackjack.house.stats import standings
from cogs.commands.base import Cog, served
from cogs.dispatch.interactions import (
    channel_of,
    guild_of,
    language_of,
    may_attach,
    member_of,
    subject_of,
)
from cogs.dispatch.replies import tell, tell_with_file
from cogs.views import guides
from cogs.views.history import history_buttons, history_text
from cogs.views.ids import Button
from cogs.views.words import MAX_CONTENT


class Fairness(Cog):
    async def cog_load(self) -> None:
        self.router.route(Button.VERIFY, self._verify)

    @app_commands.command(description="How to check a shuffle, or add your own words to the next.")
    @app_commands.describe(phrase="Anything that the operator could not guess.")
    @served
    async def fairness(self, interaction: discord.Interaction, phrase: str | None = None) -> None:
        member, channel_id = member_of(interaction), channel_of(interaction)
        upcoming = await self.house.run(
            guild_of(interaction), prompts.next_shuffle, member, channel_id, phrase
        )
        await tell(interaction, guides.fairness_text(upcoming, language_of(interaction)))

    @app_commands.command(description="Recent rounds, each with a record that you can verify.")
    @app_commands.describe(member="Whose rounds. Yours, if left out.")
    @served
    async def history(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        who = subject_of(interaction, member)
        plays = await self.house.run(guild_of(interaction), standings.history, who.id)
        language = language_of(interaction)
        text = history_text(who.display_name, plays, language)
        await tell(interaction, text, view=history_buttons(plays, language))

    async def _verify(self, interaction: discord.Interaction, round_id: int) -> None:
        proof = await self.house.run(guild_of(interaction), standings.proof, round_id)
        name = f"round-{round_id}.json"
        text = guides.verify_text(round_id, name, language_of(interaction))
        file = discord.File(BytesIO(guides.proof_file(proof)), name)
        if may_attach(interaction) and await tell_with_file(interaction, text, file):
            return
        text += guides.proof_block(proof)
        if len(text) > MAX_CONTENT:
            raise RecordNeedsAFile
        await tell(interaction, text)
