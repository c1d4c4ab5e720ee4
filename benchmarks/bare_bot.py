"""The baseline: a discord.py handler that does nothing but replace a 20 kB picture."""

import os
from io import BytesIO

import discord

PICTURE = os.urandom(20_000)

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))


@client.event
async def on_interaction(interaction: discord.Interaction) -> None:
    await interaction.response.edit_message(attachments=[discord.File(BytesIO(PICTURE), "t.png")])


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
