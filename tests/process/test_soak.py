from tests.support.soak import FAULT_KINDS, Soak


async def test_a_short_soak(tmp_path, database_url):
    processes = 1 if database_url.startswith("sqlite") else 2
    soak = Soak(tmp_path, database_url, tables=24, presses=600, kills=2, processes=processes)
    report = await soak.run(most_seconds=400)
    assert report.problems == []
    assert report.counts["kills"] == 2
    assert report.counts["rounds"] > 24
    assert report.counts["messages compared"] > 24
    assert report.counts["answers traced"] > 200
    assert set(report.faults) == FAULT_KINDS
