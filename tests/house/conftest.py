import pytest

from tests.support.quiz_driver import QuizDriver
from tests.support.tournament_driver import TournamentDriver


@pytest.fixture
def quiz(house, once):
    return QuizDriver(house, once)


@pytest.fixture
def open_tournament(house, stack):
    return lambda entrants, **terms: TournamentDriver(house, stack, entrants, **terms)
