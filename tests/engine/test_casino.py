import pytest

from blackjack.engine.casino import Casino
from blackjack.engine.round import IllegalMoveError, Move
from blackjack.engine.rules import Rules
from tests.support.cards import cards, stacked


def play(stack, moves="", stakes=(1_000,), **rules):
    """The deal goes seat, dealer, seat, dealer."""
    game = Casino(stacked(stack), Rules(**rules), stakes)
    for move in moves.split():
        game.play(game.waiting[0], Move(move))
    return game


@pytest.mark.parametrize(
    ("stack", "moves", "rules", "net"),
    [
        ("10 9 8 9", "stay", {}, 0),
        ("10 10 K 8", "stay", {}, 100),
        ("A 7 K 7", "", {}, 150),
        ("A 7 K 7", "", {"blackjack_pays": "6:5"}, 120),
        ("5 K 6 A", "", {}, -100),
        ("A K K A", "", {}, 0),
        ("A 10 A 8 10 7", "hit hit stay", {}, 100),
        ("10 2 9 3 4 5 6", "stay", {}, -100),
        ("10 6 6 10 K", "hit", {}, -100),
        ("7 10 7 5 7 6", "hit", {}, 0),
        ("10 6 8 A", "stay", {}, 100),
        ("10 6 8 A 4", "stay", {"hit_soft_17": True}, -100),
        ("10 10 8 7", "stay", {"hit_soft_17": True}, 100),
        ("6 10 5 9 2", "double", {}, -200),
        ("10 10 6 5", "surrender", {}, -50),
        ("10 A 9 K", "insurance", {}, 0),
        ("10 A 9 K", "no-insurance", {}, -100),
        ("10 A 9 7", "insurance stay", {}, 50),
        ("A A K 5", "insurance", {}, 100),
        ("A A K K", "insurance", {}, 100),
        ("A 10 A 9 K A", "split", {}, 0),
        ("K 10 10 10 A 9", "split stay", {}, 0),
        ("8 6 8 10 10 10 10 10", "split hit stay", {}, 0),
    ],
)
def test_hands(stack, moves, rules, net):
    game = play(stack, moves, **rules)
    (result,) = game.results()
    assert not game.waiting
    assert result.returned - result.staked == net * 10
    assert game.drawn == cards(stack)  # so the dealer drew no more than these


@pytest.mark.parametrize(
    ("stack", "moves", "rules", "legal"),
    [
        ("K 6 10 9", "", {}, "hit stay double split surrender"),
        ("9 6 10 9", "", {"surrender": False}, "hit stay double"),
        ("2 6 2 9 2", "hit", {}, "hit stay"),
        ("8 6 8 9 3", "split", {}, "hit stay double"),
        ("8 6 8 9 8", "split", {"double_after_split": False}, "hit stay split"),
        ("8 6 8 9 8 8 8", "split split split", {}, "hit stay double"),
        ("8 A 8 9", "", {}, "insurance no-insurance"),
    ],
)
def test_legal_moves(stack, moves, rules, legal):
    game = play(stack, moves, **rules)
    assert " ".join(game.legal_moves(0)) == legal
    for move in set(Move) - set(legal.split()):
        with pytest.raises(IllegalMoveError):
            game.play(0, move)


def test_the_smallest_stakes_are_never_rounded():
    assert play("A 7 K 7", stakes=(50,)).results()[0].returned == 125
    assert play("A 7 K 7", stakes=(10,), blackjack_pays="6:5").results()[0].returned == 22
    assert play("10 A 6 5", "insurance surrender", stakes=(10,)).results()[0][1:] == (15, 5)


def test_all_seats_answer_insurance_at_once_and_then_play_in_order():
    game = play("10 A 9 A 8 K 9 7", stakes=(10, 10, 10))
    game.play(2, Move.INSURE)
    game.play(0, Move.DECLINE)
    assert game.waiting == (1,)
    game.play(1, Move.DECLINE)
    assert game.waiting == (0,)
    game.play(0, Move.STAY)
    assert game.waiting == (2,)  # the blackjack in between has nothing to decide


def test_the_view_does_not_depend_on_the_hole_card():
    assert play("10 9 8 2").view() == play("10 9 8 K").view()
    assert play("10 A 8 K").view() == play("10 A 8 5").view()
