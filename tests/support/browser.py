"""The demo's page, driven as a person would."""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager

_NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)

_NO_CALLING_HOME = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]
_PICTURES_ARE_LOADED = """() => {
    const pictures = [...document.querySelectorAll('#channel-message-list img[alt*=":"]')];
    return pictures.length > 0 && pictures.every(img => img.complete && img.naturalWidth > 0);
}"""
_ITS_PICTURES_ARE_LOADED = "box => [...box.querySelectorAll('img')].every(img => img.naturalWidth)"


class DemoPage:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list")

    async def view_as(self, name):
        await self.page.locator("#viewer-picker").select_option(label=name)
        await self._pause()

    async def slash(self, command, mode=None, bet=None):
        await self.page.locator("#channel-composer-input").press_sequentially(f"/{command}")
        await self._pause()
        await self.page.keyboard.press("Enter")
        if mode or bet:
            await self.page.locator(
                f".command-suggestion[data-value={'mode' if mode else 'bet'}]"
            ).click()
            if mode:
                await self.page.get_by_role("option", name=mode).click()
            else:
                await self.page.keyboard.type(bet)
        await self.page.locator("#send-message").click()
        await self._pause()

    async def press(self, label):
        await self.messages.get_by_role("button", name=label, exact=True).last.click()
        await self._pause()

    async def bet(self, typed):
        await self.press("Change bet")
        await self.page.locator("#modal-root").get_by_role("textbox").fill(typed)
        await self.page.get_by_role("button", name="Submit").click()
        await self._pause()

    async def shows(self, text):
        await self.messages.get_by_text(text).first.wait_for()

    async def wait_for_pictures(self):
        """A picture loads after its message. Raises if there is none, or one is broken."""
        await self.page.wait_for_function(_PICTURES_ARE_LOADED, timeout=15_000)

    async def photograph_messages(self):
        await self.messages.locator("article").first.wait_for()
        return [
            await self._photograph(each) for each in await self.messages.locator("article").all()
        ]

    async def _photograph(self, message):
        """The page scrolls by itself as pictures load, so a photo counts only if it held still."""
        for _ in range(20):
            await message.scroll_into_view_if_needed()
            handle = await message.element_handle()
            await self.page.wait_for_function(_ITS_PICTURES_ARE_LOADED, arg=handle)
            place = await message.bounding_box()
            if await self.is_in_view(message) and place == await message.bounding_box():
                photo = await self.page.screenshot(clip=place)
                if place == await message.bounding_box():
                    return photo
            await self._pause()
        raise TimeoutError("the page would not hold still")

    async def is_in_view(self, element):
        box = await element.bounding_box()
        window = await self.page.locator("#channel-timeline").bounding_box()
        return -1 <= box["y"] - window["y"] <= window["height"] - box["height"] + 1

    async def _pause(self):
        await asyncio.sleep(1)  # a human pace, and longer than a double click


@asynccontextmanager
async def open_demo(url, width=1_100, height=1_000, scale=1):
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_NO_CALLING_HOME)
        size = {"width": width, "height": height}
        page = await browser.new_page(viewport=size, device_scale_factor=scale)
        await page.goto(url)
        await page.locator("#viewer-picker option").first.wait_for(state="attached")
        yield DemoPage(page)
        await browser.close()
