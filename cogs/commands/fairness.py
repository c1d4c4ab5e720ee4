"""`/fairness`, `/history` and Verify."""

import json
from io import BytesIO

import discord
from discord import app_commands

from blackjack.house.games import prompts
from blackjack.house.refusal import Refusal
from blackjack.house.stats import standings
from cogs.commands.base import Cog, served
from cogs.dispatch.interactions import channel_of, guild_of, may_attach, member_of, tell
from cogs.views.guides import fairness_text
from cogs.views.ids import Button
from cogs.views.standings import history_buttons, history_text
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
        await tell(interaction, fairness_text(upcoming))

    @app_commands.command(description="Recent rounds, each with a record that you can verify.")
    @app_commands.describe(member="Whose rounds. Yours, if left out.")
    @served
    async def history(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        who = member or interaction.user
        plays = await self.house.run(guild_of(interaction), standings.history, who.id)
        await tell(interaction, history_text(who.display_name, plays), view=history_buttons(plays))

    async def _verify(self, interaction: discord.Interaction, round_id: int) -> None:
        proof = await self.house.run(guild_of(interaction), standings.proof, round_id)
        name = f"round-{round_id}.json"
        text = (
            f"The record of round {round_id:,}. Save it as `{name}`, and check it offline against "
            "the commitment that you noted:\n"
            f"```\npython -m blackjack verify {name} --commitment THE-ONE-YOU-NOTED\n```"
        )
        if may_attach(interaction):
            lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in proof.items())
            saved = "{\n" + ",\n".join(lines) + "\n}\n"
            await tell(interaction, text, file=discord.File(BytesIO(saved.encode()), name))
            return
        text += f"```json\n{json.dumps(proof, separators=(',', ':'))}\n```"
        if len(text) > MAX_CONTENT:
            raise Refusal("That record needs a file. Try `/history` where I may attach files.")
        await tell(interaction, text)
