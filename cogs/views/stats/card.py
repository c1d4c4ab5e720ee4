"""The picture on `/stats`."""

from functools import partial

from blackjack.house.stats.luck import Course, Point
from blackjack.house.stats.summary import MemberStats
from blackjack.odds.cells import CELLS
from blackjack.picture.scene import Figure, Plot, StatsCard

from .. import words
from ..language import Language
from ..payload import Picture, in_drawable_words


def stats_picture(name: str, found: MemberStats, language: Language) -> Picture:
    in_language = partial(_card, name, found)
    card = in_language(language)
    spoken = (card.headline, *(f"{each.caption}: {each.value}" for each in card.figures))
    return Picture(in_drawable_words(card, in_language), ". ".join(spoken))


def result_text(last: Point, language: Language) -> str:
    return language.counting(
        "{result} in {count} casino round",
        "{result} in {count} casino rounds",
        last.rounds,
        result=words.whole_chips(last.result, language),
    )


def _card(name: str, found: MemberStats, language: Language) -> StatsCard:
    say, number, account, last = language.say, language.number, found.account, found.course.last
    accuracy = account.decisions and language.percent(account.best_decisions / account.decisions, 0)
    mastered = "–" if found.mastered is None else f"{found.mastered}/{len(CELLS)}"
    figures = (
        Figure(number(sum(each.rounds for each in found.by_mode.values())), say("Rounds")),
        Figure(accuracy or "–", say("Accuracy")),
        Figure(number(account.trophies), say("Trophies")),
        Figure(
            number(found.challenge_streak),
            language.say_as("challenges in a row; 12 letters at most", "Streak"),
        ),
        Figure(mastered, say("Mastered")),
    )
    if not last.rounds:
        return StatsCard(name, say("A player"), say("Blackjack"), 0, figures)
    headline = result_text(last, language)
    sign = (last.result > 0) - (last.result < 0)
    return StatsCard(name, say("A player"), headline, sign, figures, _plot(found.course, language))


def _plot(course: Course, language: Language) -> Plot:
    line, say = course.line, language.say
    heights = [height for point in line for height in (point.result, *point.band)]
    return Plot(
        xs=tuple(point.rounds / course.last.rounds for point in line),
        actual=tuple(point.result for point in line),
        expected=tuple(point.expected for point in line),
        band=tuple(point.band for point in line),
        top_label=words.whole_chips(max(heights), language),
        bottom_label=words.whole_chips(min(heights), language),
        reach=(min(heights), max(heights)),
        legend=(say("Result"), say("Best play"), say("9 in 10 players")),
    )
