"""What the config lets `fix` change. A prefab's node is one node in many files, and any of them may except it."""

from collections.abc import Callable

from dclint.fix.workspace import Workspace
from dclint.lint.findings import excepting
from dclint.model.draw_list import DrawList
from dclint.model.exceptions import lines_excepting
from dclint.model.node import Node
from dclint.model.settings import Settings
from dclint.model.text import InputError


class Permissions:
    def __init__(self, on_disk: Workspace, covers: Callable[[str], bool], has_exceptions: bool) -> None:
        self._on_disk = on_disk
        self.may_edit = covers  # a file
        self._has_exceptions = has_exceptions
        self._users: dict[str, list[str]] = {}  # of each prefab, those with exceptions
        self._node_paths: dict[str, dict[tuple[str, int], list[str]]] = {}  # in each such user, by file and entry

    def may_change(self, draw_list: DrawList, settings: Settings, rule: str, node: Node) -> bool:
        own = self._on_disk.settings_of(node.file)
        if rule not in own.rules or not self.may_edit(node.file):
            return False
        if excepting(rule, node, draw_list, settings) is not None:
            return False
        if not self._has_exceptions:
            return True
        if lines_excepting(rule, node.path_in(node.file), own.exceptions):
            return False
        return not any(self._excepts(user, rule, node) for user in self._users_with_exceptions(node.file))

    def _users_with_exceptions(self, prefab: str) -> list[str]:
        if prefab not in self._users:
            users = self._on_disk.reach([prefab]) - {prefab} - self._on_disk.screens.keys()
            self._users[prefab] = [user for user in users if self._on_disk.settings_of(user).exceptions]
        return self._users[prefab]

    def _excepts(self, user: str, rule: str, node: Node) -> bool:
        if user not in self._node_paths:
            self._node_paths[user] = self._paths_in(user)
        exceptions = self._on_disk.settings_of(user).exceptions
        paths = self._node_paths[user].get((node.file, node.entry), ())
        return any(lines_excepting(rule, path, exceptions) for path in paths)

    def _paths_in(self, user: str) -> dict[tuple[str, int], list[str]]:
        try:
            nodes = self._on_disk.engine.draw(user, self._on_disk.settings_of(user)).all_nodes()
        except InputError:  # the proof refuses any edit that reaches this file
            return {}
        paths: dict[tuple[str, int], list[str]] = {}
        for node in nodes:
            paths.setdefault((node.file, node.entry), []).append(node.path)
        return paths
