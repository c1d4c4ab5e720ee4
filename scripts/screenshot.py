"""`make screenshot`: play a stacked casino round in the demo, and photograph it for the README."""

import asyncio
from unittest.mock import patch

from blackjack.engine import record
from blackjack.engine.shuffle import shuffled
from cogs.runtime.demo import demo
from tests.support.browser import open_demo
from tests.support.cards import Stacker

CARDS = "AS 10H 7D 5C QH KH 6S 4D 6C 9S JD"
TARGET = "docs/table.png"


async def main() -> None:
    stack = Stacker(shuffled)
    stack(CARDS)
    with patch.object(record, "shuffled", stack.shuffled):
        async with (
            demo(mode="casino") as preview,
            open_demo(preview.url, 950, 1_100, scale=1.5) as page,
        ):
            for name in ("Bo", "Cy", "Di"):
                await page.view_as(name)
                await page.press("Join (10)")
            await page.view_as("Ann")
            await page.bet("100")
            for name, move in (("Bo", "Surrender"), ("Cy", "Double")):
                await page.view_as(name)
                await page.press(move)
            await page.shows("Your turn, Di")
            await page.page.locator("#channel-composer-input").click()  # hides the hover tools
            await page.wait_for_pictures()
            await page.messages.locator("> *").last.screenshot(path=TARGET)
    print(f"Wrote {TARGET}")


if __name__ == "__main__":
    asyncio.run(main())
