"""`/strategy`: the chart, and the house edge."""

from collections.abc import Iterator
from itertools import groupby

from blackjack.engine.rules import Rules
from blackjack.odds.chart import UPCARDS, Analysis, label
from cogs.views import words
from cogs.views.language import Language, message

UPCARD_LABELS = [label(upcard) for upcard in UPCARDS]

_TITLES = {"hard": message("Hard"), "soft": message("Soft"), "pairs": message("Pairs")}


def strategy_text(rules: Rules, analysis: Analysis, language: Language) -> str:
    how_to_read = language.say(
        "Find your hand on the left and the dealer's card on top. Hit any hard total below 8, "
        "and stay on any above 18. Decline insurance. Solo has other rules: use **Hint** there."
    )
    legend = language.say(
        "H hit · S stay · D double · P split · R surrender. "
        "Where a move is not allowed, play the small letter after it."
    )
    lines = (
        "### " + language.say("Basic strategy for the casino"),
        how_to_read,
        edge_text(analysis, language),
        f"-# {legend}",
        f"-# {words.casino_rules(rules, language)}",
    )
    return "\n".join(lines)


def edge_text(analysis: Analysis, language: Language) -> str:
    text = message("House edge: **{edge}** of each bet, with best play.")
    if analysis.house_edge < 0:
        text = message("House edge: **{edge}** with best play. **These rules favour the players.**")
    return language.say(text, edge=language.percent(analysis.house_edge, 2))


def chart_sections(analysis: Analysis, language: Language) -> dict[str, dict[str, list[str]]]:
    return {language.say(_TITLES[name]): rows for name, rows in analysis.chart.tables().items()}


def chart_text(analysis: Analysis, language: Language) -> str:
    """The chart for a channel without pictures."""
    rows = [
        f"{heading:<6}" + "".join(f"{cell:<3}" for cell in cells).rstrip()
        for title, section in chart_sections(analysis, language).items()
        for heading, cells in ((title, UPCARD_LABELS), *section.items())
    ]
    return "```\n" + "\n".join(rows) + "\n```"


def chart_alt_text(analysis: Analysis, language: Language) -> str:
    """Each row as runs of up-cards, such as "2-6 S, 7-A H"."""

    def runs(cells: list[str]) -> Iterator[str]:
        for cell, run in groupby(zip(cells, UPCARD_LABELS, strict=True), lambda pair: pair[0]):
            first, *rest = (upcard for _, upcard in run)
            yield f"{first}-{rest[-1]} {cell}" if rest else f"{first} {cell}"

    sections = (
        f"{title}. " + "; ".join(f"{row}: {', '.join(runs(cells))}" for row, cells in rows.items())
        for title, rows in chart_sections(analysis, language).items()
    )
    text = language.say("Strategy by dealer's card. {chart}.", chart=". ".join(sections))
    return text[: words.MAX_ALT_TEXT]
