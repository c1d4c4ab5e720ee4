"""`/leaderboard`."""

import discord

from blackjack.house.chips.periods import Period
from blackjack.house.learning.daily_questions import QUESTIONS
from blackjack.house.stats.leaderboards import Leaderboard, Ranking, Standing
from blackjack.values.account import DECISIONS_TO_RANK, FULL_ACCURACY

from .. import words
from ..components import MenuChoice, add_menu, button_rows, page_buttons
from ..ids import Button, make_id
from ..language import Language, message
from ..names import escaped

_TITLES = {
    Ranking.BALANCE: message("Leaderboard by balance"),
    Ranking.NET: message("Leaderboard by net winnings"),
    Ranking.PEAK: message("Leaderboard by peak"),
    Ranking.WINS: message("Leaderboard by wins"),
    Ranking.CHALLENGE: message("Today's challenge"),
    Ranking.TROPHIES: message("Leaderboard by trophies"),
    Ranking.ACCURACY: message("Leaderboard by accuracy"),
}
_PERIODS = {
    Period.WEEK: message("this week"),
    Period.MONTH: message("this month"),
    Period.ALL: message("all time"),
}
_CHAMPIONS = {
    Period.WEEK: message("Last week's champion: {names} · {score}"),
    Period.MONTH: message("Last month's champion: {names} · {score}"),
}
_IN_THE_MENU = (
    *((Ranking.NET, period) for period in (Period.WEEK, Period.MONTH, Period.ALL)),
    *((by, Period.ALL) for by in Ranking if by is not Ranking.NET),
)
_WAYS_ON = {
    Ranking.CHALLENGE: message("You are not on it yet. Finish today's `/challenge`."),
    Ranking.TROPHIES: message("You are not on it yet. Win a `/tournament`."),
    Ranking.ACCURACY: message(
        "You are not on it yet. It takes {decisions} moves without a hint, in solo or the casino."
    ),
}


def leaderboard_text(board: Leaderboard, language: Language) -> str:
    say = language.say

    def line(standing: Standing) -> str:
        score = _score(standing.score, board.by, language)
        return f"`#{language.number(standing.rank)}` **{escaped(standing.name)}** · {score}"

    page = say("page {page}", page=language.number(board.page))
    lines = ["### " + words.dotted(_title(board.by, board.period, language), page)]
    lines += map(line, board.standings)
    if board.own:
        lines.append(say("You: {standing}", standing=line(board.own)))
    else:
        way_on = _WAYS_ON.get(board.by) or message(
            "You are not on it yet. `/blackjack` deals you in."
        )
        lines.append(say(way_on, decisions=DECISIONS_TO_RANK))
    if champions := board.last_champions:
        names = language.listed(f"**{escaped(each.name)}**" for each in champions)
        score = _score(champions[0].score, board.by, language)
        lines.append("🏅 " + say(_CHAMPIONS[board.period], names=names, score=score))
    return "\n".join(lines)


def leaderboard_buttons(board: Leaderboard, member_id: int, language: Language) -> discord.ui.View:
    ranking, period = list(Ranking).index(board.by), list(Period).index(board.period)

    def custom_id(page: int) -> str:
        return make_id(Button.PAGE, member_id, ranking, page, period)

    def choice(by: Ranking, span: Period) -> MenuChoice:
        first_page = make_id(
            Button.PAGE, member_id, list(Ranking).index(by), 1, list(Period).index(span)
        )
        return MenuChoice(_title(by, span, language), first_page)

    others = [choice(*each) for each in _IN_THE_MENU if each != (board.by, board.period)]
    buttons = button_rows(page_buttons(board.page, board.has_more, custom_id, language))
    return add_menu(buttons, language.say("Other leaderboards"), others)


def _title(by: Ranking, period: Period, language: Language) -> str:
    span = language.say(_PERIODS[period]) if by is Ranking.NET or period is not Period.ALL else ""
    return words.dotted(language.say(_TITLES[by]), span)


def _score(score: int, by: Ranking, language: Language) -> str:
    match by:
        case Ranking.WINS:
            return words.wins(score, language)
        case Ranking.TROPHIES:
            return words.trophies(score, language)
        case Ranking.ACCURACY:
            return language.percent(score / FULL_ACCURACY)
        case Ranking.CHALLENGE:
            return language.say("{right} of {answered} right", right=score, answered=QUESTIONS)
    return language.chips(score, signed=by is Ranking.NET)
