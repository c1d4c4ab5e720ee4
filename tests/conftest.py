import gc
from contextlib import closing
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import Phase, settings

from blackjack.engine import record, shuffle
from blackjack.odds.coach import Coach
from blackjack.settings.sources import EXTENSION_NAMES, NAMES
from tests.support.cards import Stacker
from tests.support.databases import POSTGRES_URL, empty_database
from tests.support.house_driver import HouseDriver
from tests.support.once import CoachThatSharesAnalyses, Once

# Shrinking a failed evening at the tables takes minutes, and its steps are readable without.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.explicit, Phase.generate],
)
settings.load_profile("seeded")

_NEEDS_POSTGRES = pytest.mark.skipif(not POSTGRES_URL, reason="TEST_POSTGRES_URL is not set")


def pytest_collection_finish():
    """Keep the garbage collector from walking every module and test, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _no_real_settings(monkeypatch, tmp_path):
    """No test may see a developer's own token or database."""
    monkeypatch.chdir(tmp_path)
    for name in (*NAMES, *EXTENSION_NAMES, "https_proxy", "NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def once(tmp_path_factory, worker_id):
    folder = tmp_path_factory.getbasetemp()
    return Once(folder if worker_id == "master" else folder.parent)


@pytest.fixture(scope="session")
def coach(once):
    """One odds worker for all tests."""
    yield (shared := CoachThatSharesAnalyses(once))
    Coach.close(shared)


@pytest.fixture
def stack(monkeypatch):
    """`stack("10 9 8")` gives the next round those cards, and nines after them.

    Other rounds are shuffled from seeds that are the same in every run.
    """
    monkeypatch.setattr(shuffle, "secrets", SimpleNamespace(token_bytes=Random(1).randbytes))
    stacker = Stacker(record.shuffled)
    monkeypatch.setattr(record, "shuffled", stacker.shuffled)
    return stacker


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=_NEEDS_POSTGRES)])
def empty_url(request, tmp_path):
    """A database of each kind in turn, without even the tables."""
    with empty_database(request.param, tmp_path) as url:
        yield url


@pytest.fixture
def database_url(empty_url, once):
    """A database of each kind in turn, with no data."""
    once.prepare(empty_url)
    return empty_url


@pytest.fixture
def sqlite_url(tmp_path, once):
    url = f"sqlite:///{tmp_path / 'test.db'}"
    once.prepare(url)
    return url


@pytest.fixture(params=[pytest.param("postgresql", marks=_NEEDS_POSTGRES)])
def postgres_url(request, tmp_path):
    with empty_database(request.param, tmp_path) as url:
        yield url


@pytest.fixture
def house(database_url, stack):
    """The house on each database. Whatever a test does there, the books must balance."""
    house = HouseDriver(database_url)
    yield house
    with closing(house.database):
        assert house.audit() == []
