import asyncio
import os
import re
import sys
from importlib.util import find_spec

import pytest

from cogs.runtime.demo import demo
from tests.support.browser import CHROMIUM, open_demo
from tests.support.process import ROOT


@pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH or in CHROMIUM")
@pytest.mark.skipif(not find_spec("playwright"), reason="playwright is in requirements-dev.txt")
async def test_the_demo_plays_in_a_browser(tmp_path):
    bot = await asyncio.create_subprocess_exec(
        sys.executable, ROOT / "bot.py", "--demo", stdout=asyncio.subprocess.PIPE
    )
    try:
        url = re.search(r"http\S+", (await bot.stdout.readline()).decode())[0]
        async with open_demo(url, height=700) as page:
            await page.shows("Stay")  # the words vary with the card that is dealt
            assert "TestBot" not in await page.messages.inner_text()
            await page.view_as("Bo")
            await page.slash("blackjack", mode="table")
            await page.press("Add bot")
            await page.press("Simulate")
            await page.shows("Play again")  # which only the timer can bring about
            await page.wait_for_pictures()
            await page.press("More")
            last_button = page.messages.get_by_role("button", name="Close table")
            assert await page.is_in_view(last_button)
    finally:
        bot.terminate()
        await bot.wait()
    assert list(tmp_path.iterdir()) == []


DEMO_THAT_IS_SIGNALLED_AS_IT_CLOSES = """
import signal
from blackjack.odds.coach import Coach
from cogs.runtime import demo

def close_after_a_signal(coach, close=Coach.close):
    signal.raise_signal(signal.SIGTERM)
    close(coach)
    print("closed")

Coach.close = close_after_a_signal
demo.run("en")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal")
async def test_a_second_signal_does_not_cut_the_demos_shutdown_short(tmp_path):
    command = (sys.executable, "-c", DEMO_THAT_IS_SIGNALLED_AS_IT_CLOSES)
    pipe, environment = asyncio.subprocess.PIPE, os.environ | {"TMPDIR": str(tmp_path)}
    bot = await asyncio.create_subprocess_exec(
        *command, stdout=pipe, stderr=pipe, cwd=ROOT, env=environment
    )
    await bot.stdout.readuntil(b"Ctrl-C")
    bot.terminate()
    said, errors = await bot.communicate()
    assert b"closed" in said
    assert (bot.returncode, errors, list(tmp_path.iterdir())) == (0, b"", [])


class Tab:
    """A browser's tab, which acts on what it last drew."""

    def __init__(self, preview):
        self.preview, self.page = preview, preview._open_page()
        self.look()

    def look(self):
        self.drawn = self.preview._page_payload(self.page)

    async def click(self, label):
        ((message_id, message),) = self.drawn["messages"].items()
        (box,) = message["components"]
        keys = [key for row in box["components"] for key in row.get("components", ())]
        body = {
            "protocol_version": 3,
            "kind": "click",
            "request_id": label,
            "sequence": self.page.last_sequence + 1,
            "generation": self.page.generation,
            "bot_generation": self.drawn["botGeneration"],
            "published_revision": self.drawn["publishedRevision"],
            "target_id": message_id,
            "control_key": next(key["control_key"] for key in keys if key["label"] == label),
        }
        return await self.preview._action(self.page.id, body)


async def test_a_click_on_an_older_drawing_counts_if_its_button_is_still_there(stack):
    stack("10 9 8 7")
    async with demo(mode="casino") as preview:
        tab = Tab(preview)
        await tab.click("Join (10)")
        assert (await tab.click("Change bet"))["rejected"]  # Hit stands in its place
        tab.look()
        preview._publish(tab.page)
        assert not (await tab.click("Stay"))["rejected"]


async def test_the_page_counts_times_from_now():
    async with demo(mode="casino") as preview:
        tab = Tab(preview)
        before = preview.capture_time
        await asyncio.sleep(0.6)
        await tab.click("More")
        assert preview.capture_time > before
