"""Solo in the terminal."""

from blackjack.engine.cards import ACE
from blackjack.engine.deck import make_deck
from blackjack.engine.round import Move
from blackjack.engine.solo import Solo, verdict
from blackjack.engine.view import HandView

_ANSWERS = {
    **dict.fromkeys(("hit", "h", "yes", "y"), Move.HIT),
    **dict.fromkeys(("stay", "s", "stand", "no", "n"), Move.STAY),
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
    assert view.dealer is not None
    for index in range(len(view.dealer.cards)):
        _print_card("The dealer draws", view.dealer, index)
    print(": ".join(verdict(view)))


def _ask() -> Move:
    while (move := _ANSWERS.get(input("Hit or stay? ").strip().lower())) is None:
        print("Type hit (h) or stay (s).")
    return move


def _print_card(who: str, hand: HandView, index: int) -> None:
    card = hand.cards[index]
    ace = f", fixed at {hand.fixed_values[index]}" if card.points == ACE else ""
    print(f"{who} {card}{ace}. Total: {sum(hand.fixed_values[: index + 1])}")
