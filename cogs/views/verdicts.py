"""How a round went, in the words of each of the engine's games."""

from blackjack.engine import solo, table
from blackjack.engine.cards import TWENTY_ONE
from blackjack.engine.round import Mode
from blackjack.engine.view import Outcome, Turn, View
from cogs.views import words
from cogs.views.language import Language, message

_SOLO_SHOWDOWNS = {
    1: message("**You win:** your {total} against the dealer's {dealer}."),
    0: message("**Push:** your {total} against the dealer's {dealer}."),
    -1: message("**You lose:** your {total} against the dealer's {dealer}."),
}


def verdict(engine: Mode, view: View, names: list[str], language: Language) -> str:
    """A finished round's result. `names` are the seats', ready to be shown."""
    match engine:
        case Mode.SOLO:
            return _solo(view, language)
        case Mode.TABLE:
            return _table(view, names, language)
        case Mode.CASINO:
            return _casino(view, language)


def turn_text(turn: Turn, name: str, language: Language) -> str:
    """One decision at a `table`."""
    if turn.card is None:
        return language.say("{name} stays on {total}.", name=name, total=turn.total)
    values = {"name": name, "card": words.cards([turn.card]), "total": turn.total}
    if turn.total > TWENTY_ONE:
        return language.say("{name} hits, draws {card} and busts with {total}.", **values)
    return language.say("{name} hits and draws {card}: {total}.", **values)


def _solo(view: View, language: Language) -> str:
    result, note = solo.verdict(view), ""
    match result.ending:
        case solo.Ending.BUST:
            text = message("**You lose:** {total} is over 21.")
            note = message("Your ace was fixed at 11 when dealt: in solo it never drops to 1.")
        case solo.Ending.TWENTY_ONE:
            text = message("**You win:** exactly 21.")
        case solo.Ending.DEALER_BUST:
            text = message("**You win:** the dealer busts with {dealer}.")
            note = message("Their ace was fixed at 11 when dealt: in solo it never drops to 1.")
        case solo.Ending.SHOWDOWN:
            text = _SOLO_SHOWDOWNS[result.sign]
    return words.sentences(
        language.say(text, total=result.total, dealer=result.dealer_total),
        language.say(note) if result.fixed_ace_decided else "",
    )


def _table(view: View, names: list[str], language: Language) -> str:
    seats, total = table.verdict(view)
    if not seats:
        return language.say("Everyone went over 21, so there is no winner.")
    winners = language.listed(names[seat] for seat in seats)
    if len(seats) > 1:
        return language.say("A tie between {names}, with {total}.", names=winners, total=total)
    return language.say("{name} wins with {total}.", name=winners, total=total)


def _casino(view: View, language: Language) -> str:
    dealer, say = view.dealer, language.say
    is_insured = any(seat.insurance for seat in view.seats)
    outcomes = {hand.outcome for seat in view.seats for hand in seat.hands}
    if dealer and dealer.outcome is Outcome.BLACKJACK:
        insurance = say("Insurance pays 2:1.") if is_insured else ""
        return words.sentences(say("The dealer has blackjack."), insurance)
    if dealer and dealer.outcome is Outcome.BUST:
        reason = say("The dealer busts with {total}.", total=dealer.total)
    elif dealer and outcomes & {Outcome.WIN, Outcome.PUSH, Outcome.LOSE}:
        reason = say("The dealer stays on {total}.", total=dealer.total)
    else:
        reason = say("No hand was left for the dealer to draw against.")
    return words.sentences(reason, say("Insurance is lost.") if is_insured else "")
