import pytest

from tests.support.classroom import Classroom


@pytest.fixture
def room(floor, once):
    return Classroom(floor, once)
