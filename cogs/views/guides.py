"""`/help`."""

from blackjack.house.options import Options
from cogs.views import words
from cogs.views.language import Language


def help_text(options: Options, language: Language) -> str:
    say = language.say
    lines = (
        "### " + say("Blackjack"),
        say(
            "Get closer to 21 than the others. J, Q and K are 10, an ace 11 or 1. **Hit** "
            "takes a card, and **Stay** takes no more. Over 21, you **bust** and lose."
        ),
        say("**Solo** `/blackjack mode:solo` · You and the dealer. Aces are fixed."),
        say("**Table** `/blackjack mode:table` · Up to four rivals."),
        say("**Casino** `/blackjack bet:100` · Against the dealer, for play chips."),
        say("› A **blackjack** is 21 on two cards, and pays extra."),
        say("› A **soft** hand counts an ace as 11, so one card cannot bust it."),
        *(f"› {say(meaning)}" for meaning in words.MOVE_MEANINGS.values()),
        say("› **Insurance**: a side bet that the dealer has blackjack."),
        say("**Hint** helps you choose a move.") if options.hints else "",
        say("**Review** judges your moves. **More** has the rules."),
        say("Plain `/blackjack` starts {mode}, or brings a hand back.", mode=options.default_mode),
        say(
            "-# `/balance` `/daily` `/leaderboard` · `/challenge` `/practice` "
            "`/strategy` `/stats` · `/history` `/fairness` `/mydata`"
        ),
    )
    return "\n".join(filter(None, lines))
