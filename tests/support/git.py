import os
import shutil
import subprocess

import pytest

IDENTITY = {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in (("NAME", "dclint"), ("EMAIL", "dclint@example.invalid"))
}
_SETTINGS = ("-c", "protocol.file.allow=always")  # for submodules


def git(folder, *arguments, check=True):
    if not shutil.which("git"):
        pytest.skip("needs git")
    environment = {**os.environ, **IDENTITY, "GIT_CONFIG_GLOBAL": os.devnull}
    return subprocess.run(
        ["git", *_SETTINGS, *arguments], cwd=folder, env=environment, check=check, capture_output=True, encoding="utf-8"
    )


def commit(folder, check=True):
    if not os.path.exists(os.path.join(folder, ".git")):
        git(folder, "init", "-b", "main")
    git(folder, "add", "-A")
    return git(folder, "commit", "--allow-empty", "-m", "Change", check=check)
