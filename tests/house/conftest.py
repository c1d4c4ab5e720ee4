import pytest

from tests.support.quiz_driver import QuizDriver


@pytest.fixture
def quiz(house, once):
    return QuizDriver(house, once)
