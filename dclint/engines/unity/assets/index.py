"""Finds assets by guid, and reads their objects."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

from dclint.engines.unity.root import SCENES
from dclint.engines.unity.scene.document import Document, Fields, Ref, read_documents, read_meta
from dclint.files.cache import Cache
from dclint.files.decode import refuse_damaged
from dclint.files.tree import Tree
from dclint.model.text import WRONG_SHAPE, InputError, Text

_GUID = re.compile(rb"(?:^|[\r\n])guid: *['\"]?([0-9a-fA-F]{32})")
_META = ".meta"
_ASSETS = ("Material", "Mesh", "MonoBehaviour")


class _Parsed(NamedTuple):
    checksum: int
    documents: list[Document]


# `fix` and `plan` open a project anew after every edit. All those trees have one cache, and most files in common.
_PARSED: WeakKeyDictionary[Cache, dict[str, _Parsed]] = WeakKeyDictionary()


def guid_in(meta: bytes) -> str:
    refuse_damaged(meta)
    found = _GUID.search(meta.removeprefix(b"\xef\xbb\xbf"))
    if not found:
        raise InputError("error.no-id")
    return found[1].decode().lower()


@contextmanager
def blaming(path: str) -> Iterator[None]:
    """Makes an error name the file that the linted one depends on."""
    try:
        yield
    except InputError as error:
        if error.text.key == "error.in-prefab":
            raise
        raise InputError("error.in-prefab", path=path, cause=error.text) from None
    except WRONG_SHAPE as error:
        raise InputError("error.in-prefab", path=path, cause=Text("error.wrong-shape", cause=repr(error))) from None


class Index:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._assets: dict[str, dict[int, Document]] = {}

    @cached_property
    def guids(self) -> dict[str, str]:
        """By the path of the asset."""
        metas = self.tree.survey("unity-guids", (_META,), guid_in, required=True)
        # No build holds what is in an Editor folder, and one of Unity's own packages has a damaged .meta there.
        for path in [path for path in self.tree.unread if "/Editor/" in path and path.endswith(".cs" + _META)]:
            del self.tree.unread[path]
        return {path[: -len(_META)]: metas[path] for path in sorted(metas, reverse=True)}

    @cached_property
    def _paths(self) -> dict[str, str]:
        return {guid: path for path, guid in self.guids.items()}

    def path(self, reference: Ref) -> str | None:
        return reference.file or self._paths.get(reference.guid)

    def exists(self, path: str) -> bool:
        return path in self.tree.listing

    def documents(self, path: str) -> list[Document]:
        documents = self._parsed(path)
        self._assets[path] = {
            document.id: document
            for document in documents
            if document.kind in _ASSETS and not document.fields.get("m_GameObject")
        }
        return documents

    def _parsed(self, path: str) -> list[Document]:
        data, known = self.tree.read(path), _PARSED.setdefault(self.tree.cache, {})
        if path in known and known[path].checksum == hash(data):
            return known[path].documents
        documents = list(read_documents(data, path))
        _refuse_missing_components(documents, path)
        if not path.lower().endswith(SCENES):  # too large to keep
            known[path] = _Parsed(hash(data), documents)
        return documents

    def used_documents(self, path: str) -> list[Document]:
        with blaming(path):
            return self.documents(path)

    def asset(self, reference: Ref, kind: str) -> Fields | None:
        """None when the project does not hold it. A file that is there but cannot be read raises."""
        path = self.path(reference)
        if path is None or not (reference.file or self.exists(path)):
            return None
        if path not in self._assets:
            self.used_documents(path)
        document = self._assets[path].get(reference.id)
        return document.fields if document and document.kind == kind else None

    def optional_asset(self, reference: Ref, kind: str) -> Fields | None:
        """For assets that projects often keep in binary form or in Git LFS."""
        try:
            return self.asset(reference, kind)
        except InputError:
            return None

    def importer(self, path: str) -> Fields:
        with blaming(path + _META):
            return read_meta(self.tree.read(path + _META))


def _refuse_missing_components(documents: list[Document], path: str) -> None:
    """The one sign of a file that was cut short between two lines."""
    ids = {document.id for document in documents}
    game_objects = (document for document in documents if document.kind == "GameObject")
    entries = (entry for document in game_objects for entry in document.fields.get("m_Component") or ())
    for entry in entries:
        for reference in entry.values():
            if reference and reference.id not in ids:
                raise InputError("unity.dangling", path=path, id=reference.id)
