"""The library's casino. `docs/library.md` has the examples, which run as tests too."""

import json
import re
from decimal import Decimal

import pytest

from blackjack import Card, CasinoRound, Rules, advise, house_edge, strategy_chart
from blackjack.cli import main


def finished():
    game = CasinoRound(10, seed=1)
    while not game.is_over:
        game.play(game.legal_moves()[1])
    return game


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: Rules(double_on="8-11"), "'8-11'"),
        (lambda: Rules(max_hands=3), "not 3"),
        (lambda: Rules(hole_card="no"), "'no'"),
        (lambda: Rules(decks=True), "not True"),
        (lambda: Rules(blackjack_pays=[]), "not []"),
        (lambda: Rules.preset("Macau"), "'Macau'"),
        (lambda: advise(["10", "X"], "6"), "'X'"),
        (lambda: advise(["10", "6"], None), "None"),
        (lambda: advise("10,6", "6"), "'10,6'"),
        (lambda: advise(["10"], "6"), "['10']"),
        (lambda: advise(["K", "Q", "5"], "6"), "with 25"),
        (lambda: advise(["9", "6"], "6", seen="KK"), "'KK'"),
        (lambda: advise(["A", "6"], "6", rules=Rules(decks=1), seen=["A"] * 4), "card A"),
        (lambda: advise(["9", "6"], "6", rules="european"), "'european'"),
        (lambda: house_edge({"decks": 2}), "{'decks': 2}"),
        (lambda: strategy_chart(6), "not 6"),
        (lambda: CasinoRound(2.5), "2.5"),
        (lambda: CasinoRound([10, 0]), "not 0"),
        (lambda: CasinoRound([10] * 5), "not 5"),
        (lambda: CasinoRound(10, seed=b"short"), "b'short'"),
        (lambda: CasinoRound(10, seed=1).play("fold"), "'fold'"),
        (lambda: CasinoRound(10, seed=1).results(), "not over"),
        (lambda: finished().play("hit"), "'hit'"),
    ],
)
def test_bad_input_is_named(call, named):
    with pytest.raises(ValueError, match=re.escape(named)):
        call()


def test_ranks_and_cards_give_the_same_advice():
    assert advise([Card("H", "K"), Card("C", "6")], Card("D", "A")) == advise(
        iter(("10", "6")), "a"
    )


def test_a_shoe_that_must_give_the_dealer_blackjack_is_refused():
    rest = [rank for rank in "23456789" for _ in range(4)][2:] + ["A"] * 3
    with pytest.raises(ValueError, match="leave none"):
        advise(["2", "2"], "A", rules=Rules(decks=1), seen=rest)


def test_a_blackjack_can_still_push_without_a_hole_card():
    advice = advise(["A", "K"], "A", rules=Rules(hole_card=False))
    assert advice.values == {"stay": pytest.approx(1.5 * (1 - 95 / 309))}


def test_a_round_hides_the_hole_card_and_pays_in_chips():
    game = CasinoRound([5, 10], seed=bytes(range(32)))  # 8H 3C 2D 10H 6S KH 4H KD, by the manual
    assert [card.rank for card in (*game.hand, *game.dealer)] == ["8", "10", "2"]
    game.play("surrender")
    game.play("double")
    assert [card.rank for card in game.dealer] == ["2", "K", "K"]
    assert game.results() == [
        (5, Decimal("2.5"), Decimal("-2.5"), ("surrender",)),
        (20, 40, 20, ("win",)),
    ]


def test_the_terminal_takes_presets_rules_and_seen_cards(capsys):
    flags = "--rules European --decks 2 --double-on 10-11 --max-hands 4 --resplit-aces"
    assert main(f"odds --hand A,A --upcard 10 --seen 5,5 K --json {flags}".split()) == 0
    rules = Rules(decks=2, double_on="10-11", resplit_aces=True, hole_card=False)
    advice = advise(["A", "A"], "10", rules=rules, seen=["5", "5", "K"])
    assert json.loads(capsys.readouterr().out) == advice.values | {"best": advice.best}
