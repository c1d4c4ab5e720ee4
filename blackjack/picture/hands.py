"""One hand on the felt: fanned, and wrapped into rows before any rank would be covered."""

from math import ceil

from PIL import Image

from blackjack.engine.cards import ACE
from blackjack.engine.chips import TENTHS
from blackjack.engine.view import Outcome
from blackjack.picture import cards, furniture
from blackjack.picture.lettering import label
from blackjack.picture.palette import FELT, GOLD, PAPER
from blackjack.picture.scene import LabelledHand

_LIFT = 6  # of the newest card
_BADGE_BELOW = 24  # the rest of the badge lies over the cards
_STAKE_HEIGHT = 34
_NOTE_HEIGHT = 26
_MARGIN = 3
_RAYS_WIDTH, _RAYS_BEYOND = 420, 64  # of a blackjack, at most; and past its cards' height
_SPREAD_WITHIN = 0.8  # of its space; a wider hand is fanned, to keep clear of its neighbours


class HandLayout:
    def __init__(
        self, shown: LabelledHand, width: int, zoom: float, *, is_dealers: bool = False
    ) -> None:
        self._hand = hand = shown.hand
        self._shown, self._zoom, self._is_dealers = shown, zoom, is_dealers
        self._width = width - 2 * _MARGIN
        self._card_width = round(cards.WIDTH * zoom)
        self._card_height = round(cards.HEIGHT * zoom)
        self._row_step = round(cards.INDEX_HEIGHT * zoom) + _LIFT
        self._count = count = max(len(hand.cards) + hand.face_down, 1)
        spare = self._width - self._card_width
        rows = ceil(count / (1 + spare // round(cards.INDEX_WIDTH * zoom)))
        self._per_row = ceil(count / rows)
        self._step = self._card_width + 8
        if self._step * self._per_row > self._width * _SPREAD_WITHIN:
            fanned = round((cards.INDEX_WIDTH + 4) * zoom)
            self._step = min(fanned, spare // max(self._per_row - 1, 1))
        self._cards_height = self._card_height + (rows - 1) * self._row_step
        self.height = _LIFT * 2 + self._cards_height + _BADGE_BELOW
        if hand.stake:
            self.height += _STAKE_HEIGHT
        if shown.note:
            self.height += _NOTE_HEIGHT

    def draw(self, canvas: Image.Image, centre: int, top: int) -> None:
        top += _LIFT * 2
        if self._hand.outcome is Outcome.BLACKJACK and not self._is_dealers:
            rays = furniture.rays(min(self._width, _RAYS_WIDTH), self._cards_height + _RAYS_BEYOND)
            rays.centre(canvas, centre, top + self._cards_height // 2)
        self._draw_cards(canvas, centre, top)
        bottom = top + self._cards_height + _BADGE_BELOW
        if text := self._shown.badge:
            outcome = None if self._is_dealers else self._hand.outcome
            badge = furniture.badge(text, outcome, self._hand.active, self._width)
            badge.paste(canvas, centre - badge.width // 2, bottom - badge.height)
        if stake := self._hand.stake:
            chip = furniture.chip(len(str(stake // TENTHS)))
            amount = label(self._shown.stake, 22, PAPER, FELT)
            left, y = centre - (chip.width + 5 + amount.width) // 2, bottom + 19
            chip.centre(canvas, left + chip.width // 2, y)
            amount.centre(canvas, left + chip.width + 5 + amount.width // 2, y)
        if note := self._shown.note:
            y = bottom + _STAKE_HEIGHT + _NOTE_HEIGHT // 2
            label(note, 20, GOLD, FELT, self._width).centre(canvas, centre, y)

    def _draw_cards(self, canvas: Image.Image, centre: int, top: int) -> None:
        left = centre - (self._card_width + (self._per_row - 1) * self._step) // 2
        for index in range(self._count):
            row, column = divmod(index, self._per_row)
            x, y = left + column * self._step, top + row * self._row_step
            if index < len(self._hand.cards):
                self._draw_face(canvas, index, x, y)
            else:
                blank = cards.card_back if self._hand.face_down else cards.card_spot
                blank(self._zoom).paste(canvas, x, y)

    def _draw_face(self, canvas: Image.Image, index: int, x: int, y: int) -> None:
        hand, zoom, card = self._hand, self._zoom, self._hand.cards[index]
        is_last = index == self._count - 1
        overlaps = self._step < self._card_width or self._count > self._per_row
        if is_last and hand.has_newest_card:
            y -= _LIFT
            glow = round(cards.GLOW * zoom)
            cards.card_glow(zoom).paste(canvas, x - glow, y - glow)
            cards.card_face(card, zoom, GOLD).paste(canvas, x, y)
        elif overlaps and not is_last:
            cards.covered_card(card, zoom).paste(canvas, x, y)
        else:
            cards.card_face(card, zoom).paste(canvas, x, y)
        if hand.fixed_values and card.points == ACE:
            cards.ace_tag(hand.fixed_values[index]).paste(canvas, x + 3, y + self._row_step - 3)
