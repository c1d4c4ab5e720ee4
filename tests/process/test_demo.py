import asyncio
import re
import sys
from importlib.util import find_spec

import pytest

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
        async with open_demo(url) as demo:
            await demo.slash("blackjack", mode="table")
            assert await demo.page.locator("#viewer-picker option").count() == 5
            await demo.view_as("Bo")
            await demo.press("Join")
            await demo.shows("presses Start to deal")
            await demo.view_as("Ann")
            await demo.press("Simulate")
            await demo.shows("Play again")  # which only the timer can bring about
            picture = demo.messages.get_by_alt_text("A blackjack table")
            await demo.page.wait_for_function(
                "img => img.naturalWidth === 720", arg=await picture.element_handle()
            )
    finally:
        bot.terminate()
        await bot.wait()
    assert list(tmp_path.iterdir()) == []
