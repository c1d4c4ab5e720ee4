"""A payload with its picture drawn, and the way back to text if Discord refuses that."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from io import BytesIO
from typing import NamedTuple, TypeVar

import discord

from blackjack.house.live.snapshot import Snapshot
from blackjack.picture.podium import render_podium
from blackjack.picture.scene import Podium, Scene, StatsCard
from blackjack.picture.stats import render_stats
from blackjack.picture.table import render

from ..dispatch.directory import Directory
from ..dispatch.failures import describe, is_about_the_content
from ..metrics import Metrics
from ..services import now
from ..views.games import game_payload, left_behind_payload
from ..views.payload import PICTURE_NAME, Payload

log = logging.getLogger(__name__)

T = TypeVar("T")

TEXT_ONLY_SECONDS = 600  # after a refused file; each try costs a request, and counts towards a ban

Send = Callable[[discord.ui.LayoutView, list[discord.File]], Awaitable[T]]


class Drawing(NamedTuple):
    channel_id: int
    payload: Payload
    png: bytes | None


class Drawings:
    def __init__(self, directory: Directory, metrics: Metrics) -> None:
        self._metrics = metrics
        self._directory = directory
        self._text_only_until: dict[int, float] = {}  # by channel

    def make(self, game: Snapshot) -> Drawing:
        """Draw the game's own message."""
        language = self._directory.language(game.locale, game.guild_id)
        return self.draw(game.channel_id, game_payload(game, language))

    def make_left_behind(self, result: Snapshot, game: Snapshot, live_id: int) -> Drawing:
        """Draw the result that stays on an older post of the game."""
        language = self._directory.language(game.locale, game.guild_id)
        return self.draw(game.channel_id, left_behind_payload(result, game, live_id, language))

    def draw(self, channel_id: int, payload: Payload) -> Drawing:
        png = None
        if payload.picture and self._text_only_until.get(channel_id, 0) <= now():
            png = paint(partial(_render, payload.picture.scene))
        return Drawing(channel_id, payload, png)

    async def send(self, drawing: Drawing, send: Send[T]) -> T:
        """Send a drawing with its picture, and without if that may be why it is refused."""
        channel_id, payload, png = drawing
        if png is None or payload.picture is None:
            return await send(payload.view(), [])
        file = discord.File(BytesIO(png), PICTURE_NAME, description=payload.picture.alt_text)
        try:
            return await send(payload.view(with_picture=True), [file])
        except discord.HTTPException as error:
            if not is_about_the_content(error):
                raise
            refusal = error
        sent = await send(payload.view(), [])
        self.note_refusal(channel_id, refusal)
        still = {
            channel: until for channel, until in self._text_only_until.items() if until > now()
        }
        self._text_only_until = still | {channel_id: now() + TEXT_ONLY_SECONDS}
        return sent

    def note_refusal(self, channel_id: int, error: discord.HTTPException) -> None:
        self._metrics.refused_pictures.inc()
        log.warning(
            "A picture was refused in channel %d, so text went alone: %s",
            channel_id,
            describe(error),
        )


def paint(draw: Callable[[], bytes]) -> bytes | None:
    """Draw a picture, or log the failure and return None, so that the text goes out alone.

    This runs on the event loop, as a hand-off to a thread would cost more than the drawing.
    """
    try:
        return draw()
    except Exception:
        log.exception("Drawing failed")
        return None


def _render(scene: Scene | Podium | StatsCard) -> bytes:
    if isinstance(scene, StatsCard):
        return render_stats(scene)
    return render_podium(scene) if isinstance(scene, Podium) else render(scene)
