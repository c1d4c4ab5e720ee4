import inspect
import random
import subprocess
import sys

import pytest

import blackjack
from blackjack import Blackjack, Card, Deck, Player, make_deck, ranks, suits
from tests.support.cards import cards, deck
from tests.support.process import ROOT


def test_the_public_names_need_only_the_standard_library():
    games = {"ranks", "suits", "Card", "make_deck", "main", "Deck", "Player", "Blackjack"}
    hosts = {"RoundResult", "PlayerResult", "NotEnoughChipsError", "DatabaseUnavailableError"}
    casino = {"Rules", "PRESETS", "CasinoRound", "advise", "house_edge", "strategy_chart"}
    assert set(blackjack.__all__) == games | hosts | casino
    without_packages = [sys.executable, "-S", "-E", "-m", "blackjack", "table", "Al"]
    assert "Player: Al" in subprocess.check_output(without_packages, cwd=ROOT, text=True)


def test_signatures_keep_their_names():
    def parameters(function):
        return list(inspect.signature(function).parameters)

    assert parameters(Card) == ["suit", "rank"]
    assert parameters(Card.value) == ["self", "total"]
    assert parameters(Deck.shuffle_deck) == ["self", "n"]
    assert parameters(Deck.deal_card) == ["self", "player"]
    assert parameters(Player) == ["name"]
    assert parameters(Blackjack) == ["players", "deck"]


def test_ranks_and_suits():
    assert ranks == ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
    assert suits == ["H", "D", "C", "S"]


@pytest.mark.parametrize("suit", ["H", "♥", "♥\ufe0f"])
def test_a_suit_may_be_a_symbol(suit):
    card = Card(suit, "10")
    assert (card.suit, card.rank, str(card)) == ("H", "10", "[H, 10]")
    assert {card} == {Card("H", "10")}


@pytest.mark.parametrize(
    ("suit", "rank", "bad"),
    [("h", "2", "'h'"), ("H", "1", "'1'"), ("H", 10, "10"), ([], "2", "[]")],
)
def test_a_bad_card_is_named(suit, rank, bad):
    with pytest.raises(ValueError, match="is not a") as raised:
        Card(suit, rank)
    assert str(raised.value).startswith(bad)


@pytest.mark.parametrize(
    ("rank", "total", "value"),
    [("A", 0, 11), ("A", 10, 11), ("A", 11, 1), ("K", 20, 10), ("7", 0, 7)],
)
def test_card_value(rank, total, value):
    assert Card("S", rank).value(total) == value


def test_make_deck_is_the_ordered_deck_through_random_shuffle():
    ordered = [Card(suit, rank) for suit in suits for rank in ranks]
    assert Deck().cards == ordered
    random.Random(5).shuffle(ordered)
    random.seed(5)
    assert make_deck() == ordered


def test_deck(monkeypatch):
    pack, player, shuffles = Deck(), Player("Al"), []
    assert str(pack).startswith("[[H, 2], [H, 3], ")
    assert str(pack).endswith(", [S, A]]")
    monkeypatch.setattr(random, "shuffle", shuffles.append)
    pack.shuffle_deck()
    pack.shuffle_deck(n=2)
    assert shuffles == [pack.cards] * 7
    with pytest.raises(ValueError, match="at least once"):
        pack.shuffle_deck(0)
    for _ in range(52):
        pack.deal_card(player)
    assert player.hand == Deck().cards
    with pytest.raises(IndexError, match="deck is empty"):
        pack.deal_card(player)


def test_player():
    player = Player("Al")
    assert str(player) == "Player: Al\n\tHand: \n\tValue: 0"
    player.hand = cards("AH 9C")
    assert str(player) == "Player: Al\n\tHand: [H, A], [C, 9]\n\tValue: 20"


@pytest.mark.parametrize(("hand", "choice"), [("10 6", "Hit"), ("A A 10", "Hit"), ("A 6", "Stay")])
def test_the_fixed_strategy(hand, choice):
    player = Player("Al")
    player.hand = cards(hand)
    assert (player.choose_play(), player.status) == (choice, choice == "Hit")


def test_blackjack_deals_round_the_table():
    al, bo = Player("Al"), Player("Bo")
    game = Blackjack([al, bo], deck=deck("2H 3H 4H 5H 6H"))
    assert (al.hand, bo.hand, game.deck.cards) == (cards("2H 4H"), cards("3H 5H"), cards("6H"))
    assert str(game) == f"\n{al}\n{bo}\n"
    assert len(Blackjack([al]).deck.cards) == 50


@pytest.mark.parametrize("count", [0, 5])
def test_one_to_four_players(count):
    with pytest.raises(ValueError, match=f"not {count}"):
        Blackjack([Player("Al") for _ in range(count)])


@pytest.mark.parametrize(
    ("stack", "ending"),
    [
        ("10 10 9 8", ["Bo stays on 18.", "Al wins with 19."]),
        ("A 7 K 7 7", ["Bo stays on 21.", "A tie between Al and Bo, with 21."]),
        (
            "10 10 6 6 KS QS",
            [
                "Bo hits, draws [S, Q] and busts with 26.",
                "Everyone went over 21, so there is no winner.",
            ],
        ),
    ],
)
def test_play_game(stack, ending, capsys):
    game = Blackjack([Player("Al"), Player("Bo")], deck=deck(stack))
    game.play_game()
    assert capsys.readouterr().out.splitlines()[-2:] == ending
    assert not any(player.status for player in game.players)


def test_a_subclass_brings_its_own_strategy(capsys):
    class Timid(Player):
        def choose_play(self):
            return "Stay"

    class Reckless(Player):
        def choose_play(self):
            return "Hit"

    game = Blackjack([Timid("Al"), Reckless("Bo")], deck=deck("2 10 3 10 A 5"))
    game.play_game()
    assert [(len(player.hand), player.status) for player in game.players] == [
        (2, False),
        (4, False),
    ]
    assert capsys.readouterr().out.endswith("Al wins with 5.\n")
