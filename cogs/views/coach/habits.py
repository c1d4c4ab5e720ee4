"""A member's costliest habits, behind a button on `/stats`."""

import discord

from blackjack.house.learning.progress import Habit

from .. import words
from ..components import ButtonSpec, button_rows
from ..ids import Button, make_id
from ..language import Language
from .situations import cell_text


def habits_message(habits: list[Habit], language: Language) -> tuple[str, discord.ui.View]:
    say = language.say
    if not habits:
        return say(
            "You have no mistakes to work on, from the casino or from questions."
        ), button_rows()
    lines = ("### " + say("The mistakes that cost you most"), *(_line(h, language) for h in habits))
    practise = ButtonSpec(say("Practise my habits"), make_id(Button.PRACTISE, 1))
    return "\n".join(lines), button_rows([practise])


def _line(habit: Habit, language: Language) -> str:
    return "› " + language.counting(
        "{cell}: {move} instead of **{better}**, {count} time",
        "{cell}: {move} instead of **{better}**, {count} times",
        habit.slip.times,
        cell=cell_text(habit.lesson.cell, language),
        move=words.move(habit.slip.move, language),
        better=words.move(habit.lesson.answer, language),
    )
