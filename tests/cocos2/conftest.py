import pytest

from tests.support.cocos2 import Game2


@pytest.fixture
def game(tmp_path, monkeypatch):
    """An empty Creator 2.x project, which is also the working folder."""
    project = Game2(tmp_path / "游戏 game")
    monkeypatch.chdir(project.root)
    return project
