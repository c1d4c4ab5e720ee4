"""A Components V2 message as a value: its text, its picture and its buttons."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import discord

from blackjack.picture.lettering import can_draw
from blackjack.picture.scene import Podium, Scene, StatsCard

from .components import PictureSpec, Rows, container
from .language import ENGLISH, Language

S = TypeVar("S", Scene, Podium, StatsCard)

PICTURE_NAME = "table.png"

OPEN, IN_PLAY, OVER = discord.Colour.blurple(), discord.Colour.gold(), discord.Colour.dark_grey()
BY_RESULT = {1: discord.Colour.green(), 0: discord.Colour.light_grey(), -1: discord.Colour.red()}


class Picture(NamedTuple):
    scene: Scene | Podium | StatsCard
    alt_text: str


def in_drawable_words(scene: S, in_language: Callable[[Language], S]) -> S:
    """The scene, or the same in English if this machine lacks a font for its words."""
    return scene if all(map(can_draw, scene.words())) else in_language(ENGLISH)


class Payload(NamedTuple):
    text: str
    accent: discord.Colour = OVER
    rows: Rows = ()
    picture: Picture | None = None

    def view(self, *, with_picture: bool = False) -> discord.ui.LayoutView:
        shown = None
        if with_picture and self.picture:
            shown = PictureSpec(f"attachment://{PICTURE_NAME}", self.picture.alt_text)
        return container(self.text, self.accent, self.rows, shown)
