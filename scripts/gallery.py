"""`make gallery`: every kind of message at a phone's width, on one sheet.

It plays the snapshot tests' scenes, and has simcord's page draw a copy of each message.
"""

import argparse
import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import discord
import simcord
from PIL import Image, ImageDraw, ImageFont

from blackjack.engine import record
from blackjack.engine.shuffle import shuffled
from cogs.runtime.demo import BOT_NAME, locale_named
from tests.support.browser import open_demo
from tests.support.cards import Stacker
from tests.support.scenes import SCENES
from tests.support.simulated import Server, make_bot
from tests.support.snapshots import Snapshots, message_of
from tests.support.translated_scenes import translated

WIDTH = 360
TARGET = Path("build/gallery.png")

_GAP, _TITLE_HEIGHT = 12, 24
_BACKGROUND, _TITLE_COLOUR = "#1e1f22", "#f0b232"


async def photograph(
    scene: str, locale: str, written: Snapshots | None
) -> list[tuple[str, Image.Image]]:
    stack, titles = Stacker(shuffled), []
    with (
        TemporaryDirectory() as folder,
        patch.object(record, "shuffled", stack.shuffled),
        translated(locale),
    ):
        bot = make_bot(f"sqlite:///{Path(folder) / 'gallery.db'}")
        async with simcord.run(bot, settle_timeout=60) as env, AsyncExitStack() as cleanup:
            cleanup.push_async_callback(bot.unload_blackjack)
            env.backend.bot_user.name = BOT_NAME
            server = Server(env)
            wall = server.guild.create_text_channel("gallery")
            await env.settle()
            started = env.now()

            async def pin_up(title: str, shown: Any) -> None:
                if written:
                    written.add(f"{scene}: {title}", shown)
                elif not isinstance(shown, str):
                    titles.append(f"{scene}: {title}")
                    age = int((env.now() - started).total_seconds())
                    await _copy(message_of(shown), env.bot.get_partial_messageable(wall.id), age)

            play: Callable[..., Awaitable[None]] = SCENES[scene]
            await play(server, stack, pin_up)
            if written:
                return []
            looks: dict[str, Any] = {
                "locale": locale,
                "layout": "channel",
                "display": "fixed",
                "height": 1_600,
            }
            async with (
                env.preview(
                    wall, viewers=[server.ann], width=WIDTH, presentation_time=started, **looks
                ) as preview,
                open_demo(preview.url, 1_200, 1_800) as page,
            ):
                photos = await page.photograph_messages()
    return [(title, Image.open(BytesIO(png))) for title, png in zip(titles, photos, strict=True)]


async def _copy(message: discord.Message, channel: discord.PartialMessageable, age: int) -> None:
    """The page draws every copy as of the scene's start, so its times move back by `age`."""

    def backdated(text: str) -> str:
        return re.sub(r"(?<=<t:)\d+", lambda time: str(int(time[0]) - age), text)

    files = [await each.to_file() for each in message.attachments]
    if not message.flags.components_v2:
        await channel.send(
            backdated(message.content), files=files, view=discord.ui.View.from_message(message)
        )
        return
    view = discord.ui.LayoutView.from_message(message)
    for item in view.walk_children():
        if isinstance(item, discord.ui.MediaGallery):
            item.items[0].media = f"attachment://{files[0].filename}"
        elif isinstance(item, discord.ui.TextDisplay):
            item.content = backdated(item.content)
    await channel.send(files=files, view=view)


def sheet(photos: list[tuple[str, Image.Image]], columns: int) -> Image.Image:
    """Each photo goes to the column that is shortest so far."""
    heights, places = [_GAP] * columns, []
    for _, photo in photos:
        column = heights.index(min(heights))
        places.append((_GAP + column * (WIDTH + _GAP), heights[column]))
        heights[column] += _TITLE_HEIGHT + photo.height + _GAP
    paper = Image.new("RGB", (_GAP + columns * (WIDTH + _GAP), max(heights)), _BACKGROUND)
    pen, font = ImageDraw.Draw(paper), ImageFont.load_default(14)
    for (title, photo), (x, y) in zip(photos, places, strict=True):
        pen.text((x, y + 4), title, _TITLE_COLOUR, font)
        paper.paste(photo, (x, y + _TITLE_HEIGHT))
    return paper


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scene", action="append", choices=SCENES, help="default: all of them")
    parser.add_argument("--columns", type=int, default=10)
    parser.add_argument("--language", type=locale_named, default="en", help="such as de or pt-BR")
    parser.add_argument("--text", action="store_true", help="print the messages, and draw nothing")
    options = parser.parse_args()
    written, photos = Snapshots() if options.text else None, []
    for scene in options.scene or SCENES:
        photos += await photograph(scene, options.language, written)
    if written:
        print(written.text)
        return
    TARGET.parent.mkdir(exist_ok=True)
    sheet(photos, options.columns).save(TARGET)
    print(f"Wrote {len(photos)} messages to {TARGET}")


if __name__ == "__main__":
    asyncio.run(main())
