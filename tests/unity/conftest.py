import pytest

from tests.support.unity import File, Game


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path / "game")


@pytest.fixture
def scene():
    return File()
