from blackjack.house.live.requests import Press
from blackjack.house.tables import press
from blackjack.house.tables.actions import Leave
from cogs.views.games import game_payload
from cogs.views.language import ENGLISH
from tests.support.fake_members import Message
from tests.support.house_driver import ANN, BO, labels
from tests.support.soak import FAULT_KINDS, Soak, position_shown


async def test_a_short_soak(tmp_path, database_url):
    processes = 1 if database_url.startswith("sqlite") else 2
    soak = Soak(tmp_path, database_url, tables=24, presses=600, kills=2, processes=processes)
    report = await soak.run(most_seconds=400)
    assert report.problems == []
    assert report.counts["kills"] == 2
    assert report.counts["rounds"] > 24
    assert report.counts["messages compared"] > 24
    assert report.counts["answers traced"] > 200
    assert report.counts["roles bought"] > 0
    assert set(report.faults) == FAULT_KINDS


def test_the_soak_knows_a_finished_round_that_offers_no_play_again(house, stack):
    def position(game):
        components = game_payload(game, ENGLISH).view().to_components()
        return position_shown(Message(0, 0, components=components))[1]

    stack("10 10 9 K 9 9")
    playing = house.casino(ANN, BO)
    finished = house.press(BO, house.press(ANN, playing, "stay"), "stay")
    house.press(BO, finished, "again")
    house.run(press.take_press, Leave(), Press(ANN, house.now, playing.game_id, 1))
    all_ready = house.look(finished)
    assert not any("again" in label for label in labels(all_ready))
    assert position(playing) < position(finished) == position(all_ready)
