"""`/help`."""

from blackjack.house.options import Options
from cogs.views.language import Language


def help_text(options: Options, language: Language) -> str:
    say = language.say
    lines = (
        "### " + say("Blackjack"),
        say("Get closer to 21 than the others without going over. J, Q and K count 10."),
        say("**Solo** `/blackjack mode:solo` · You and the dealer. An ace never changes."),
        say("**Table** `/blackjack mode:table` · Up to four against each other."),
        say("**Casino** `/blackjack bet:100` · Against the dealer, for play chips."),
        say("› A **soft** hand counts an ace as 11, so one card cannot bust it."),
        say("› **Double**: twice the bet, for exactly one more card."),
        say("› **Split**: play a pair as two hands, with a second bet."),
        say("› **Surrender**: give up the hand, and get half the bet back."),
        say(
            "**Hint** gives the best move and why. **Review** judges your moves afterwards. "
            "**More** has the rules."
        ),
        say(
            "Plain `/blackjack` starts {mode}, or brings your hand back.", mode=options.default_mode
        ),
        say(
            "-# Chips: `/balance` `/daily` `/leaderboard` · Learn: `/strategy` `/stats` · "
            "Check: `/history` `/fairness` `/mydata`"
        ),
    )
    return "\n".join(lines)
