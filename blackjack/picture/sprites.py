"""Smooth drawing, done large and once, and the cheap sprites that come of it."""

from collections.abc import Iterable
from typing import NamedTuple

from PIL import Image, ImageDraw

from blackjack.picture.palette import FELT, Colour, to_indices

SCALE = 4

Point = tuple[float, float]
Box = tuple[float, float, float, float]


class Sprite(NamedTuple):
    """A piece of art, as indices into the palette."""

    indices: Image.Image
    mask: Image.Image | None = None

    @property
    def width(self) -> int:
        return self.indices.width

    @property
    def height(self) -> int:
        return self.indices.height

    def paste(self, canvas: Image.Image, left: int, top: int) -> None:
        canvas.paste(self.indices, (left, top), self.mask)

    def centre(self, canvas: Image.Image, x: int, y: int) -> None:
        self.paste(canvas, x - self.width // 2, y - self.height // 2)


class Sketch:
    """A transparent sheet. Its coordinates are in units of `zoom` final pixels."""

    def __init__(self, width: float, height: float, zoom: float = 1, scale: int = SCALE) -> None:
        self.unit = scale * zoom
        self._scale = scale
        # Premultiplied, which spares `finish` a full-size copy.
        self.image = Image.new("RGBa", (round(width * zoom) * scale, round(height * zoom) * scale))
        self._draw = ImageDraw.Draw(self.image)

    def box(
        self,
        box: Box,
        radius: float,
        fill: Colour | None,
        edge: Colour | None = None,
        width: float = 1,
    ) -> None:
        self._draw.rounded_rectangle(
            self._scaled(box), radius * self.unit, fill, edge, round(width * self.unit)
        )

    def oval(
        self, box: Box, fill: Colour | None, edge: Colour | None = None, width: float = 1
    ) -> None:
        self._draw.ellipse(self._scaled(box), fill, edge, round(width * self.unit))

    def dot(self, x: float, y: float, radius: float, fill: Colour) -> None:
        self.oval((x - radius, y - radius, x + radius, y + radius), fill)

    def shape(self, points: Iterable[Point], fill: Colour, edge: Colour | None = None) -> None:
        corners = list(points)
        self._draw.polygon([(x * self.unit, y * self.unit) for x, y in corners], fill)
        if edge:
            self.line([*corners, corners[0]], edge, 0.9)

    def line(self, points: Iterable[Point], colour: Colour, width: float = 1) -> None:
        scaled = [(x * self.unit, y * self.unit) for x, y in points]
        self._draw.line(scaled, colour, round(width * self.unit), joint="curve")

    def stamp(self, mask: Image.Image, x: float, y: float, colour: Colour) -> None:
        """Ink through a mask that is already at the sheet's scale, centred on the point."""
        corner = (round(x * self.unit - mask.width / 2), round(y * self.unit - mask.height / 2))
        self.image.paste((*colour, 255), corner, mask)

    def finish(self, backdrop: Colour = FELT) -> Sprite:
        """Turn the sheet into a sprite.

        Edges are blended with `backdrop` now, so that pasting needs no blending.
        """
        small = self.image.reduce(self._scale).convert("RGBA")
        flat = Image.new("RGB", small.size, backdrop)
        flat.paste(small, mask=small)
        mask = small.getchannel("A").point([0] * 48 + [255] * 208, "1")
        return Sprite(to_indices(flat), mask)

    def _scaled(self, box: Box) -> Box:
        left, top, right, bottom = (round(edge * self.unit) for edge in box)
        return left, top, right - 1, bottom - 1
