"""What is drawn once and reused looks the same, and does not depend on who is playing."""

import pytest
from PIL import Image, ImageDraw

from blackjack.picture import furniture, lettering
from blackjack.picture.sprites import Sprite
from blackjack.picture.typefaces import BUNDLED, font


def cropped(mask):
    ink = mask.crop(mask.getbbox())
    return ink.size, ink.tobytes()


@pytest.mark.parametrize("size", [20, 24, 92])
@pytest.mark.parametrize("text", ["AVATAR To Wavy", "Łukasz ffj", "Привет", "+1,250.5"])
def test_text_set_from_letters_is_what_pillow_draws_whole(text, size):
    whole = Image.new("L", (1_000, 200))
    ImageDraw.Draw(whole).text((20, 20), text, 255, font(BUNDLED, size))
    assert cropped(lettering.coverage(text, size)) == cropped(whole)


def test_a_new_name_of_known_letters_needs_no_font(monkeypatch):
    first = lettering.coverage("Marlon", 24)
    monkeypatch.delattr(lettering, "font")
    assert lettering.coverage("Moranl", 24).size == first.size


def test_layouts_share_a_badge_unless_it_must_be_squeezed():
    def badge(room):
        return furniture.badge("DEALER BLACKJACK", None, False, room)

    assert badge(340) is badge(680)
    assert badge(160).width == 160 < badge(340).width


@pytest.mark.parametrize("corner", [(5, 5), (-20, -30), (90, 100)])
def test_a_sprite_lands_as_pillow_would_paste_it(corner):
    pixels = Image.linear_gradient("L").resize((40, 50))
    for mask in (None, pixels.point(lambda level: level % 2 * 255, "1")):
        ours, theirs = (Image.new("L", (100, 120), 7) for _ in range(2))
        Sprite(pixels, mask).put(ours, *corner)
        theirs.paste(pixels, corner, mask)
        assert ours.tobytes() == theirs.tobytes()
