import pytest

from blackjack.house.admin import members, reset
from blackjack.house.chips import gifts
from blackjack.house.chips.bank import DAY, HOUR
from blackjack.house.privacy import retention
from blackjack.house.privacy.erasure import erase
from blackjack.house.stats import history, leaderboards, summary
from blackjack.store.queries import pruning
from blackjack.store.schema import metadata
from blackjack.values.shards import Shards
from tests.support.databases import sql
from tests.support.house_driver import ADMIN, ANN, BO, CY, GUILD, names, refused


def daily(house, member=ANN):
    gift = house.run(gifts.take_daily, member)
    return (gift.daily + gift.rescue) / 10


def everything(house):
    """Return all rows as tuples: the text of a `Row` cuts long values short."""
    return {
        name: [*map(tuple, sql(house.url, f"SELECT * FROM {name}"))] for name in metadata.tables
    }


def test_a_streak_grows_for_a_week_and_a_missed_day_ends_it(house):
    amounts = []
    for days in (0, 0.5, 1, 1, 1, 1, 1, 1, 2):
        house.now += days * DAY
        amounts.append(daily(house))
    assert amounts == [500, 550, 600, 650, 700, 750, 800, 800, 500]


def test_a_rescue_is_for_the_broke_and_comes_once_an_hour(house, stack):
    stack("10 10 7 K", "5 K 6 A")
    daily(house)
    game = house.open(ANN, bet="all")
    with refused("had today's"):
        daily(house)  # chips in play are still theirs
    house.press(ANN, game, "stay")
    assert daily(house) == 100
    house.open(ANN, bet="all")
    house.now += HOUR - 1
    with refused("You are out of chips"):
        daily(house)
    house.now += 1
    assert daily(house) == 100


def test_a_rescue_names_the_hour_to_the_next_one(house):
    daily(house)
    house.set_balance(ANN, 0)
    assert house.run(gifts.take_daily, ANN).next_rescue_at == house.now + HOUR


def test_leaderboards_rank_by_each_measure_and_ties_share_a_rank(house, stack):
    stack("A 7 K 7", "5 K 6 A")
    house.open(ANN, bet=100)
    house.open(ANN, bet=150)
    daily(house, BO)
    house.balance(CY)

    def board(by):
        page = house.run(leaderboards.leaderboard, ANN, leaderboards.Ranking(by), 1)
        return sorted((rank, name, score) for rank, name, score in page.standings), page.own.rank

    assert board("balance") == ([(1, "Bo", 15_000), (2, "Ann", 10_000), (2, "Cy", 10_000)], 2)
    assert board("peak") == ([(1, "Bo", 15_000), (2, "Ann", 11_500), (3, "Cy", 10_000)], 2)
    assert board("wins") == ([(1, "Ann", 1)], 1)
    assert board("net")[1] == 1


def test_deletion_leaves_no_trace_in_any_server_and_the_shared_round_stays(house, stack):
    stack("10 10 10 K 9 8", "10 A")
    ghost = ANN._replace(id=987_654_321_987, name="Zanzibar")
    game = house.casino(ghost, BO)
    house.press(BO, house.press(ghost, game, "leave"), "stay")
    house.press(ghost, house.open(ghost, guild=0, channel=2), "hit")
    house.open(ghost, "table", channel=3, guild=GUILD * 2)
    assert "Zanzibar" in str(everything(house))

    assert house.run(erase, ghost.id, guild=0) == 3
    left = everything(house)
    assert "Zanzibar" not in str(left)
    assert str(ghost.id) not in str(left)
    assert len(left["rounds"]) == len(house.run(history.recent_rounds, BO.id, BO.id)) == 1
    assert names(house.look(game)) == ["Bo"]


def test_deletion_dodges_no_loss_and_farms_no_chips(house, stack):
    stack("10 10 6 K")
    game = house.open(ANN, bet="all")
    with refused("nothing was deleted"):
        house.run(erase, ANN.id, guild=0)
    house.press(ANN, game, "stay")
    house.run(erase, ANN.id, guild=0)
    assert house.balance(ANN) == 0
    with refused("You are out of chips"):
        daily(house)

    house.run(erase, ANN.id, guild=0)
    house.now += 7 * DAY + 1
    house.run(retention.prune, Shards(), 90)
    assert everything(house)["tombstones"] == []
    assert house.balance(ANN) == 1_000


def test_pruning_keeps_balances_stats_and_the_audit(house, stack, monkeypatch):
    monkeypatch.setattr(pruning, "BATCH", 2)
    stack(*["A 7 K 7"] * 10, "10 9 8 9")
    for _ in range(2):
        for _ in range(5):
            house.open(ANN, bet=100)
        daily(house)
        house.now += 100 * DAY
    house.open(BO, bet=100)
    before = house.run(summary.member_stats, None, ANN.id)
    while house.run(retention.prune, Shards(), 90):
        assert house.audit() == []
    before.account.is_ranked = False  # nothing here notes her use of the bot
    assert house.run(summary.member_stats, None, ANN.id) == before
    assert len(everything(house)["rounds"]) == 2  # those that are still on a table
    kinds = sql(house.url, "SELECT kind FROM ledger WHERE account_id = 1 ORDER BY kind")
    assert kinds == [("checkpoint",), ("payout",), ("stake",)]


def test_a_server_that_left_while_the_bot_was_offline_is_erased_after_30_days(house):
    for guild in (GUILD, GUILD * 2, GUILD * 3, 0):
        house.open(ANN, bet=10 if guild else None, channel=guild + 1, guild=guild)

    def due(*present):
        return house.run(retention.servers_to_erase, Shards(), set(present), guild=0)

    assert due(GUILD, GUILD * 2, GUILD * 3) == []
    assert due(GUILD) == []
    house.now += 29 * DAY
    assert due(GUILD, GUILD * 3) == []
    house.now += DAY
    assert due(GUILD) == [GUILD * 2]
    while house.run(retention.erase_server, guild=GUILD * 2):
        pass
    for table in ("accounts", "games", "rounds"):
        kept = sql(house.url, f"SELECT guild_id FROM {table} ORDER BY guild_id")
        assert kept == [(0,), (GUILD,), (GUILD * 3,)]


@pytest.mark.parametrize("was_removed", [False, True])
def test_a_server_with_only_the_commands_is_kept_until_a_year_unused(house, was_removed):
    def due():
        return house.run(retention.servers_to_erase, Shards(), set(), guild=0)

    daily(house)
    if was_removed:
        house.run(retention.note_membership, is_member=False)
    for _ in range(2):
        house.run(retention.note_use, is_member=False)
        house.now += 364 * DAY
        assert due() == []
    house.now += DAY
    assert due() == [GUILD]
    house.run(retention.note_use, is_member=False)  # just in time
    assert not house.run(retention.erase_server)
    assert house.balance(ANN) == 1_500


@pytest.mark.parametrize(("hours", "second"), [(26, 550), (47.9, 550), (48, 500)])
def test_a_streak_survives_claims_under_48_hours_apart(house, hours, second):
    house.now += 11 * HOUR  # 23:00
    assert house.run(gifts.take_daily, ANN).streak_lapses_at == house.now + 48 * HOUR
    house.now += hours * HOUR
    assert daily(house) == second


def test_the_advice_for_a_broke_member_works_when_it_is_followed(house, stack):
    stack("5 K 6 A")
    house.set(min_bet=20_000)
    with refused("Get more with `/daily`"):
        house.open(ANN, bet="min")
    assert daily(house) == 500 + 2_000
    house.open(ANN, bet="min")
    with refused(f"`/daily` gives more <t:{house.now + HOUR:.0f}:R>"):
        house.open(ANN, bet="min")
    house.set(daily_chips=0)
    house.now += DAY
    with refused("An admin can give you more"):
        house.open(ANN, bet="min")
    with refused("turned `/daily` off"):
        daily(house)


def test_just_after_a_deletion_daily_is_not_promised_at_once(house):
    house.balance(ANN)
    house.run(erase, ANN.id, guild=0)
    with refused("`/daily` gives more <t:"):
        house.open(ANN, bet=10)


def test_chips_in_play_count_on_the_leaderboard(house, stack):
    stack("10 9 8 9")
    daily(house)
    house.balance(BO)
    house.open(ANN, bet="all")
    board = house.run(leaderboards.leaderboard, ANN, leaderboards.Ranking.BALANCE, 1)
    assert board.standings[0] == board.own == (1, "Ann", 15_000)


def test_a_reset_or_a_grant_rewrites_no_result(house, stack):
    stack("A 7 K 7")
    game = house.open(ANN, bet=100)
    house.run(members.adjust_chips, ADMIN, ANN, 5_000)
    house.run(reset.reset_economy, ADMIN, 0)
    assert house.look(game).round.lineup[0].balance == 11_500


@pytest.mark.parametrize("mode", ["table", "casino"])
def test_deletion_reaches_a_closed_game_whose_last_edit_is_pending(house, mode):
    ghost = ANN._replace(id=987_654_321_987, name="Zanzibar")
    game = house.open(ghost, mode)
    house.open(BO, mode)
    house.press(ghost, game, "close")
    assert "Zanzibar" in str(everything(house))
    house.run(erase, ghost.id, guild=0)
    assert "Zanzibar" not in str(everything(house))
    assert str(ghost.id) not in str(everything(house))


def test_a_private_round_is_verified_by_its_player_alone(house, stack):
    stack("A 7 K 7")
    played = house.open(ANN, bet=100, private=True).round
    button = (played.id, history.round_tag(played.commitment))
    assert house.run(history.finished_round, ANN.id, *button)
    with refused("no longer kept"):
        house.run(history.finished_round, BO.id, *button)
