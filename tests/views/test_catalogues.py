import re
import shutil

import pytest

from blackjack.engine.rules import Rules
from blackjack.house.chips.typed_bets import parse_bet
from blackjack.house.learning.progress import Mastery
from blackjack.house.options import Options
from blackjack.house.refusal import Refusal
from blackjack.house.tables.next_shuffle import NextShuffle
from blackjack.odds.cells import CELLS, Kind
from blackjack.settings import Settings
from cogs.runtime.demo import locale_named
from cogs.views import catalogues, words
from cogs.views.catalogues import language_for, supported_locales
from cogs.views.coach import strategy
from cogs.views.help import Page, help_page
from cogs.views.language import ENGLISH
from cogs.views.notation import notation_of
from cogs.views.stats import proofs
from cogs.views.words import MAX_CONTENT
from scripts import messages
from scripts.check_catalogues import problems

FILES = sorted(messages.LOCALES.glob("*.po"))


@pytest.fixture(scope="module")
def texts():
    return messages.collect()


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_catalogue_is_whole_and_has_its_glossary(file, texts):
    assert list(problems(file, texts)) == []
    assert (messages.LOCALES / "glossaries" / f"{file.stem}.md").exists()


@pytest.mark.parametrize(
    ("pattern", "damage", "complaint"),
    [
        (r'msgid "Hit"\nmsgstr ".*"', 'msgid "Hit"\nmsgstr ""', "not translated"),
        (r'msgid "Hit"', '#, fuzzy\nmsgid "Hit"', "not translated"),
        (r'msgid "Stay"', 'msgid "Stand"', "no longer used"),
        (r'(msgid "Seat {number}"\nmsgstr ".*){number}', r"\1{nummer}", "placeholders"),
        (r'(msgid "{count} win"\n.*\n.*\n)msgstr.*\n', r"\1", "not translated"),
        (r"n != 1", "n > 1", "plural forms should be"),
        (r'(msgid "Hint"\nmsgstr ")', r"\1" + "x" * 80, "longer than"),
        (r'(msgid "Lift a ban."\nmsgstr ")', r"\1" + "x" * 100, "longer than 100"),
        (r'(msgid "More"\nmsgstr ")', r"\1x", "must name the button"),
        (r'(msgid "That practice is over.*\nmsgstr "[^.]*)\.', r"\1,", "sentences must match"),
    ],
)
def test_the_check_finds_what_is_wrong(tmp_path, texts, pattern, damage, complaint):
    whole = (messages.LOCALES / "de.po").read_text(encoding="utf-8")
    (tmp_path / "de.po").write_text(re.sub(pattern, damage, whole, count=1), encoding="utf-8")
    assert complaint in str(list(problems(tmp_path / "de.po", texts)))


@pytest.mark.parametrize("locale", supported_locales())
def test_the_longest_messages_fit(locale, once):
    language, rules = language_for(locale), Rules(1, True, "6:5", False)
    analysis = once.analysis(rules)
    marks = {cell: list(Mastery)[number % 3] for number, cell in enumerate(CELLS.values())}
    for (*parts,) in (
        (
            strategy.strategy_text(rules, analysis, language),
            strategy.chart_text(analysis.chart.tables(), language),
        ),
        (
            strategy.own_chart_text(marks, language),
            strategy.chart_text(strategy.written_marks(marks), language),
        ),
        (proofs.fairness_text(NextShuffle("casino", "0" * 64, "0" * 64), language),),
        *(help_page(page, Options(), language, Settings(), has_chips=True)[:1] for page in Page),
    ):
        assert len("\n".join(parts)) <= MAX_CONTENT


def bet(typed, locale):
    try:
        return parse_bet(typed, 80_000, Options(), notation_of(language_for(locale))) // 10
    except Refusal:
        return None


@pytest.mark.parametrize(
    ("locale", "typed", "chips"),
    [
        *(("de", typed, 1_000) for typed in ("1.000", "1 000", "1.000,00 €", "1k", "1'000")),
        *(("de", typed, 2_500) for typed in ("2,5k", "2.5k", "2.500 Chips")),
        ("de", "1,000,000", 10**6),
        ("de", "12,5%", 1_000),
        *(("de", typed, None) for typed in ("1,000", "1,5", "1.0000", "10.00.0", "5t", "5b")),
        ("de", "ALLES", 8_000),
        ("es-ES", "1.000", 1_000),
        ("es-419", "1,000", 1_000),
        ("es-419", "1.000", None),
        ("es-419", "2m", None),
        ("pt-BR", "2 mil", 2_000),
        ("fr", "1\u202f000", 1_000),
        ("fr", "moitie", 4_000),
        *(("fr", typed, None) for typed in ("1.000", "1,000")),
        ("ru", "2,5\u043a", 2_500),
        ("pl", "2 tys.", 2_000),
        ("tr", "%25", 2_000),
        ("tr", "YARISI", 4_000),
        ("tr", "5b", None),
        ("ja", "\uff11\uff10\uff10\uff10", 1_000),
        ("ja", "1.5万", 15_000),
        *((locale, "1.500k", None) for locale in ("de", "es-419", "ru")),
        ("es-419", "1.000 mil", None),
        ("de", "100,-", 100),
        ("pt-BR", "mil", 1_000),
        ("pt-BR", "100 reais", 100),
        ("it", "1.000", None),
    ],
)
def test_a_bet_is_read_as_its_locale_writes_it_or_refused(locale, typed, chips):
    assert bet(typed, locale) == chips


@pytest.mark.parametrize("locale", supported_locales())
def test_a_languages_own_words_and_amounts_work_and_so_do_the_english(locale):
    language, meanings = language_for(locale), {"all": 8_000, "half": 4_000, "min": 10}
    own = notation_of(language).words
    assert {english for _, english in own} == (set() if language is ENGLISH else set(meanings))
    for word, english in (*own, *zip(meanings, meanings, strict=True)):
        assert bet(word, locale) == meanings[english]
    for chips in (10, 1_000, 12_345, 10**9):  # as the form fills them in
        assert bet(language.chips(chips * 10), locale) == chips


@pytest.mark.parametrize(
    ("locale", "tenths", "ending"),
    [
        ("pl", 125, "12,5 żetonu"),
        ("pl", 120, "12 żetonów"),
        ("fr", 15, "1,5 jeton"),
        ("fr", 25, "2,5 jetons"),
    ],
)
def test_a_fraction_of_a_chip_has_its_own_form(locale, tenths, ending):
    texts = ("You now have {chips} chip.", "You now have {chips} chips.")
    assert f"{ending}." in language_for(locale).about_chips(*texts, tenths)


def test_a_new_file_is_a_new_language(tmp_path, monkeypatch):
    assert language_for("it") is ENGLISH
    shutil.copy(messages.LOCALES / "es.po", tmp_path / "it.po")
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    assert supported_locales() == ["en-GB", "it"]
    assert language_for.__wrapped__("it").say("Hit") != "Hit"


@pytest.mark.parametrize("typed", ["pt", "PT_br", "pt_BR.UTF-8"])
def test_the_demos_language_is_taken_as_people_name_it(typed):
    assert locale_named(typed) == "pt-BR"


def test_the_german_chart_has_the_letters_of_its_buttons(once):
    german = language_for("de")
    row = once.analysis(Rules()).chart.tables(strategy.alphabet(german))[Kind.HARD]["13"]
    assert (row[0], row[-1]) == (german.say("Stay")[0], german.say("Hit")[0])


def test_zero_is_plural_in_portuguese():
    assert words.wins(0, language_for("pt-BR")) == "0 vitórias"
