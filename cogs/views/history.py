"""`/history`."""

import discord

from blackjack.engine.round import Result
from blackjack.engine.view import HandView, Outcome, View
from blackjack.store.rounds import Play
from cogs.views import words
from cogs.views.components import ButtonSpec, button_rows
from cogs.views.ids import Button, make_id
from cogs.views.language import Language
from cogs.views.names import escaped


def no_rounds_text(name: str, language: Language) -> str:
    return language.say(
        "**{name}** has no rounds on record here. `/blackjack` deals one.", name=escaped(name)
    )


def history_text(name: str, plays: list[Play], language: Language) -> str:
    if not plays:
        return no_rounds_text(name, language)
    head = "### " + language.say("Recent rounds of {name}", name=escaped(name))
    return "\n".join((head, *(_line(play, language) for play in plays)))


def history_buttons(plays: list[Play], language: Language) -> discord.ui.View:
    buttons = [
        ButtonSpec(
            language.say("Verify {number}", number=language.number(play.round_id)),
            make_id(Button.VERIFY, play.round_id),
        )
        for play in plays
    ]
    return button_rows(buttons[:5], buttons[5:])


def _line(play: Play, language: Language) -> str:
    game, steps = play.record.replay(), play.record.steps
    view = game.view()
    seat = view.seats[play.seat]
    hands = " / ".join(_final(hand, language) for hand in seat.hands)
    if len(seat.hands) == 1:
        hands = f"{words.cards(seat.hands[0].cards)} {hands}"
    if view.dealer and view.dealer.cards:
        dealer = _final(view.dealer, language)
        hands = language.say("{hand} against {dealer}", hand=hands, dealer=dealer)
    notes = [hands]
    if seat.insurance:
        notes.append(language.say("insured"))
    if steps and all(step.idle for step in steps):
        notes.append(language.say("simulated or idle"))
    return words.dotted(
        f"`{language.number(play.round_id)}` {words.mode_title(play.mode, language)}",
        ", ".join(notes),
        f"**{_outcome(view, game.results()[play.seat], language)}**",
        words.when(play.ended_at),
    )


def _outcome(view: View, result: Result, language: Language) -> str:
    say, net = language.say, language.chips(abs(result.returned - result.staked))
    if result.sign > 0:
        return say("won {amount}", amount=net) if result.staked else say("won")
    if result.sign < 0:
        return say("lost {amount}", amount=net) if result.staked else say("lost")
    return say("push") if view.dealer else say("tie")


def _final(hand: HandView, language: Language) -> str:
    return language.say("blackjack") if hand.outcome is Outcome.BLACKJACK else str(hand.total)
