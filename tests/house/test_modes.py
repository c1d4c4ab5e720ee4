from collections import Counter

import pytest

from blackjack.house.admin import reset
from blackjack.house.chips.refusals import BetRefused
from blackjack.house.stats import summary
from blackjack.house.tables.modes.casino import CasinoMode
from blackjack.house.tables.modes.registry import MODES
from blackjack.house.tables.phases import Change, Phase
from cogs.views.language import ENGLISH
from cogs.views.stats.summary import stats_payload
from tests.support.house_driver import ADMIN, ANN, BO, labels, refused, text


class Tokens:
    name = "tokens"

    def __init__(self):
        self.held = Counter({ANN.id: 500})

    def balance(self, member):
        return self.held[member.id]

    def refusal_when_broke(self, member, problem):
        return BetRefused(problem)

    def stake(self, member, amount, round_id):
        self.held[member.id] -= amount

    def pay(self, member, result, round_id):
        self.held[member.id] += result.returned
        return 0


class ArcadeMode(CasinoMode):
    name = "arcade"
    is_shared = False
    is_graded = False
    uses_server_chips = False

    def __init__(self):
        self.tokens = Tokens()

    def wallet(self, tx, name):
        return self.tokens


def test_a_new_mode_with_its_own_wallet_is_one_class_and_one_registration(
    house, stack, monkeypatch
):
    monkeypatch.setitem(MODES, "arcade", ArcadeMode())
    stack("6 10 5 8 10")
    with refused("Left: 50 chips"):
        house.open(ANN, "arcade", bet=60)
    game = house.open(ANN, "arcade", bet=20)
    house.run(reset.reset_economy, ADMIN, 0)  # which is no concern of this mode's
    game = house.press(ANN, game, "double")
    assert text(game).startswith("### You win! +40 · 90 chips")
    assert labels(game) == ["Play again (20)", "½", "×2", "Change bet", "More"]
    assert house.balance(ANN) == 1_000
    found = house.run(summary.member_stats, None, ANN.id)
    assert "**Arcade** · 1 won" in stats_payload("Ann", found, ENGLISH, are_own=True).text


@pytest.mark.parametrize(
    ("mode", "name"),
    [("casino", "add-bot"), ("casino", "simulate"), ("casino", "start"), ("table", "again")],
)
def test_an_action_that_the_mode_does_not_offer_changes_nothing(house, mode, name):
    game = house.open(ANN, mode)
    assert house.press(ANN, game, name).version == game.version


def test_nobody_can_join_a_solo_game(house):
    with refused("someone else's game"):
        house.press(BO, house.open(ANN), "join")


def test_a_dealt_round_cannot_be_closed_without_being_settled():
    for phase in (Phase.PLAYING, Phase.LAST_ROUND):
        assert phase.after(Change.CLOSE).in_play
    assert [phase for phase in Phase if phase.can_deal] == [Phase.LOBBY, Phase.BETWEEN]
