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


@pytest.mark.parametrize(
    ("stack", "moves", "net"),
    [
        ("6 K 5 10 A", "double", -200),
        ("8 K 8 10 10 A", "split stay stay", -200),
        ("A K A K K A", "split", -200),  # two drawn 21s
        ("7 K 7 7 A", "hit", -100),
        ("A K K A", "", 0),
        ("A K K 9", "", 150),
        ("10 A 10 K", "insurance stay", 0),
        ("10 A 6 10 K", "insurance hit", 0),  # it busts, and the insurance still wins
        ("10 A 10 5 A", "insurance stay", 50),
        ("10 6 10 5 10", "stay", -100),  # a drawn 21
    ],
)
def test_without_a_hole_card(stack, moves, net):
    """The deal goes seat, dealer, seat, and the dealer's second card comes last."""
    game = play(stack, moves, hole_card=False)
    (result,) = game.results()
    assert (game.waiting, len(game.drawn)) == ((), len(stack.split()))
    assert result.returned - result.staked == net * 10


def test_without_a_hole_card_insurance_stays_open_and_there_is_no_surrender():
    game = play("10 A A 6 K", "insurance no-insurance", stakes=(10, 10), hole_card=False)
    view = game.view()
    assert (view.insurance_gain(0), view.dealer.face_down) == (None, 0)
    assert (game.legal_moves(0), game.early_moves(1)) == (("hit", "stay", "double"), ())


@pytest.mark.parametrize(
    ("double_on", "hands"),
    [("any", "4+4 5+4 6+4 6+5 10+2 A+8 A+9"), ("9-11", "5+4 6+4 6+5"), ("10-11", "6+4 6+5")],
)
def test_a_limit_on_doubling_allows_hard_totals_only(double_on, hands):
    def may_double(hand):
        game = play(hand.replace("+", " 6 ") + " 10", double_on=double_on)
        return Move.DOUBLE in game.legal_moves(0)

    every = ["4+4", "5+4", "6+4", "6+5", "10+2", "A+8", "A+9"]
    assert " ".join(filter(may_double, every)) == hands


def test_with_two_hands_a_pair_splits_once():
    assert Move.SPLIT not in play("8 6 8 10 8", "split", max_hands=2).legal_moves(0)


def test_resplit_aces_still_get_one_card_each():
    game = play("A 6 A 10 A A 5 6 7 A 10", "split", resplit_aces=True)
    for _ in range(2):
        assert game.legal_moves(0) == (Move.STAY, Move.SPLIT)
        game.play(0, Move.SPLIT)
    assert (game.waiting, [hand.total for hand in game.seats[0]]) == ((), [16, 17, 18, 12])
