import io

import pytest

import blackjack
from blackjack.engine import terminal
from blackjack.engine.round import IllegalMoveError, Move
from blackjack.engine.solo import Solo, verdict
from tests.support.cards import cards, stacked


def play(stack, moves):
    game = Solo(stacked(stack))
    for move in moves.split():
        game.play(0, Move(move))
    return game


@pytest.mark.parametrize(
    ("stack", "moves", "player", "dealer", "outcome"),
    [
        ("A 6 9", "hit hit", 26, 0, "bust"),
        ("6 9 A 10 7", "hit hit stay", 16, 17, "lose"),
        ("7 7 7", "hit hit", 21, 0, "win"),
        ("10 4 K 10", "stay", 10, 24, "win"),
        ("10 8 2 3 4 5 4", "hit stay", 18, 18, "push"),
        ("10 K A K", "hit stay", 20, 21, "lose"),
        ("10 K 10 7", "hit stay", 20, 17, "win"),
        ("2 A 5 10", "stay", 2, 26, "win"),
    ],
)
def test_hands(stack, moves, player, dealer, outcome):
    game = play(stack, moves)
    assert (game.player.total, game.dealer.total, game.outcome) == (player, dealer, outcome)
    assert game.drawn == cards(stack)
    with pytest.raises(IllegalMoveError):
        game.play(0, Move.HIT)


@pytest.mark.parametrize(
    ("stack", "moves", "blamed"),
    [("A 6 9", "hit hit", True), ("2 A 5 10", "stay", True), ("10 5 A 9", "hit hit hit", False)],
)
def test_a_fixed_ace_is_blamed_only_when_it_decided_the_hand(stack, moves, blamed):
    assert verdict(play(stack, moves).view()).fixed_ace_decided is blamed


@pytest.mark.parametrize(
    ("stack", "typed", "last_line"),
    [
        ("10 A", " HIT \n", "You win: exactly 21."),
        ("2 3 4 K Q", "y\nYes\nwhat\n\nh\nh\n", "You lose: 29 is over 21."),
        *(
            ("10 8 9 9", f"h\n{word}\n", "Push: your 18")
            for word in ("stay", "S", "stand", "no", "n")
        ),
        ("A 6 9", "h\nh\n", "26 is over 21. Your ace was fixed at 11 when dealt"),
        ("2 A 5 10", "s\n", "You win: the dealer busts with 26. Their ace was fixed at 11"),
        ("10", "", "Game abandoned."),
    ],
)
def test_the_terminal_game(stack, typed, last_line, monkeypatch, capsys):
    monkeypatch.setattr(terminal, "make_deck", lambda: cards(stack))
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    blackjack.main()
    printed = capsys.readouterr().out
    assert last_line in printed.splitlines()[-1]
    assert all(str(card) in printed for card in cards(stack))
