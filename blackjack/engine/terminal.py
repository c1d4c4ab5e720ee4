"""Solo in the terminal."""

from blackjack.engine.cards import ACE
from blackjack.engine.deck import make_deck
from blackjack.engine.round import Move
from blackjack.engine.solo import Ending, Solo, Verdict, verdict
from blackjack.engine.view import HandView

_ANSWERS = {
    **dict.fromkeys(("hit", "h", "yes", "y"), Move.HIT),
    **dict.fromkeys(("stay", "s", "stand", "no", "n"), Move.STAY),
}
_HEADLINES = {1: "You win", 0: "Push", -1: "You lose"}
_REASONS = {
    Ending.BUST: "{total} is over 21.",
    Ending.TWENTY_ONE: "exactly 21.",
    Ending.DEALER_BUST: "the dealer busts with {dealer}.",
    Ending.SHOWDOWN: "your {total} against the dealer's {dealer}.",
}


def main() -> None:
    """Play one solo game in the terminal."""
    game = Solo(iter(make_deck()))
    _print_card("You draw", game.view().seats[0].hands[0], 0)
    while game.waiting:
        try:
            move = _ask()
        except (EOFError, KeyboardInterrupt):
            print("\nGame abandoned.")
            return
        game.play(0, move)
        if move is Move.HIT:
            hand = game.view().seats[0].hands[0]
            _print_card("You draw", hand, len(hand.cards) - 1)
    view = game.view()
    if dealer := view.dealer:
        for index in range(len(dealer.cards)):
            _print_card("The dealer draws", dealer, index)
    print(_in_words(verdict(view)))


def _in_words(result: Verdict) -> str:
    reason = _REASONS[result.ending].format(total=result.total, dealer=result.dealer_total)
    if result.fixed_ace_decided:
        whose = "Your" if result.ending is Ending.BUST else "Their"
        reason += f" {whose} ace was fixed at 11 when dealt: in solo it never drops to 1."
    return f"{_HEADLINES[result.sign]}: {reason}"


def _ask() -> Move:
    while (move := _ANSWERS.get(input("Hit or stay? ").strip().lower())) is None:
        print("Type hit (h) or stay (s).")
    return move


def _print_card(who: str, hand: HandView, index: int) -> None:
    card = hand.cards[index]
    ace = f", fixed at {hand.fixed_values[index]}" if card.points == ACE else ""
    print(f"{who} {card}{ace}. Total: {sum(hand.fixed_values[: index + 1])}")
