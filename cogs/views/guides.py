"""`/help`, `/fairness`, and the settings as admins see them."""

from blackjack.engine.chips import format_chips
from blackjack.house.games.prompts import NextShuffle
from blackjack.house.options import Options
from cogs.views.game_text import PHRASE_DIGITS


def help_text(options: Options) -> str:
    return (
        "### Blackjack\n"
        "Get closer to 21 than the others without going over. J, Q and K count 10.\n"
        "**Solo** `/blackjack mode:solo` · You against the dealer, a card at a time. Exactly 21 "
        "wins at once. An ace is 11 if that fits, else 1, and it never changes. When you stay, "
        "the dealer draws to 17.\n"
        "**Table** `/blackjack mode:table` · Up to four against each other, one card a turn. "
        "Aces are 1 or 11, and the highest total wins.\n"
        "**Casino** `/blackjack bet:100` · Up to four against the dealer, for play chips, with "
        f"doubles, splits and insurance. Here: {options.rules}.\n"
        f"Plain `/blackjack` starts {options.default_mode}, or brings your hand back.\n"
        "-# Chips: `/balance` `/daily` `/leaderboard` · Learn: `/strategy` `/stats` · "
        "Check: `/history` `/fairness` `/mydata`"
    )


def fairness_text(upcoming: NextShuffle | None) -> str:
    lines = [
        "Every shuffle comes from a secret seed. The table shows the seed's SHA-256 **commitment** "
        "from the first card, and the **seed** itself at the end. **Verify** gives you the round's "
        "record, which `python -m blackjack verify` checks on your own computer.",
    ]
    if upcoming is None:
        lines.append(
            "Once you have a seat, `/fairness phrase:` mixes your own words into a shuffle."
        )
        return "\n".join(lines)
    lines.append(f"Your next round here is committed to `{upcoming.commitment}`.")
    if upcoming.phrase:
        lines.append(
            f"Your phrase goes into that one shuffle, and the table will list it as "
            f"`{upcoming.phrase[:PHRASE_DIGITS]}`. If you saw the commitment before you chose the "
            "phrase, the operator cannot have picked those cards."
        )
    else:
        lines.append("Note it, then mix words of your own into it with `/fairness phrase:`.")
    return "\n".join(lines)


def options_text(options: Options) -> str:
    def switch(is_on: bool) -> str:
        return "on" if is_on else "off"

    return (
        f"**Rules** {options.rules}\n"
        f"**Bets** {format_chips(options.min_bet)} to {format_chips(options.max_bet)} · "
        f"**Starting chips** {format_chips(options.starting_chips)} · "
        f"**Daily chips** {format_chips(options.daily_chips)}\n"
        f"**Turn** {options.turn_seconds} s · **Default mode** {options.default_mode} · "
        f"**Pictures** {switch(options.pictures)} · **Hints** {switch(options.hints)}"
    )
