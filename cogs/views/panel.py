"""What is behind More: the rules, the commitment, and whatever tools this member may use."""

from collections.abc import Iterator

import discord

from blackjack.engine.round import Mode
from blackjack.house.games.actions import Action, Close, Leave, Remove
from blackjack.house.games.phases import Phase
from blackjack.house.games.press import Press
from blackjack.house.games.prompts import Panel
from blackjack.house.games.snapshot import Snapshot
from cogs.views import words
from cogs.views.components import ButtonSpec, button_rows, confirmation
from cogs.views.game_buttons import action_button
from cogs.views.ids import Button, action_id, round_id
from cogs.views.language import Language, message
from cogs.views.names import names_at

PHRASE_DIGITS = 16

_FIXED_RULES = {
    Mode.SOLO: message(
        "One deck · 21 wins at once · aces keep their first value · the dealer draws to 17"
    ),
    Mode.TABLE: message(
        "One deck · one card a turn · aces are 1 or 11 · the highest total up to 21 wins"
    ),
}


def panel_text(panel: Panel, language: Language) -> str:
    game = panel.game
    lines = ["### " + words.mode_title(game.mode.name, language)]
    lines += (*_rules(game, language), *_table(game, language))
    if panel.has_a_hand and not game.contest:
        lines.append(
            language.say("If you leave now, your hand is played for you and still counts.")
        )
    return "\n".join((*lines, *_shuffle(panel, language)))


def panel_buttons(panel: Panel, language: Language) -> discord.ui.View:
    game, played, own = panel.game, panel.game.round, []
    if played and played.results:
        own.append(
            ButtonSpec(
                language.say("Verify"), round_id(Button.VERIFY, played.id, played.commitment)
            )
        )
        if game.mode.is_graded and any(e.member_id == panel.member_id for e in played.lineup):
            own.append(
                ButtonSpec(
                    language.say("Review"), round_id(Button.REVIEW, played.id, played.commitment)
                )
            )
    if not game.contest and any(seat.member_id == panel.member_id for seat in game.seats):
        own.append(action_button(game, Leave(), language))
    tools = [a for a in game.host_actions if panel.may_host and a != Remove(panel.member_id)]
    removals = [action_button(game, a, language) for a in tools if isinstance(a, Remove)]
    others = [action_button(game, a, language) for a in tools if not isinstance(a, Remove)]
    return button_rows(own, removals, others)


def closing_buttons(press: Press, language: Language) -> discord.ui.View:
    confirmed = action_id(Close(is_confirmed=1), press.game_id, press.round_number)
    return confirmation(language.say("Close it now"), confirmed, language)


def report(action: Action, member_id: int, game: Snapshot, language: Language) -> str:
    """What became of a press on the panel."""
    say, seated = language.say, {seat.member_id for seat in game.seats}
    if isinstance(action, Leave) and member_id not in seated:
        return say("You have left the game.")
    if game.phase is Phase.CLOSED:
        return say("The table is closed.")
    if isinstance(action, Leave):
        return say("You have just been dealt a hand, so you are still seated. Look at it first.")
    if isinstance(action, Close):
        return say("Chips are at stake, so the table closes when this round ends.")
    if isinstance(action, Remove):
        if action.member_id in seated:
            return say("Chips are at stake, so that seat is freed when this round ends.")
        return say("That seat is free. Whoever was removed cannot join this table again.")
    if game.locked:
        return say("The table is locked: nobody new can join.")
    return say("The table is unlocked.")


def _rules(game: Snapshot, language: Language) -> Iterator[str]:
    options = game.options
    if fixed := _FIXED_RULES.get(game.mode.engine):
        yield language.say(fixed)
        return
    least, most = language.chips(options.min_bet), language.chips(options.max_bet)
    limits = language.say("bets {least}–{most}", least=least, most=most)
    yield words.dotted(words.casino_rules(game.rules, language), limits)
    yield "-# " + language.say("`/help` explains these words.")
    if game.rules != options.rules:
        rules = words.casino_rules(options.rules, language)
        yield language.say("From the next round: {rules}", rules=rules)


def _table(game: Snapshot, language: Language) -> Iterator[str]:
    say, when = language.say, words.when(game.deadline)
    for seat in game.seats if game.host_actions else ():
        if seat.member_id == game.host_id:
            host = say("The host is {name}.", name=names_at(game, language).bold(seat))
            yield words.sentences(host, say("The table is locked.") if game.locked else "")
    if game.phase.in_play and game.round and game.round.simulated:
        return
    if game.phase.in_play and game.mode.engine is Mode.TABLE:
        yield say("This turn runs out {when}, and then the hand hits below 17 or stays.", when=when)
    elif game.phase.in_play:
        yield say("This turn runs out {when}, and then the hand stays.", when=when)
    elif not (game.contest or any(seat.ready for seat in game.seats)):
        yield say("The game closes {when} if nobody plays on.", when=when)


def _shuffle(panel: Panel, language: Language) -> Iterator[str]:
    say, played = language.say, panel.game.round
    yield "-# " + say(
        "Note a commitment now, to check that round's shuffle later: see `/fairness`."
    )
    if played:
        yield "-# " + say("Commitment `{hash}`", hash=played.commitment)
        if played.phrases:
            digests = " ".join(each[:PHRASE_DIGITS] for each in played.phrases)
            yield "-# " + say("Phrases `{hashes}`", hashes=digests)
        if played.seed:
            yield "-# " + say("Seed `{seed}`", seed=played.seed)
    if panel.next_commitment:
        yield "-# " + say("Next commitment `{hash}`", hash=panel.next_commitment)
