import pytest

ONLY_ATLASES = ("--select", "missing-atlas", "--format", "json")


@pytest.fixture
def fix(dclint):
    def run(*arguments):
        result = dclint("fix", "--unsafe", *ONLY_ATLASES, *arguments)
        assert result.status in (0, 1), result.err
        return result.json

    return run


@pytest.fixture
def plan(dclint):
    return lambda *arguments: dclint("plan", *ONLY_ATLASES, *arguments).json["steps"]


@pytest.fixture
def check(dclint):
    """By the file's name."""

    def run(*arguments):
        return {file["path"].rpartition("/")[2]: file for file in dclint(*ONLY_ATLASES, *arguments).json["files"]}

    return run
