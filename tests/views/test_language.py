import ast
import re
from datetime import date
from gettext import NullTranslations
from io import BytesIO

import discord
import pytest
from babel.dates import format_date
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.support import Translations

from cogs.views.catalogues import language_for, own_name
from cogs.views.games import game_payload
from cogs.views.language import ENGLISH, Language
from scripts import messages
from tests.support.house_driver import ANN, BO


def language_with(locale, translations):
    catalogue, compiled = Catalog(locale, fuzzy=False), BytesIO()
    for english, translated in translations.items():
        catalogue.add(english, translated)
    write_mo(compiled, catalogue)
    return Language(locale, Translations(BytesIO(compiled.getvalue())))


def test_the_template_holds_every_text():
    assert messages.TEMPLATE.read_bytes() == messages.template(), "run `make messages`"
    in_f_strings = [  # which Babel does not read before Python 3.12
        ast.unparse(call)
        for file in (messages.ROOT / "cogs/views").glob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.FormattedValue)
        for call in ast.walk(node)
        if isinstance(call, ast.Call) and re.match(r"[\w.]*say\(['\"]", ast.unparse(call))
    ]
    assert in_f_strings == []


@pytest.mark.parametrize(
    ("tenths", "text"),
    [(10, "1 chip"), (15, "1.5 chips"), (0, "0 chips"), (10**16 - 5, f"{10**15 - 1:,}.5 chips")],
)
def test_chips_agree_with_their_amount(tenths, text):
    assert ENGLISH.about_chips("{chips} chip", "{chips} chips", tenths) == text


def test_plurals_numbers_and_lists_follow_the_locale():
    english = ("{count} win", "{count} wins")
    polish = language_with("pl", {english: ("{count} one", "{count} few", "{count} many")})
    assert [polish.counting(*english, n) for n in (1, 22, 5)] == ["1 one", "22 few", "5 many"]
    german = Language("de", NullTranslations())
    assert (german.chips(12_345), german.percent(0.125)) == ("1.234,5", "12,5\N{NO-BREAK SPACE}%")
    assert (german.listed("abc"), ENGLISH.listed("abc")) == ("a, b und c", "a, b and c")


def test_a_value_is_never_taken_for_a_placeholder():
    assert ENGLISH.say("{name} has bust.", name="{total}") == "{total} has bust."


def test_every_word_of_a_game_comes_from_the_catalogue(house, stack):
    def blank(text):
        return " ".join(re.findall(r"{\w+}", text)) or "·"

    wordless = language_with(
        "ja",  # whose lists have no "and"
        {
            each.id: (blank(each.id[0]),) if each.pluralizable else blank(each.id)
            for each in messages.collect()
            if each.id and not each.context
        },
    )
    stack("10 10 A 9 8 7", "A 6 9", "10 9 8 7")
    ann, bo = ANN._replace(name="1"), BO._replace(name="2")
    games = [house.casino(ann, bo)]
    for member, label in ((ann, "insurance"), (bo, "no-insurance"), (ann, "hit"), (bo, "stay")):
        games.append(house.press(member, games[-1], label))
    games += [house.open(ann, "solo", channel=2), house.open(bo, "table", channel=3)]
    for label in ("add-bot", "start", "stay", "lock", "close"):
        games.append(house.press(bo, games[-1], label))
    for game in games:
        text, _, rows, picture = game_payload(game, wordless)
        shown = [text, picture.alt_text, *(button.label for row in rows for button in row)]
        for place in picture.scene.places:
            shown += [place.name, place.caption, *(hand.badge for hand in place.hands)]
        without_commands = re.sub(
            r"`/blackjack mode:\w+`", "", " ".join((*shown, picture.scene.motto))
        )
        assert re.findall(r"[A-Za-z]{2,}", without_commands) == []


@pytest.mark.parametrize("package", ["blackjack/house", "blackjack/store", "cogs/commands"])
def test_only_the_views_hold_sentences(package):
    """Text for operators, in logs and errors, has no full stop."""
    sentences = []
    for file in (messages.ROOT / package).rglob("*.py"):
        tree = ast.parse(file.read_text(encoding="utf-8"))
        skipped = set()
        for node in ast.walk(tree):
            is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            if is_docstring or is_not_for_messages(node):
                skipped.update(ast.walk(node))
        sentences += [
            node.value
            for node in ast.walk(tree)
            if isinstance(node, ast.Constant) and node not in skipped
            if re.search(r"[a-z`*] [^.]*[.?]$", str(node.value))
        ]
    assert sentences == []


def is_not_for_messages(node):
    """Commands' descriptions are translated when they are synced, and one error is the bot's."""
    name = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
    return name.endswith(("command", "describe", "Group", "DatabaseInUseError"))


@pytest.mark.parametrize("locale", [each.value for each in discord.Locale])
def test_any_locale_of_discords_could_be_added(locale):
    language = Language(locale.replace("-", "_"), NullTranslations())
    assert own_name(locale)
    assert all((language.day(0), language.percent(0.5), language.chips(15), language.listed("ab")))


def test_babel_is_left_whole_for_the_rest_of_the_process():
    language_for("de")
    assert format_date(date(2027, 1, 1), "full", "de") == "Freitag, 1. Januar 2027"
