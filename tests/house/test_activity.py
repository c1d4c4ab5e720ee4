from blackjack.house.admin import offers
from blackjack.house.chips import activity, gifts, purchases
from blackjack.house.chips.bank import DAY
from blackjack.values.reward import Reward
from cogs.views.admin.activity import activity_text
from cogs.views.language import ENGLISH
from tests.support.house_driver import ADMIN, ANN, BO


def test_the_page_adds_up_a_week_and_a_month(house, stack):
    stack("10 9 10 8")  # a win
    house.press(ANN, house.open(ANN, bet=100), "stay")
    house.now += 10 * DAY
    for _ in range(2):
        stack("10 10 9 10")  # a loss
        house.press(BO, house.open(BO, bet=200), "stay")
    house.run(gifts.take_daily, BO)
    reward = Reward(5, 3_000, 0)
    house.run(offers.offer, ADMIN, reward, {5})
    house.run(purchases.buy, BO, reward, has_role=False)
    house.grade()

    week, month = activity_text(house.run(activity.recent), ENGLISH).split("### The last 30 days")
    for line in ("Players: 1", "Rounds: 2", "out: 1,500", "lost in the casino: 400", "spent: 300"):
        assert line in week
    for line in ("Players: 2", "Rounds: 3", "out: 2,500", "casino: 300", "bet: **40.0**"):
        assert line in month


def test_it_reads_no_rounds_and_no_ledger(house, stack):
    stack("10 9 10 8")
    house.press(ANN, house.open(ANN, bet=100), "stay")
    with house.statements() as statements:
        house.run(activity.recent)
    assert statements
    assert not [each for each in statements if "FROM rounds" in each or "ledger" in each]
