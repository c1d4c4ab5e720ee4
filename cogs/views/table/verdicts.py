"""The headline of a finished round, in the words of each of the engine's games."""

from blackjack.engine import solo, table
from blackjack.engine.cards import TWENTY_ONE
from blackjack.engine.round import Mode
from blackjack.engine.view import Outcome, Turn, View
from blackjack.house.tables.snapshot import RoundSnapshot, TableSnapshot

from .. import words
from ..language import Language, message
from ..names import Names, escaped

_SOLO_SHOWDOWNS = {
    1: message("You win, {total} to {dealer}"),
    0: message("A tie, at {total}"),
    -1: message("You lose, {total} to {dealer}"),
}
_LONE_HANDS = {
    Outcome.BLACKJACK: message("Blackjack! {net}"),
    Outcome.BUST: message("Bust. {net}"),
    Outcome.SURRENDER: message("Surrendered. {net}"),
}
_LONE_RESULTS = {1: message("You win! {net}"), 0: message("Even"), -1: message("You lose. {net}")}
_INSURED_PUSHES = {
    1: message("A push, and the insurance pays. {net}"),
    -1: message("A push, but the insurance is lost. {net}"),
}


def headline(table: TableSnapshot, played: RoundSnapshot, names: Names, language: Language) -> str:
    match table.mode.engine:
        case Mode.SOLO:
            return _solo(played.view, language)
        case Mode.TABLE:
            return _table(played, names, language)
        case Mode.CASINO:
            return (
                _lone_casino(played, language) if table.is_lone else _dealer(played.view, language)
            )


def fixed_ace_note(view: View, language: Language) -> str:
    """The note that solo's aces keep their value, where that matters or has mattered."""
    if not view.waiting:
        result = solo.verdict(view)
        if not result.fixed_ace_decided:
            return ""
        if result.ending is solo.Ending.BUST:
            return language.say("Your ace was fixed at 11: in solo it never drops to 1.")
        return language.say("The dealer's ace was fixed at 11: in solo it never drops to 1.")
    is_high = 11 in view.seats[0].hands[0].fixed_values
    return language.say("Your ace is fixed at 11.") if is_high else ""


def turn_text(turn: Turn, name: str, language: Language) -> str:
    """One decision at a `table`."""
    if turn.card is None:
        return language.say("{name} stays on {total}.", name=name, total=turn.total)
    values = {"name": name, "card": words.cards([turn.card]), "total": turn.total}
    if turn.total > TWENTY_ONE:
        return language.say("{name} draws {card} and busts.", **values)
    return language.say("{name} draws {card}.", **values)


def _solo(view: View, language: Language) -> str:
    result = solo.verdict(view)
    text = {
        solo.Ending.BUST: message("You lose: {total} is over 21"),
        solo.Ending.TWENTY_ONE: message("You win: exactly 21!"),
        solo.Ending.DEALER_BUST: message("You win: the dealer busts"),
        solo.Ending.SHOWDOWN: _SOLO_SHOWDOWNS[result.sign],
    }[result.ending]
    return language.say(text, total=result.total, dealer=result.dealer_total)


def _table(played: RoundSnapshot, names: Names, language: Language) -> str:
    seats, total = table.verdict(played.view)
    if len(played.lineup) == 1:
        return language.say(
            "Practice: you finish on {total}", total=played.view.seats[0].hands[0].total
        )
    if not seats:
        return language.say("Everyone went over 21")
    winners = language.listed(escaped(names.raw(played.lineup[seat])) for seat in seats)
    if len(seats) > 1:
        return language.say("{names} tie with {total}", names=winners, total=total)
    return language.say("{name} wins with {total}", name=winners, total=total)


def _lone_casino(played: RoundSnapshot, language: Language) -> str:
    (result,), (player,), hands = played.results, played.lineup, played.view.seats[0].hands
    text = _LONE_RESULTS[result.sign]
    if len(hands) == 1 and hands[0].outcome in _LONE_HANDS and result.sign:
        text = _LONE_HANDS[hands[0].outcome]
    if played.view.insurance_gain(0) == result.returned - result.staked:
        text = _INSURED_PUSHES[result.sign]
    net = language.chips(result.returned - result.staked, signed=True)
    balance = "" if player.balance is None else words.chips(player.balance, language)
    return words.dotted(language.say(text, net=net), balance)


def _dealer(view: View, language: Language) -> str:
    outcomes = {hand.outcome for seat in view.seats for hand in seat.hands}
    if view.dealer and view.dealer.outcome is Outcome.BLACKJACK:
        return language.say("The dealer has blackjack")
    if view.dealer and view.dealer.outcome is Outcome.BUST:
        return language.say("The dealer busts")
    if view.dealer and outcomes & {Outcome.WIN, Outcome.PUSH, Outcome.LOSE}:
        return language.say("The dealer stays on {total}", total=view.dealer.total)
    return language.say("The dealer has no need to draw")
