import io

import pytest
from PIL import Image, ImageChops

from blackjack.engine.cards import DECK, best_total
from blackjack.engine.view import HandView, Outcome
from blackjack.picture import cards as card_art
from blackjack.picture.lettering import drawable
from blackjack.picture.scene import LabelledHand, Place, Scene
from blackjack.picture.table import SMALL, compose, render
from cogs.views.language import ENGLISH
from cogs.views.table.picture import labelled
from tests.support.cards import cards


def hand(text, **details):
    return labelled(HandView(tuple(cards(text)), best_total(cards(text)), **details), ENGLISH)


def picture(*places, dealer=None):
    return Image.open(io.BytesIO(render(Scene("MOTTO", places, dealer))))


def test_the_png_holds_exactly_what_was_drawn():
    scene = Scene("MOTTO", (Place("Ann", (hand("A K"),)),), hand("9", face_down=1))
    Image.open(io.BytesIO(render(scene))).verify()
    assert Image.open(io.BytesIO(render(scene))).tobytes() == compose(scene).canvas.tobytes()


def test_all_52_cards_differ_without_colour_even_when_covered():
    def ink(card):
        shown = picture(Place("A", (LabelledHand(HandView((card,), 0)),))).convert("L")
        return shown.point(lambda level: 255 * (level > 160)).tobytes()

    assert len(set(map(ink, DECK))) == 52
    corner = (0, 0, card_art.INDEX_WIDTH, card_art.INDEX_HEIGHT)
    assert len({card_art.covered_card(c, SMALL).indices.crop(corner).tobytes() for c in DECK}) == 52


@pytest.mark.parametrize(
    ("seats", "hands", "length"), [(1, 1, 1), (1, 1, 21), (2, 3, 9), (4, 4, 8), (4, 1, 21)]
)
def test_every_cards_index_is_whole_in_any_layout(seats, hands, length):
    """Each nine of spades leaves the same mark, so the marks can be counted."""
    nines = HandView(tuple(cards("9S " * length)), 20, stake=10**13, outcome=Outcome.BUST)
    canvas = compose(
        Scene(
            "MOTTO",
            (Place("W" * 32, (labelled(nines, ENGLISH),) * hands, "-9.9T"),) * seats,
            hand("2H"),
        )
    ).canvas
    found = 0
    for zoom in (1.0, 1.3):
        art = card_art.covered_card(cards("9S")[0], zoom).indices
        index = art.crop(tuple(round(edge * zoom) for edge in (4, 6, 30, 56)))
        found += occurrences(index, canvas)
    assert found == seats * hands * length
    assert canvas.width == 720


def occurrences(needle, canvas):
    row = needle.height // 4
    telling_row, pixels = needle.crop((0, row, needle.width, row + 1)).tobytes(), canvas.tobytes()
    found, at = 0, -1
    while (at := pixels.find(telling_row, at + 1)) >= 0:
        y, x = divmod(at, canvas.width)
        there = canvas.crop((x, y - row, x + needle.width, y - row + needle.height))
        found += ImageChops.difference(there, needle).getbbox() is None
    return found


@pytest.mark.parametrize(
    "mark",
    [
        {"active": True},
        {"has_newest_card": True},
        {"stake": 50},
        *({"outcome": o} for o in Outcome),
    ],
)
def test_each_mark_shows_in_grey(mark):
    plain, marked = (picture(Place("A", (hand("9 8", **m),))).convert("L") for m in ({}, mark))
    assert plain.size != marked.size or ImageChops.difference(plain, marked).getextrema()[1] > 90


@pytest.mark.parametrize("name", ["ሰላም", "🎲", "ሰላም1", "\u3164", "\u200b", " "])
def test_a_name_that_the_font_lacks_becomes_the_seats_number(name):
    assert (
        picture(Place(name, undrawable_name="Seat 2")).tobytes()
        == picture(Place("Seat 2")).tobytes()
    )


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë", "Zoë"),
        ("Fox 🎲", "Fox"),
        ("★Fox★", "Fox"),
        ("Дима", "Дима"),
        ("e\u0301", "é"),
        ("\U0001d400l", "Al"),
    ],
)
def test_names_that_the_font_has(name, drawn):
    assert drawable(name) == drawn


@pytest.mark.parametrize("seats", [1, 2, 3, 4])
@pytest.mark.parametrize("dealer", [None, "10H 7D"])
def test_a_picture_is_within_11_to_7_and_keeps_its_height_through_a_round(seats, dealer):
    sizes = {
        picture(*[Place("Ann", hands, "+100")] * seats, dealer=dealer and hand(dealer)).size
        for hands in [(), (hand("2S"),), (hand("2S 3S", stake=100),), (hand("2S 3S 4S 5S 6S"),)]
    }
    ((width, height),) = sizes
    assert width * 7 <= height * 11


def test_a_blackjack_is_an_event():
    def changed_area(outcome):
        plain = picture(Place("Ann", (hand("AS KS"),))).convert("RGB")
        won = picture(Place("Ann", (hand("AS KS", outcome=outcome),))).convert("RGB")
        return sum(ImageChops.difference(plain, won).convert("L").histogram()[1:])

    assert changed_area(Outcome.BLACKJACK) > 2 * changed_area(Outcome.WIN)
