"""A project as it was at a git revision."""

import os
import posixpath
import subprocess
from functools import partial

from dclint.files.tree import Replacement
from dclint.model.text import InputError

# Inside a hook these name the repository relative to another folder.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX")


class Revision:
    """How the working files differ from a revision. Paths are relative to `folder`."""

    def __init__(self, folder: str, ref: str) -> None:
        self._folder = folder
        self._blobs: dict[str, bytes] = {}
        self._prefix = os.fsdecode(self._git("rev-parse", "--show-prefix")).rstrip("\n")
        self._commit = self._resolve(ref)
        self.replaced: dict[str, Replacement] = {}  # what turns the working files back into the revision's
        self.renamed: dict[str, str] = {}  # from the present name to the earlier one
        for path in self._paths("ls-files", "-z", "--others", "--exclude-standard", "--full-name", "--", "."):
            self.replaced[self._relative(path)] = None
        self._read_changes()

    def _resolve(self, ref: str) -> str:
        try:
            return self._git("rev-parse", "--verify", "--end-of-options", f"{ref}^{{tree}}").decode().strip()
        except InputError:
            if ref != "HEAD":
                raise InputError("git.unknown-revision", ref=ref) from None
            return self._git("hash-object", "-t", "tree", "--stdin").decode().strip()  # before the first commit

    def _read_changes(self) -> None:
        fields = iter(self._paths("diff", "--raw", "-z", "--no-abbrev", "--no-relative", "-M", self._commit, "--"))
        metas = []
        for header in fields:
            *_, blob, _, status = header.split()
            name = next(fields)
            path = self._relative(name)
            self.replaced[path] = None if status == "A" else partial(self._content, blob, name)
            if status[0] == "R":
                present = self._relative(next(fields))
                self.renamed[present] = path
                self.replaced.setdefault(present, None)
            if status != "A" and path.endswith(".meta"):
                metas.append(blob)
        self._prefetch(metas)

    def _prefetch(self, blobs: list[str]) -> None:
        """Every changed .meta is needed for the index, and there may be thousands."""
        output = self._git("cat-file", "--batch", stdin="\n".join([*blobs, ""]).encode()) if blobs else b""
        position = 0
        for blob in blobs:
            start = output.index(b"\n", position) + 1
            size = output[position:start].split()[-1]
            position = start + int(size) + 1 if size.isdigit() else start
            self._blobs[blob] = output[start : position - 1]

    def _content(self, blob: str, name: str) -> bytes:
        if blob not in self._blobs:
            self._blobs[blob] = self._git("cat-file", "--filters", f"--path={self._relative(name)}", blob)
        return self._blobs[blob]

    def _relative(self, name: str) -> str:
        return posixpath.relpath(f"/{name}", f"/{self._prefix}")

    def _paths(self, *arguments: str) -> list[str]:
        return os.fsdecode(self._git(*arguments)).split("\0")[:-1]

    def _git(self, *arguments: str, stdin: bytes = b"") -> bytes:
        environment = {name: value for name, value in os.environ.items() if name not in _HOOK_VARIABLES}
        try:
            run = subprocess.run(
                ["git", *arguments], cwd=self._folder, env=environment, input=stdin, capture_output=True
            )
        except OSError as error:
            raise InputError("git.failed", cause=error.strerror) from None
        if run.returncode:
            raise InputError("git.failed", cause=run.stderr.decode(errors="replace").strip().partition("\n")[0])
        return run.stdout
