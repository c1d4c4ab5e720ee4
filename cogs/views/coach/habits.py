"""A member's costliest habits, behind a button on `/stats`."""

from collections.abc import Iterator

import discord

from blackjack.house.learning.progress import Habit
from blackjack.odds.cells import Cell, Kind
from blackjack.odds.chart import label, row_label

from .. import words
from ..components import ButtonSpec, button_rows
from ..ids import Button, make_id
from ..language import Language, message

_CELLS = {
    Kind.HARD: message("{total} against {dealer}"),
    Kind.SOFT: message("Soft {total} against {dealer}"),
    Kind.PAIRS: message("{pair} against {dealer}"),
    Kind.INSURANCE: message("Against an ace"),
}


def habits_message(habits: list[Habit], language: Language) -> tuple[str, discord.ui.View]:
    if not habits:
        return language.say("You have no costly habits on record here."), button_rows()
    practise = ButtonSpec(language.say("Practise my habits"), make_id(Button.PRACTISE, 1))
    return "\n".join(_lines(habits, language)), button_rows([practise])


def _lines(habits: list[Habit], language: Language) -> Iterator[str]:
    say = language.say
    yield say("**Costliest habits** in rounds and questions, and their cost on bets of 100:")
    for habit in habits:
        yield "› " + language.counting(
            "{cell}: {move} instead of **{better}**, {count} time, {cost} chips",
            "{cell}: {move} instead of **{better}**, {count} times, {cost} chips",
            habit.times,
            cell=cell_text(habit.cell, language),
            move=say(words.MOVE_LABELS[habit.move]),
            better=say(words.MOVE_LABELS[habit.better]),
            cost=language.number(habit.cost * 100, 1),
        )


def cell_text(cell: Cell, language: Language) -> str:
    return language.say(
        _CELLS[cell.kind],
        total=cell.row,
        pair=row_label(Kind.PAIRS, cell.row),
        dealer=label(cell.upcard),
    )
