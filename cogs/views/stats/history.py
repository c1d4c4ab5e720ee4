"""`/history`."""

import discord

from blackjack.engine.round import Result
from blackjack.engine.shuffle import commitment
from blackjack.engine.view import HandView, Outcome, View
from blackjack.house.tables.modes.registry import mode_named
from blackjack.values.play import Play

from .. import words
from ..components import MenuChoice, add_menu, button_rows
from ..ids import Button, round_id
from ..language import Language
from ..names import escaped


def no_rounds_text(name: str, language: Language) -> str:
    return language.say(
        "**{name}** has no rounds to show here. `/blackjack` deals one.", name=escaped(name)
    )


def history_text(name: str, plays: list[Play], language: Language) -> str:
    if not plays:
        return no_rounds_text(name, language)
    head = "### " + language.say("Recent rounds of {name}", name=escaped(name))
    for with_cards in (True, False):
        text = "\n".join((head, *(_line(play, language, with_cards) for play in plays)))
        if len(text) <= words.MAX_CONTENT:
            break
    return text


def history_menu(plays: list[Play], language: Language, *, are_own: bool) -> discord.ui.View:
    """A menu that opens a round's review, or its record where there is no review to give."""

    def choice(play: Play) -> MenuChoice:
        opens = Button.REVIEW if are_own and mode_named(play.mode).is_graded else Button.VERIFY
        title = language.say("Round {number}", number=language.number(play.round_id))
        return MenuChoice(
            words.dotted(title, words.mode_title(play.mode, language)),
            round_id(opens, play.round_id, commitment(play.record.seed)),
        )

    return add_menu(button_rows(), language.say("Open a round"), list(map(choice, plays)))


def hands_text(view: View, seat: int, language: Language, with_cards: bool = True) -> str:
    """A seat's finished hands."""
    return " / ".join(final_hand(hand, language, with_cards) for hand in view.seats[seat].hands)


def final_hand(hand: HandView, language: Language, with_cards: bool = True) -> str:
    total = words.total(hand, language)
    if hand.outcome in (Outcome.SURRENDER, Outcome.BUST):
        total = f"{total} ({language.say(words.OUTCOME_WORDS[hand.outcome])})"
    return f"{words.cards(hand.cards)} {total}" if with_cards else total


def outcome_text(view: View, seat: int, result: Result, language: Language) -> str:
    say, net = language.say, language.chips(abs(result.returned - result.staked))
    if view.dealer is None and len(view.seats) == 1:
        return say("practice")
    if result.sign > 0:
        return say("won {amount}", amount=net) if result.staked else say("won")
    if result.sign < 0:
        return say("lost {amount}", amount=net) if result.staked else say("lost")
    if result.staked and any(hand.outcome is not Outcome.PUSH for hand in view.seats[seat].hands):
        return say("broke even")  # by insurance, or over split hands
    return say("tie")


def _line(play: Play, language: Language, with_cards: bool) -> str:
    game = play.record.replay()
    view = game.view()
    hands = hands_text(view, play.seat, language, with_cards)
    outcomes = {hand.outcome for hand in view.seats[play.seat].hands}
    if view.dealer and view.dealer.cards and outcomes - {Outcome.SURRENDER, Outcome.BUST}:
        dealer = final_hand(view.dealer, language, with_cards=False)
        hands = language.say("{hand} against {dealer}", hand=hands, dealer=dealer)
    was_played_for = play.seat in play.record.seats_played_for and not play.is_simulated
    outcome = outcome_text(view, play.seat, game.results()[play.seat], language)
    return words.dotted(
        f"`{language.number(play.round_id)}` {words.mode_title(play.mode, language)}",
        hands,
        words.insurance(view, play.seat, language),
        language.say("played automatically") if was_played_for else "",
        language.say("simulated") if play.is_simulated else f"**{outcome}**",
        words.when(play.ended_at),
    )
