"""Finds an asset's file and .meta by its uuid."""

import os
import re
from functools import cache, cached_property
from typing import Any, NamedTuple

from dclint.files.decode import as_json, refuse_damaged
from dclint.files.tree import Tree
from dclint.model.text import WRONG_SHAPE, InputError, Text

Meta = dict[str, Any]

UNUSABLE = (InputError, *WRONG_SHAPE)
_META = ".meta"
_BUILT_IN = os.path.join(os.path.dirname(__file__), "built_in")
_UUID = re.compile(rb'"(?:uuid"\s*:\s*"([^"@]+)|subMetas")')


class Asset(NamedTuple):
    path: str
    meta: Meta

    @property
    def settings(self) -> Meta:
        return self.meta.get("userData") or {}

    def subs(self, importer: str) -> dict[str, Meta]:
        """The sub-assets of one kind, by key."""
        subs = self.meta.get("subMetas") or {}
        return {key: sub for key, sub in subs.items() if sub.get("importer") == importer}


class Index:
    """This reads the .meta files of 3.x. The index of 2.x extends it, and gives them in the same form."""

    name = "cocos"  # begins the name of a survey whose facts depend on the form of .meta files
    scene_suffixes: tuple[str, ...] = (".scene",)

    def __init__(self, tree: Tree, in_project: bool) -> None:
        self.tree = tree
        self.in_project = in_project
        self._assets: dict[str, Asset] = {}
        self._doubled: dict[str, list[str]] = {}

    def full_id(self, uuid: str) -> str:
        """A saved reference as `owner@key` if it is to a sub-asset."""
        return uuid

    def meta_in(self, data: bytes) -> Meta:
        meta: Meta = as_json(data)
        return meta

    def names_in(self, meta: bytes) -> list[str]:
        """What other files write to refer to the asset or its sub-assets."""
        return [uuid_in(meta)]

    def uuids(self) -> dict[str, str]:
        """By the path of each .meta."""
        return self.tree.survey("cocos-index", (_META,), required_uuid, required=True)

    @cached_property
    def _metas(self) -> dict[str, str]:
        """The path of each uuid's .meta. Of several, one whose file exists wins, then the first by name."""
        found: dict[str, str] = {}
        for path, uuid in self.uuids().items():
            if found.setdefault(uuid, path) is not path:
                self._doubled.setdefault(uuid, [found[uuid]]).append(path)
        for uuid, paths in self._doubled.items():
            paths[:] = sorted([path for path in paths if _asset_path(path) in self.tree.listing] or paths)
            found[uuid] = paths[0]
        return found

    def _owner(self, uuid: str) -> str:
        owner, _, _ = self.full_id(uuid).partition("@")
        return owner

    def path(self, uuid: str) -> str | None:
        meta = self._metas.get(self._owner(uuid))
        return meta and _asset_path(meta)

    def asset(self, uuid: str) -> Asset:
        """The asset that holds this asset or sub-asset. Raises InputError when it is missing or unreadable."""
        path = self._metas.get(self._owner(uuid))
        if path is None:
            raise InputError("cocos.not-in-project")
        return self.at(path)

    def at(self, meta_path: str) -> Asset:
        if meta_path not in self._assets:
            try:
                meta = self.meta_in(self.tree.read(meta_path))
            except InputError as error:
                if meta_path in self.tree.listing:
                    self.tree.unread[meta_path] = error.text
                raise InputError("error.in-file", path=meta_path, cause=error.text) from None
            self._assets[meta_path] = Asset(_asset_path(meta_path), meta)
            self._complete(self._assets[meta_path])
        return self._assets[meta_path]

    def _complete(self, asset: Asset) -> None:
        """Adds what a .meta of 3.x holds, but one of 2.x leaves to other files."""

    def json(self, path: str) -> Any:
        try:
            return as_json(self.tree.read(path))
        except InputError as error:
            raise InputError("error.in-file", path=path, cause=error.text) from None

    def uuid_clash(self, uuid: str) -> Text | None:
        """Set when two assets claim this uuid."""
        paths = self._doubled.get(self._owner(uuid), ())
        return Text("cocos.duplicate-uuid", first=paths[0], second=paths[1]) if len(paths) > 1 else None

    def trouble(self, kind: str, uuid: str, error: Exception) -> Text:
        """The assumption for an asset that could not be used."""
        if not self.in_project:
            return Text("cocos.no-project")
        cause = error.text if isinstance(error, InputError) else Text("cocos.malformed", path=self.path(uuid))
        return Text("cocos.missing-asset", kind=Text(f"cocos.kind-{kind}"), uuid=uuid, cause=cause)


def _asset_path(meta_path: str) -> str:
    return meta_path[: -len(_META)]


def uuid_in(meta: bytes) -> str:
    # The editor writes the asset's own uuid before its sub-assets, which spares parsing thousands of files.
    match = _UUID.search(meta)
    if match and match[1]:
        return match[1].decode(errors="replace")
    try:
        return str(as_json(meta)["uuid"])
    except UNUSABLE:
        return ""


def required_uuid(meta: bytes) -> str:
    """Raises InputError for a .meta that is damaged or cut short."""
    refuse_damaged(meta)
    if not meta.rstrip().endswith(b"}"):
        as_json(meta)
    if uuid := uuid_in(meta):
        return uuid
    as_json(meta)
    raise InputError("error.no-id")


def built_in(kind: str) -> dict[str, Any]:
    """The 3.x editor's internal assets of one kind, by uuid. They have no .meta in a project."""
    return facts_in(_BUILT_IN, kind)


@cache
def facts_in(folder: str, kind: str) -> dict[str, Any]:
    with open(os.path.join(folder, f"{kind}.json"), "rb") as file:
        facts: dict[str, Any] = as_json(file.read())
    return facts
