"""Export and deletion cover every column."""

import json

import pytest

from blackjack.house.admin import members, offers
from blackjack.house.breaks import take_a_break
from blackjack.house.chips import gifts, purchases
from blackjack.house.privacy.erasure import erase
from blackjack.house.privacy.export import export
from blackjack.house.privacy.personal_data import ACCOUNT, HOLDINGS, OTHER_COLUMNS
from blackjack.store.schema import metadata
from blackjack.values.reward import Reward
from tests.support.databases import sql
from tests.support.house_driver import ADMIN
from tests.support.tournament_driver import FIELD, TournamentDriver, begin_series

A, B = FIELD[:2]


def test_every_column_is_declared():
    declared = {name: set(columns.split()) for name, columns in OTHER_COLUMNS.items()}
    declared |= {"accounts": set(ACCOUNT)} | {each.table: set(each.columns) for each in HOLDINGS}
    assert declared == {name: set(table.c.keys()) for name, table in metadata.tables.items()}


@pytest.fixture
def used(house, quiz, stack):
    """A has done everything, and so has a row in each table and a value in each column."""
    tournament = TournamentDriver(house, stack, 2).start()
    for cards in ("10 9 9 10 8 9", "", ""):
        tournament.round({A: 10, B: 10}, cards)
    house.wait(10)
    stack("A 7 K 7")
    house.open(A, bet=100)
    house.run(gifts.take_daily, A)
    house.grade()
    quiz.sit(A, wrong={0})
    quiz.practice(A)
    house.run(offers.offer, ADMIN, Reward(5, 10, 7), {5})
    house.run(purchases.given, house.run(purchases.buy, A, Reward(5, 10, 7), has_role=False))
    begin_series(house, opener=A)
    house.run(take_a_break, A.id, 1, guild=0)
    house.run(members.ban, ADMIN, A)
    sql(
        house.url,
        "UPDATE accounts SET rescue_at = 1, decisions = 9, best_decisions = 9, accuracy = 9",
    )
    sql(house.url, "UPDATE tournaments SET opener_id = (SELECT id FROM accounts WHERE name = 'A')")
    return house


def test_the_export_has_a_row_of_each_kind(used):
    with used.database.reading() as db:
        (server,) = json.loads(export(db, A.id)[1])["servers"]
    assert [each.key for each in HOLDINGS if not server[each.key]] == []
    assert (server["trophies"], server["banned"], len(server["rounds"])) == (1, True, 4)
    assert [(row["by_you"], row["to_you"]) for row in server["admin_log"]] == [
        (False, True),
        (True, False),
    ]


def test_a_deleted_account_keeps_only_its_number_and_its_server(used):
    ((account_id,),) = sql(used.url, "SELECT id FROM accounts WHERE name = 'A'")
    used.run(erase, A.id, guild=0)
    (account,) = sql(used.url, "SELECT * FROM accounts WHERE id = :id", id=account_id)
    assert {name for name, value in account._asdict().items() if value} == {"id", "guild_id"}
    left = {
        name
        for name, table in metadata.tables.items()
        if "account_id" in table.c
        and sql(used.url, f"SELECT * FROM {name} WHERE account_id = :id", id=account_id)
    }
    assert left == {"ledger", "plays", "stacks"}
