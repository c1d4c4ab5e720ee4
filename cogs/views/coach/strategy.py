"""`/strategy`: the chart, the house edge, and a member's own marks on the chart."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import TypeVar

import discord

from blackjack.engine.round import Move
from blackjack.engine.rules import Rules
from blackjack.house.learning.progress import Mastery
from blackjack.odds.cells import INSURANCE, UPCARDS, Cell, Kind
from blackjack.odds.chart import LETTERS, Analysis, Tables, label, tabulate
from blackjack.picture.lettering import can_draw
from blackjack.picture.strategy import ChartCell, Mark

from .. import words
from ..components import ButtonSpec, button_rows
from ..ids import Button, make_id
from ..language import ENGLISH, Language, message

T = TypeVar("T")
Marks = dict[Cell, Mastery]

UPCARD_LABELS = [label(upcard) for upcard in UPCARDS]

_TITLES = {Kind.HARD: message("Hard"), Kind.SOFT: message("Soft"), Kind.PAIRS: message("Pairs")}
_DRAWN = {Mastery.MASTERED: Mark.TICK, Mastery.SHAKY: Mark.WARNING, Mastery.UNSEEN: Mark.BLANK}
_WRITTEN = {Mastery.MASTERED: "✓", Mastery.SHAKY: "!", Mastery.UNSEEN: "○"}


def alphabet(language: Language) -> dict[Move, str]:
    """The chart's letter for each move, which goes with that language's buttons."""
    letters = language.say_as(
        "the chart's letters for Hit, Stay, Double, Split and Surrender", "H S D P R"
    )
    return dict(zip(LETTERS, letters.split(), strict=True))


def strategy_text(rules: Rules, analysis: Analysis, language: Language) -> str:
    how_to_read = language.say(
        "Find your hand on the left, and the dealer's card at the top. Hit on 7 or less. "
        "Stay on 19 or more. Never take insurance. Solo has other rules: use **Hint** "
        "there."
    )
    letters = alphabet(language)
    fallback = language.say(
        "{letters} means: Double if you can, or else Hit.",
        letters=letters[Move.DOUBLE] + letters[Move.HIT].lower(),
    )
    soft = language.say("A **soft** hand counts an ace as 11, so one card cannot bust it.")
    lines = (
        "### " + language.say("Basic strategy for the casino"),
        how_to_read,
        edge_text(analysis, language),
        _key(language, has_surrender=rules.surrender),
        words.small(words.sentences(fallback, soft)),
        words.small(
            words.dotted(words.preset_title(rules, language), *words.each_rule(rules, language))
        ),
    )
    return "\n".join(lines)


def _key(language: Language, *, has_surrender: bool = True) -> str:
    letters = (
        f"{letter} {words.move(move, language)}"
        for move, letter in alphabet(language).items()
        if has_surrender or move is not Move.SURRENDER
    )
    return words.small(words.dotted(*map(words.unbroken, letters)))


def strategy_buttons(preset: int, language: Language) -> discord.ui.View:
    return button_rows([ButtonSpec(language.say("My chart"), make_id(Button.OWN_CHART, 0, preset))])


def edge_text(analysis: Analysis, language: Language) -> str:
    text = message("House edge: with best play, you lose **{edge}** of each bet on average.")
    if analysis.house_edge < 0:
        text = message("House edge: **{edge}** with best play. **These rules favour the players.**")
    return language.say(text, edge=language.percent(analysis.house_edge, 2))


def own_chart_text(marks: Marks, language: Language) -> str:
    say, counts = language.say, Counter(marks.values())
    mastered, shaky, unseen = (language.number(counts[each]) for each in Mastery)
    lines = (
        "### " + say("Your chart"),
        say(
            "✓ mastered: {mastered}\n! to work on: {shaky}\n○ new: {unseen}",
            mastered=mastered,
            shaky=shaky,
            unseen=unseen,
        ),
        say("Insurance: {mark}", mark=_WRITTEN[marks[INSURANCE]]),
        _key(language),
        "-# "
        + say(
            "The marks come from your casino rounds, `/challenge` and `/practice`. To clear a "
            "mistake, wait 1 minute and get that hand right. Do it again 10 minutes later."
        ),
    )
    return "\n".join(lines)


def own_chart_buttons(preset: int, language: Language, *, has_picture: bool) -> discord.ui.View:
    buttons = [ButtonSpec(language.say("Practise"), make_id(Button.PRACTISE, 0, preset))]
    if has_picture:
        buttons.append(ButtonSpec(language.say("As text"), make_id(Button.OWN_CHART, 1, preset)))
    return button_rows(buttons)


def written_marks(marks: Marks) -> Tables[str]:
    return tabulate(lambda cell: _WRITTEN[marks[cell]])


def drawn_chart(
    analysis: Analysis, language: Language, marks: Marks | None = None
) -> dict[str, dict[str, list[ChartCell]]]:
    def drawn(cell: Cell) -> ChartCell:
        move, letters = analysis.chart.printed(cell)[0], analysis.chart.letters(cell, its_letters)
        return ChartCell(move, letters, _DRAWN[marks[cell]] if marks else None)

    its_letters = alphabet(language)
    has_fonts = all(can_draw(language.say(title)) for title in _TITLES.values())
    return _titled(tabulate(drawn), language if has_fonts else ENGLISH)


def chart_text(tables: Tables[str], language: Language) -> str:
    """The chart as text: a line for each row, as a grid would not fit a phone."""
    lines = []
    for title, rows in _titled(tables, language).items():
        lines += [f"**{title}**", *(f"`{row}` {_runs(cells)}" for row, cells in rows.items())]
    return "\n".join(lines)


def chart_alt_text(tables: Tables[str], language: Language) -> str:
    sections = (
        f"{title}. " + "; ".join(f"{row}: {_runs(cells)}" for row, cells in rows.items())
        for title, rows in _titled(tables, language).items()
    )
    text = language.say("Strategy by dealer's card. {chart}.", chart=". ".join(sections))
    return text[: words.MAX_ALT_TEXT]


def _titled(tables: Tables[T], language: Language) -> dict[str, dict[str, list[T]]]:
    return {language.say(_TITLES[kind]): rows for kind, rows in tables.items()}


def _runs(cells: list[str]) -> str:
    """A row as runs of up-cards, such as "2-6 S, 7-A H"."""

    def each_run() -> Iterator[str]:
        for cell, run in groupby(zip(cells, UPCARD_LABELS, strict=True), lambda pair: pair[0]):
            first, *rest = (upcard for _, upcard in run)
            yield f"{first}-{rest[-1]} {cell}" if rest else f"{first} {cell}"

    return ", ".join(each_run())
