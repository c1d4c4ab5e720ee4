"""What a picture is to show."""

from typing import NamedTuple

from blackjack.engine.view import HandView


class Place(NamedTuple):
    name: str | None  # None for an open seat
    hands: tuple[HandView, ...] = ()
    caption: str = ""
    sign: int = 0  # colours the caption as a gain or a loss
    on_turn: bool = False


class Scene(NamedTuple):
    motto: str
    places: tuple[Place, ...]
    dealer: HandView | None = None
