from datetime import UTC, datetime

import pytest

from blackjack.house.admin import members, reset
from blackjack.house.chips import bank, gifts
from blackjack.house.chips.bank import DAY
from blackjack.house.chips.periods import Period
from blackjack.house.privacy import retention
from blackjack.house.stats import grading
from blackjack.house.stats.leaderboards import Ranking, leaderboard
from blackjack.store.queries import accounts
from blackjack.values.shards import Shards
from cogs.views.language import ENGLISH
from cogs.views.stats.leaderboards import leaderboard_text
from tests.support.house_driver import ADMIN, ANN, BO, CY, refused
from tests.support.tournament_driver import LOSS, PUSH, WIN

SUNDAY_NIGHT = datetime(2027, 1, 24, 23, 59, tzinfo=UTC).timestamp()


@pytest.fixture
def play(house, stack):
    def play(member, cards, bet=100):
        stack(cards)
        house.press(member, house.open(member, bet=bet), "stay")

    return play


def scores(house, by, period=Period.ALL):
    return [each[1:] for each in house.run(leaderboard, CY, by, 1, period).standings]


def prune(house):
    while house.run(retention.prune, Shards(), 90):
        pass


def test_weeks_and_months_count_only_what_was_won_in_them(house, play):
    house.now = SUNDAY_NIGHT
    play(ANN, WIN, 300)
    play(BO, LOSS)
    house.now += 120
    play(BO, WIN)
    house.run(gifts.take_daily, ANN)
    house.run(members.adjust_chips, ADMIN, ANN, 10**7)
    assert scores(house, Ranking.NET, Period.WEEK) == [("Bo", 1_000)]
    assert scores(house, Ranking.NET, Period.MONTH) == [("Ann", 3_000), ("Bo", 0)]
    assert scores(house, Ranking.WINS, Period.WEEK) == [("Bo", 1)]
    house.run(reset.reset_economy, ADMIN, 0)
    board = house.run(leaderboard, BO, Ranking.NET, 1, Period.WEEK)
    assert leaderboard_text(board, ENGLISH).splitlines()[2:] == [
        "You: `#1` **Bo** · 0",
        "🏅 Last week's champion: **Ann** · +300",
    ]
    house.now += 33 * DAY  # the last days of February
    prune(house)
    assert len(house.run(leaderboard, BO, Ranking.WINS, 1, Period.MONTH).last_champions) == 2
    house.now += 7 * DAY
    prune(house)
    assert house.rows("SELECT * FROM scores") == []
    with refused("Only net winnings and wins"):
        scores(house, Ranking.PEAK, Period.WEEK)


@pytest.mark.parametrize("month", range(1, 13))
def test_a_month_ends_where_the_next_begins(month):
    span = Period.MONTH.span(datetime(2028, month, 28, tzinfo=UTC).timestamp())
    assert datetime.fromtimestamp(span.ends_at, UTC).month == month % 12 + 1
    assert Period.MONTH.span(span.ends_at).starts_at == span.ends_at


async def test_accuracy_is_ranked_from_a_hundred_decisions(house, play, coach):
    account = house.run(bank.account_of, ANN)
    house.run(lambda tx: accounts.add_decisions(tx.db, account.id, 99, 89))
    assert scores(house, Ranking.ACCURACY) == []
    play(ANN, WIN)
    grades = await grading.grade(coach, house.run(grading.ungraded, Shards()))
    house.run(grading.store_grades, grades, [])
    assert scores(house, Ranking.ACCURACY) == [("Ann", 9_000)]


def test_an_absent_member_drops_off_until_they_return(house, play):
    play(ANN, WIN)
    play(BO, LOSS)
    house.now += 60 * DAY
    house.run(bank.note_use, BO)
    house.run(members.adjust_chips, BO, ANN, 10)  # which is not her doing
    house.now += 31 * DAY
    prune(house)
    assert house.run(leaderboard, BO, Ranking.BALANCE, 1).standings == [(1, "Bo", 9_000)]
    assert house.run(leaderboard, ANN, Ranking.BALANCE, 1).own == (1, "Ann", 11_010)


def test_the_member_who_asks_is_listed_under_the_name_that_they_have_now(house, play):
    play(CY, WIN)
    board = house.run(leaderboard, CY._replace(name="Cyril"), Ranking.BALANCE, 1, Period.ALL)
    assert "Cyril" in leaderboard_text(board, ENGLISH)


@pytest.mark.parametrize("period", Period)
def test_a_board_has_everyone_who_has_played_and_nobody_else(house, play, period):
    play(ANN, PUSH)
    house.run(gifts.take_daily, BO)
    for by in (Ranking.NET, Ranking.WINS):
        assert [name for name, _ in scores(house, by, period)] == ["Ann"]
