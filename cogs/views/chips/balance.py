"""`/balance` and `/daily`."""

from blackjack.house.chips.gifts import Gift
from blackjack.values.account import Account

from .. import words
from ..language import Language


def balance_text(account: Account, has_a_gift: bool, language: Language) -> str:
    gift = language.say("`/daily` has free chips for you.") if has_a_gift else ""
    return words.sentences(_chips_in_hand(account, language), gift)


def _chips_in_hand(account: Account, language: Language) -> str:
    if account.in_play:
        return language.about_chips(
            "You have **{chips} chip** free to bet, and {in_play} in play.",
            "You have **{chips} chips** free to bet, and {in_play} in play.",
            account.balance,
            in_play=language.chips(account.in_play),
        )
    return language.about_chips(
        "You have **{chips} chip** free to bet.",
        "You have **{chips} chips** free to bet.",
        account.balance,
    )


def gift_text(gift: Gift, language: Language) -> str:
    about_chips, said = language.about_chips, []
    if gift.daily and gift.account.streak > 1:
        said.append(
            about_chips(
                "Here is today's **{chips} chip**, for a streak of {streak}.",
                "Here are today's **{chips} chips**, for a streak of {streak}.",
                gift.daily,
                streak=language.counting("{count} day", "{count} days", gift.account.streak),
            )
        )
    elif gift.daily:
        said.append(
            about_chips(
                "Here is today's **{chips} chip**.",
                "Here are today's **{chips} chips**.",
                gift.daily,
            )
        )
    if gift.rescue:
        said.append(
            about_chips(
                "You had too few chips to bet, so here is **{chips} chip** more.",
                "You had too few chips to bet, so here are **{chips} chips** more.",
                gift.rescue,
            )
        )
    balance = about_chips(
        "You now have {chips} chip.", "You now have {chips} chips.", gift.account.balance
    )
    times = words.daily_times(gift.next_daily_at, gift.streak_lapses_at, language)
    if gift.rescue:
        again = language.say(
            "If you run out again, you can get more {when}.",
            when=words.when(gift.next_rescue_at),
        )
        times = words.sentences(again, times)
    return f"{words.sentences(*said, words.capped(gift.capped, language), balance)}\n-# {times}"
