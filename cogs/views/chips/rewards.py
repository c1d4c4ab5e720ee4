"""Roles for chips: the menu under `/balance`, and what follows it."""

from collections.abc import Mapping

import discord

from blackjack.values.reward import Purchase, Reward

from .. import words
from ..components import MenuChoice, add_menu, button_rows, confirmation
from ..ids import Button, make_id
from ..language import Language, message
from ..names import plain


def terms_text(reward: Reward, language: Language) -> str:
    days = language.counting("{count} day", "{count} days", reward.days)
    return words.dotted(
        words.chips(reward.price, language), days if reward.days else language.say("for good")
    )


def rewards_menu(names: Mapping[Reward, str], language: Language) -> discord.ui.View:
    choices = [
        MenuChoice(
            plain(name) or "?", make_id(Button.REWARD, *reward), terms_text(reward, language)
        )
        for reward, name in names.items()
    ]
    return add_menu(button_rows(), language.say("Buy a role"), choices)


def question(
    reward: Reward, held: Purchase, asked_in: int, language: Language
) -> tuple[str, discord.ui.View]:
    """Ask before a purchase. `asked_in` is the interaction, so that one question buys once."""
    say, price = language.say, words.chips(reward.price, language)
    lasts = say("You keep it for good.")
    if reward.days:
        time = language.counting("{count} day", "{count} days", reward.days)
        text = message("This adds {time}.") if held.ends_at else message("It lasts {time}.")
        lasts = say(text, time=time)
    asked = say("Buy {role} for {price}?", role=role_text(reward.role_id), price=price)
    buttons = confirmation(say("Buy"), make_id(Button.BUY, *reward, asked_in), language)
    return words.sentences(asked, lasts), buttons


def given_text(role_id: int, ends_at: float | None, language: Language) -> str:
    yours = language.say("You now have {role}.", role=role_text(role_id))
    ends = language.say("It ends {when}.", when=words.when(ends_at)) if ends_at else ""
    return words.sentences(yours, ends)


def refunded_text(language: Language) -> str:
    return language.say("Discord would not give you the role, so you have your chips back.")


def waiting_text(language: Language) -> str:
    return language.say("Discord is slow. You will soon get the role, or else your chips back.")


def role_text(role_id: int) -> str:
    return f"<@&{role_id}>"
