"""Names and words that the bundled font lacks."""

import pytest

from blackjack.picture import lettering, typefaces
from blackjack.picture.lettering import coverage, drawable, length
from blackjack.picture.palette import PAPER, RAIL
from cogs.views.catalogues import language_for
from cogs.views.games import game_payload
from scripts import messages
from tests.support.house_driver import ANN

NAMES = ["小明", "さくら", "민준", "محمد", "สมศักดิ์", "क्षत्रिय"]

with_fonts = pytest.mark.skipif(
    not all(map(drawable, NAMES)), reason="needs fonts-noto-core, fonts-noto-cjk and libfribidi0"
)


@pytest.fixture
def no_fonts(monkeypatch):
    caches = (typefaces._path_of, typefaces.typeface_for, drawable, lettering.can_draw)
    monkeypatch.setattr(typefaces, "_FOLDERS", ())
    for each in caches:
        each.cache_clear()
    yield
    for each in caches:
        each.cache_clear()


@with_fonts
@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_drawn_whole(name):
    assert drawable(f"{name} 🎲") == name
    assert coverage(name, 24).getbbox()


@with_fonts
@pytest.mark.parametrize("name", ["محمد", "क्षत्रिय"])
def test_letters_are_joined(name):
    drawn = coverage(name, 96)
    left, _, right, _ = drawn.getbbox()
    assert all(drawn.getprojection()[0][left:right])  # no gap anywhere
    assert length(name, 96) != pytest.approx(sum(length(each, 96) for each in name), rel=0.03)


@with_fonts
def test_a_right_to_left_name_has_its_number_on_the_left():
    assert [part for _, part in lettering._runs("محمد 7")] == ["7", " ", "محمد"]


@with_fonts
@pytest.mark.parametrize("name", ["علي", "ปู่ สมศักดิ์", "कृष्णुँ"])
def test_no_mark_is_cut_off(name):
    drawn = coverage(name, 24)
    _, top, _, bottom = drawn.getbbox()
    assert 0 < top < bottom < drawn.height


def test_without_fonts_no_box_is_drawn_and_the_words_are_english(no_fonts, house):
    assert [drawable(name) for name in NAMES] == [None] * len(NAMES)
    assert coverage("小明", 24).getbbox() is None
    game, japanese = house.open(ANN), language_for("ja")
    picture = game_payload(game, japanese).picture
    assert picture.scene.dealer.badge == "DEALER"
    assert japanese.say("A blackjack table") in picture.alt_text
    assert game_payload(game, language_for("ru")).picture.scene.dealer.badge != "DEALER"


@pytest.mark.parametrize(
    "locale", ["de", "es-ES", "fr", "pl", "pt-BR", "ru", "tr", pytest.param("ja", marks=with_fonts)]
)
def test_every_word_of_a_languages_pictures_can_be_drawn(locale):
    language = language_for(locale)
    drawn = [each.id for each in messages.collect() if "game_picture" in str(each.locations)]
    for text in (*drawn, "{count} win", "insurance lost {amount}", "Hard", "BLACKJACK TOURNAMENT"):
        assert lettering.can_draw(language._catalogue.gettext(text) + language.chips(10**6))


@with_fonts
def test_a_long_shaped_name_is_cut_to_fit():
    sprite = lettering.label("عبدالرحمن محمد عبدالعزيز الشمري", 24, PAPER, RAIL, 150)
    assert 100 < sprite.width <= 153


def test_an_unreadable_folder_or_a_broken_font_is_as_no_font(no_fonts, monkeypatch, tmp_path):
    def rglob(folder, name):
        if folder != tmp_path:
            raise PermissionError
        return [tmp_path / name]

    (tmp_path / "NotoSansCJK-Bold.ttc").write_text("broken")
    monkeypatch.setattr(typefaces, "_FOLDERS", ("~/.fonts", "~nobody-at-all/.fonts", tmp_path))
    monkeypatch.setattr(typefaces.Path, "rglob", rglob)
    assert drawable("さくら") is None
    assert not lettering.can_draw("ディーラー")
