import os

import pytest

from tests.support.gate import verdict_of


@pytest.fixture(autouse=True)
def outside_any_hook(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("PRE_COMMIT", "GITHEAD_")):
            monkeypatch.delenv(name)


@pytest.fixture
def gate(dclint):
    return lambda *arguments: verdict_of(dclint(*arguments, "--format", "json"))
