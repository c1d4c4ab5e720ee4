"""What makes simcord's page, which is meant for inspecting a test, fit to play on.

None of this has a public way, which is why simcord's version is pinned.
"""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import Any

import simcord

_CLOCK_STEP_SECONDS = 0.25
_REVISIONS_KEPT = 200


class LivePage:
    def __init__(self, env: simcord.Env, preview: simcord.Preview) -> None:
        self._env = env
        self._preview = preview
        self._offset = time.time() - env.now().timestamp()
        # A click that arrives while the clock moves is refused, and that freezes the page.
        self._turn = asyncio.Lock()
        self._newest: dict[str, int | None] = {}  # the last message that each page has shown
        self._buttons: OrderedDict[tuple[str, int], dict[str, str]] = OrderedDict()
        self._serve, self._publish = preview._action, preview._publish
        preview._action = self._serve_in_turn  # type: ignore[method-assign]
        preview._publish = self._publish_as_of_now  # type: ignore[method-assign]

    async def keep_time(self, each_step: Callable[[], Awaitable[None]]) -> None:
        """Move the simulated clock with the real one, and refresh the page after a timer's edit."""
        env = self._env
        while True:
            await asyncio.sleep(_CLOCK_STEP_SECONDS)
            async with self._turn:
                seen = len(env.http_requests)
                await env.advance_time(max(0, time.time() - self._offset - env.now().timestamp()))
                await each_step()
                if len(env.http_requests) > seen:
                    await self._preview.refresh()

    def _publish_as_of_now(self, page: Any, **options: Any) -> None:
        """Count relative times from now, and bring a new message into view."""
        self._preview._advance_presentation_time()
        newest = self._preview._initial_target(page.viewer, page.channel_id)
        if newest != self._newest.get(page.id):
            page.target_id, page.window_end_id = newest, None
            self._newest[page.id] = newest
        self._publish(page, **options)
        self._buttons[page.id, page.revision] = dict(_buttons_in(page.snapshot["messages"]))
        if len(self._buttons) > _REVISIONS_KEPT:
            self._buttons.popitem(last=False)

    async def _serve_in_turn(
        self, context_id: str | None, body: Mapping[str, Any]
    ) -> dict[str, Any]:
        async with self._turn:
            page = self._preview._get_page(context_id)
            return await self._serve(context_id, self._brought_up_to_date(page, body))

    def _brought_up_to_date(self, page: Any, body: Mapping[str, Any]) -> Mapping[str, Any]:
        """Aim a click from an older drawing of the page at the newest, or simcord would drop it."""
        if not isinstance(body, Mapping) or not isinstance(body.get("published_revision"), int):
            return body
        current = {**body, "published_revision": page.revision}
        if body.get("kind") != "click":
            return current
        # A click names a button by its place, where another may stand by now.
        then = self._buttons.get((page.id, body["published_revision"]), {})
        pressed = then.get(str(body.get("control_key")))
        for place, custom_id in self._buttons.get((page.id, page.revision), {}).items():
            if custom_id == pressed and place.startswith(f"message:{body.get('target_id')}:"):
                return current | {"control_key": place}
        return body


def _buttons_in(drawn: object) -> Iterator[tuple[str, str]]:
    """Each button's place on the page, and its id."""
    if isinstance(drawn, dict):
        if "control_key" in drawn and "custom_id" in drawn:
            yield drawn["control_key"], drawn["custom_id"]
        drawn = list(drawn.values())
    if isinstance(drawn, list):
        for part in drawn:
            yield from _buttons_in(part)
