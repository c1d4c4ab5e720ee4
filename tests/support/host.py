"""Somebody else's bot, with a `cogs`, a `/balance` and a button of its own, as files to run."""

import re
import shutil

from tests.support.fake_members import FakeMember
from tests.support.process import ROOT, eventually

_ITS_COG = """
import asyncio, logging, signal, threading

import discord
from discord import app_commands
from discord.ext import commands


class Admin(commands.Cog):
    @app_commands.command()
    async def balance(self, interaction):
        view = discord.ui.View().add_item(button := discord.ui.Button(label="Mine"))
        button.callback = lambda press: press.response.send_message("ours", **QUIET)
        await interaction.response.send_message("7 coins", view=view, **QUIET)

    @app_commands.command()
    async def extension(self, interaction, action: str):
        await interaction.response.defer()
        if action != "look":
            await getattr(interaction.client, f"{action}_extension")("blackjack.cogs")
        await interaction.edit_original_response(content=state(interaction.client), **QUIET)


def state(bot):
    threads = {type(each).__name__ + each.name[:6] for each in threading.enumerate()}
    tasks = {each.get_coro().__qualname__ for each in asyncio.all_tasks()}
    loggers = logging.root.manager.loggerDict.items()
    levels = {name for name, each in loggers if getattr(each, "level", 0) and "sqlal" not in name}
    handlers = (logging.root.handlers, signal.getsignal(signal.SIGTERM), bot.allowed_mentions)
    return repr((*map(sorted, (threads, tasks, levels)), handlers, bot.tree.translator))


async def setup(bot):
    await bot.add_cog(Admin())


QUIET = {"allowed_mentions": discord.AllowedMentions.none()}
"""

_ITS_BOT = """
import asyncio, logging, os

import discord
from discord.ext import commands


class Host(commands.{kind}):
    async def setup_hook(self):
        await self.tree.sync()


async def main():
    logging.basicConfig(level=logging.WARNING)
    async with Host(commands.when_mentioned, intents=discord.Intents.{intents}()) as bot:
        await bot.load_extension("cogs.admin")
        if {loads_before_login}:
            await bot.load_extension("blackjack.cogs")
        await bot.start(os.environ["DISCORD_TOKEN"])


asyncio.run(main())
"""


def write_host(
    folder, kind="Bot", intents="default", loads_before_login=True, its_balance="balance"
):
    (folder / "cogs").mkdir(exist_ok=True)
    (folder / "cogs" / "admin.py").write_text(_ITS_COG.replace("balance", its_balance))
    source = _ITS_BOT.format(kind=kind, intents=intents, loads_before_login=loads_before_login)
    (folder / "bot.py").write_text(source)
    return folder / "bot.py"


def write_the_manuals_host(folder):
    manual = (ROOT / "docs" / "extension.md").read_text(encoding="utf-8")
    (folder / "bot.py").write_text(re.search(r"(?s)```python\n(.*?)```", manual)[1])
    return folder / "bot.py"


def lay_out_as_installed(folder):
    """Do what the wheel does, which `make check-install` tests, in much less time."""
    shutil.copytree(ROOT / "blackjack", folder / "blackjack")
    shutil.copytree(ROOT / "cogs", folder / "blackjack" / "cogs")
    return folder


async def play_beside_the_hosts_own(discord):
    ann = FakeMember(discord, 1)
    theirs = (await ann.slash("balance")).message
    assert (theirs.content, (await ann.press(theirs, "Mine")).content) == ("7 coins", "ours")
    assert "1,000 chips" in (await ann.slash("blackjack-balance")).content
    hand = (await ann.slash("blackjack")).message
    assert hand.attachments, "no picture: is the font in the wheel?"
    await manage(ann, "reload")
    assert "Dealer" in (await ann.press(hand, "Stay")).content


async def manage(member, action):
    """Have the host load, unload or reload the extension. Return the state of its process."""
    answer = (await member.slash("extension", action=action)).message
    return await eventually(lambda: answer.content)
