"""A project with edits that are not on disk yet. It takes a new edit only when a recount bears it out."""

from __future__ import annotations

import json
import uuid
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from copy import copy
from functools import partial

from dclint.engines.cocos.drawing import Drawing
from dclint.engines.cocos3.project import Project
from dclint.engines.cocos3.root import DOCUMENTS
from dclint.engines.registry import DEFAULT_ENGINE
from dclint.files.tree import Tree
from dclint.formats.json_text import JsonText
from dclint.lint.memory import free_dropped_trees
from dclint.lint.users import Users
from dclint.model.batching import count
from dclint.model.resorting import resort
from dclint.model.settings import Settings
from dclint.model.text import InputError

# From a file as it is, makes the test that the edited file must pass.
Guard = Callable[[Drawing], Callable[[Drawing], bool]]


class Edits:
    """Changes to several files that stand or fall together."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._texts: dict[str, JsonText] = {}
        self.created: dict[str, bytes] = {}

    def of(self, path: str) -> JsonText:
        if path not in self._texts:
            self._texts[path] = JsonText(self.created.get(path) or self._tree.read(path))
        return self._texts[path]

    def create_asset(self, path: str, content: object, importer: str, version: str, settings: object) -> str:
        """Gives its uuid, which the path decides. A file that is already there is never replaced."""
        id = str(uuid.uuid5(uuid.NAMESPACE_URL, f"dclint:{path.encode(errors='replace').hex()}"))
        meta = {"ver": version, "importer": importer, "imported": False, "uuid": id, "files": [], "subMetas": {}}
        if path not in self._tree.listing and f"{path}.meta" not in self._tree.listing:
            for name, value in ((f"{path}.meta", meta | {"userData": settings}), (path, content)):
                self.created[name] = f"{json.dumps(value, indent=2)}\n".encode()
        return id

    def __bool__(self) -> bool:
        return bool(self._texts or self.created)

    def results(self) -> dict[str, bytes]:
        return {**self.created, **{path: text.result() for path, text in self._texts.items()}}


class Workspace:
    def __init__(
        self, project: Project, settings_of: Callable[[str], Settings], may_edit: Callable[[str], bool]
    ) -> None:
        self.project = project
        self.settings_of = settings_of
        self.may_edit = may_edit
        self.contents: dict[str, bytes] = {}  # of each edited file
        self.before: dict[str, int] = {}  # the count on disk of each file that an edit reaches
        # By file: the planners that have found nothing to do since it, or anything that it uses, last changed.
        self.exhausted: dict[str, set[object]] = {}
        self._counts: dict[str, int | None] = {}
        self._users: dict[frozenset[str], set[str]] = {}
        # The last drawing made, in this workspace or any of its copies: two large trees are never held at once.
        self._latest: dict[tuple[Project, str], Drawing] = {}

    @property
    def tree(self) -> Tree:
        return self.project.tree

    def drawing(self, path: str) -> Drawing:
        key = self.project, path
        if key not in self._latest:
            self._latest.clear()
            free_dropped_trees()
            self._latest[key] = self.project.drawing(path, self.settings_of(path))
            resort(self._latest[key].draw_list, self.settings_of(path).resorted)
        return self._latest[key]

    def count(self, path: str) -> int | None:
        """None for a file that cannot be read."""
        if path not in self._counts:
            try:
                draw_list = self.drawing(path).draw_list
                self._counts[path] = count(draw_list.batcher.batches(draw_list.items))["total"]
            except InputError:
                self._counts[path] = None
        return self._counts[path]

    def users(self, paths: Collection[str]) -> set[str]:
        """The scenes and prefabs that these files reach, themselves included."""
        key = frozenset(path for path in paths if not path.lower().endswith(".scene"))
        if key not in self._users:
            self._users[key] = Users(self.tree, DEFAULT_ENGINE, self.project).of(key)
        return self._users[key] | {path for path in paths if path.lower().endswith(DOCUMENTS)}

    def drawings_using(self, path: str) -> Iterator[Drawing]:
        for user in sorted(self.users([path]) - {path}):
            with suppress(InputError):
                yield self.project.drawing(user, self.settings_of(user))

    def with_contents(self, contents: dict[str, bytes]) -> Workspace:
        other = copy(self)
        tree = self.tree.replacing({path: partial(bytes, data) for path, data in contents.items()})
        documents_only = all(path.lower().endswith(DOCUMENTS) for path in contents)
        other.project = self.project.with_documents_from(tree) if documents_only else Project(tree)
        other.contents, other.before = self.contents | contents, dict(self.before)
        other._users = dict(self._users) if documents_only else {}
        reached = other.users(contents)
        other._counts = {path: known for path, known in self._counts.items() if path not in reached}
        other.exhausted = {path: set(known) for path, known in self.exhausted.items() if path not in reached}
        return other

    def attempt(self, contents: dict[str, bytes], guard: Guard | None = None) -> Workspace:
        """The edited workspace if some file's count falls and none rises; otherwise this one."""
        if not contents or not all(map(self.may_edit, contents)):
            return self
        trial = self.with_contents(contents)
        improved = False
        for path in sorted(trial.users(contents)):
            if (before := self.count(path)) is None:
                continue
            holds = guard and guard(self.drawing(path))
            if (after := trial.count(path)) is None or after > before or (holds and not holds(trial.drawing(path))):
                return self
            trial.before.setdefault(path, before)
            improved = improved or after < before
        return trial if improved else self
