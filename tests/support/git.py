import os
import subprocess

IDENTITY = {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in (("NAME", "dclint"), ("EMAIL", "dclint@example.invalid"))
}


def git(folder, *arguments, check=True):
    environment = {**os.environ, **IDENTITY, "GIT_CONFIG_GLOBAL": os.devnull}
    return subprocess.run(
        ["git", *arguments], cwd=folder, env=environment, check=check, capture_output=True, encoding="utf-8"
    )


def commit(folder, check=True):
    if not os.path.isdir(os.path.join(folder, ".git")):
        git(folder, "init", "-b", "main")
    git(folder, "add", "-A")
    return git(folder, "commit", "-m", "Change", check=check)
