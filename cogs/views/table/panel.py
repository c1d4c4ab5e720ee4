"""What is behind More: the rules, the way to the hashes, and the tools that this member may use."""

from collections.abc import Iterator

import discord

from blackjack.engine.round import Mode
from blackjack.house.live.requests import Press
from blackjack.house.tables.actions import Action, Close, Leave, Remove
from blackjack.house.tables.panel import Hashes, Panel
from blackjack.house.tables.phases import Phase
from blackjack.house.tables.players import ERASED_ID
from blackjack.house.tables.snapshot import TableSnapshot

from .. import words
from ..components import ButtonSpec, button_rows, confirmation
from ..ids import Button, action_id, round_id
from ..language import Language, message
from .buttons import action_button, button_id
from .names import names_at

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
    table = panel.table
    lines = ["### " + words.mode_title(table.mode.name, language)]
    lines += (*_rules(table, language), *_table(table, language))
    if panel.has_a_hand and _may_leave(table):
        lines.append(
            language.say("If you leave now, the bot plays your hand, and it still counts.")
        )
    return "\n".join(filter(None, lines))


def panel_buttons(panel: Panel, language: Language) -> discord.ui.View:
    table, played, own = panel.table, panel.table.round, []
    if played and played.results:
        own.append(
            ButtonSpec(
                language.say("Verify"), round_id(Button.VERIFY, played.id, played.commitment)
            )
        )
        if table.mode.is_graded and any(e.member_id == panel.member_id for e in played.lineup):
            own.append(
                ButtonSpec(
                    language.say("Review"), round_id(Button.REVIEW, played.id, played.commitment)
                )
            )
    own.append(ButtonSpec(language.say("Shuffle proof"), button_id(table, Button.SHUFFLE)))
    if _may_leave(table) and any(seat.member_id == panel.member_id for seat in table.seats):
        own.append(action_button(table, Leave(), language))
    tools = [a for a in table.host_actions if panel.may_host and a != Remove(panel.member_id)]
    removals = [action_button(table, a, language) for a in tools if isinstance(a, Remove)]
    others = [action_button(table, a, language) for a in tools if not isinstance(a, Remove)]
    return button_rows(own, removals, others)


def hashes_text(hashes: Hashes, language: Language) -> str:
    return "\n".join(_hashes(hashes, language))


def closing_buttons(press: Press, language: Language) -> discord.ui.View:
    confirmed = action_id(Close(is_confirmed=1), press.game_id, press.round_number)
    return confirmation(language.say("Close it now"), confirmed, language)


def report(action: Action, member_id: int, table: TableSnapshot, language: Language) -> str:
    """What became of a press on the panel."""
    say, seated = language.say, {seat.member_id for seat in table.seats}
    if isinstance(action, Leave) and member_id not in seated:
        return say("You have left the game.")
    if table.phase is Phase.CLOSED:
        return say("The table is closed.")
    if isinstance(action, Leave):
        return say("You have just been dealt a hand, so you are still seated. Look at it first.")
    if isinstance(action, Close):
        return say("Chips are at stake, so the table closes when this round ends.")
    if isinstance(action, Remove):
        if action.member_id in seated:
            return say("Chips are at stake, so that seat is freed when this round ends.")
        if action.member_id < ERASED_ID:
            return say("That seat is free.")
        return say("That seat is free. Whoever was removed cannot join this table again.")
    if table.locked:
        return say("The table is locked: nobody new can join.")
    return say("The table is unlocked.")


def _may_leave(table: TableSnapshot) -> bool:
    return Leave() in table.mode.seated_actions()


def _rules(table: TableSnapshot, language: Language) -> Iterator[str]:
    options = table.options
    if fixed := _FIXED_RULES.get(table.mode.engine):
        yield language.say(fixed)
        yield words.small(language.say("Each round is dealt from a freshly shuffled deck."))
        return
    least, most = language.chips(options.min_bet), language.chips(options.max_bet)
    limits = language.say("bets {least}–{most}", least=least, most=most)
    yield words.dotted(words.casino_rules(table.rules, language), limits)
    fresh = language.say("Each round is dealt from a freshly shuffled shoe.")
    yield words.small(words.sentences(fresh, language.say("`/help` explains these words.")))
    if table.rules != options.rules:
        rules = words.casino_rules(options.rules, language)
        yield language.say("From the next round: {rules}", rules=rules)


def _table(table: TableSnapshot, language: Language) -> Iterator[str]:
    say, when = language.say, words.deadline(table, language)
    for seat in table.seats if table.host_actions else ():
        if seat.member_id == table.host_id:
            host = say("The host is {name}.", name=names_at(table, language).bold(seat))
            yield words.sentences(host, say("The table is locked.") if table.locked else "")
    if table.phase.in_play and table.round and table.round.simulated:
        return
    if table.phase.in_play and table.mode.engine is Mode.TABLE:
        yield say("This turn ends {when}. Then the bot hits below 17, or stays.", when=when)
    elif table.phase.in_play:
        yield say("This turn ends {when}. Then the bot stays for you.", when=when)
    elif _may_leave(table) and not any(seat.ready for seat in table.seats):
        yield say("The game closes {when} if nobody plays on.", when=when)


def _hashes(hashes: Hashes, language: Language) -> Iterator[str]:
    say, played = language.say, hashes.round
    yield say("Save this code to check the shuffle later. `/fairness` says how.")
    if played:
        yield "-# " + say("Code `{hash}`", hash=played.commitment)
        if played.phrases:
            digests = " ".join(each[:PHRASE_DIGITS] for each in played.phrases)
            yield "-# " + say("Phrases `{hashes}`", hashes=digests)
        if played.seed:
            yield "-# " + say("Seed `{seed}`", seed=played.seed)
    if hashes.next_commitment:
        yield "-# " + say("Next code `{hash}`", hash=hashes.next_commitment)
