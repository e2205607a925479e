"""Finds a script's file, and the files of the classes that it extends. TypeScript and JavaScript are read alike."""

from __future__ import annotations

import posixpath
import re
from binascii import a2b_base64, b2a_base64
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from dclint.engines.cocos.assets.index import Index
from dclint.engines.cocos.scripts.switches import SUFFIXES
from dclint.model.text import InputError

if TYPE_CHECKING:
    from dclint.engines.cocos.scripts.source import Source

# `class A extends B`, and in 2.x `extends: B` or `extends: require("B")`.
_EXTENDS = rb"""extends(?:\s+([\w$.]+)\s*(?:[{<]|implements\b)|\s*:\s*(?:require\(["']([^"']+)|([\w$.]+)))"""
_IMPORT = rb"""import\s+([^;"']+?)\s*from\s*["']([^"']+)"""
_REQUIRE = rb"""(?:var|let|const|import)\s+([\w${},\s]+?)\s*=\s*require\(\s*["']([^"']+)"""
_ENGINE_MODULES = ("cc", "sp", "dragonBones")
_ASSET_DATABASE = "db://"


class ScriptFile:
    def __init__(self, path: str, data: bytes) -> None:
        self.path = path
        self.data = data

    @cached_property
    def source(self) -> Source:
        from dclint.engines.cocos.scripts.source import Source

        return Source(self.path, self.data)

    def module_of(self, name: str) -> str | None:
        """Where the file imports this name from."""
        for pattern in (_IMPORT, _REQUIRE):
            for names, module in re.findall(pattern, self.data):
                if name.encode() in re.findall(rb"[\w$]+", names):
                    return str(module.decode(errors="replace"))
        return None


class Script:
    """A component's class with all that it inherits."""

    def __init__(self) -> None:
        self.files: list[ScriptFile] = []  # its own first
        self.engine_bases: set[str] = set()  # such as "Component" or "Sprite"
        self.is_whole = True  # False when one of the files cannot be found, so that it may do anything
        self._answers: dict[str, bool] = {}

    def has(self, pattern: str) -> bool:
        """Whether its code, without comments and strings, matches."""
        if pattern not in self._answers:
            likely = (file for file in self.files if re.search(pattern.encode(), file.data))
            self._answers[pattern] = any(re.search(pattern, file.source.code) for file in likely)
        return self._answers[pattern]

    @cached_property
    def strings(self) -> set[str]:
        return {string for file in self.files if file.data for string in file.source.strings}


class Scripts:
    """Those of one project, each read once."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._files: dict[str, ScriptFile | None] = {}
        self._scripts: dict[str, Script] = {}  # by path
        self._paths: dict[str, str] = {}  # by class id

    def of_class(self, class_id: str) -> Script:
        return self.at(self.path_of(class_id))

    def path_of(self, class_id: str) -> str:
        """Empty when the project does not hold it."""
        if class_id not in self._paths:
            self._paths[class_id] = ""
            with suppress(ValueError):
                self._paths[class_id] = self._index.path(uuid_of_class(class_id)) or ""
        return self._paths[class_id]

    def at(self, path: str) -> Script:
        if path not in self._scripts:
            self._scripts[path] = Script()
            self._add(self._file(path), self._scripts[path])
        return self._scripts[path]

    def _add(self, file: ScriptFile | None, script: Script) -> None:
        if file is None:
            script.is_whole = False
            return
        if file in script.files:
            return
        script.files.append(file)
        for found in re.findall(_EXTENDS, file.data):
            name, required, older_name = (part.decode(errors="replace") for part in found)
            head, *rest = (name or older_name).split(".")
            base = rest[-1] if rest else head
            module = required or file.module_of(head)
            if (module or head) in _ENGINE_MODULES:
                script.engine_bases.add(base)
            elif module:
                self._add(self._file_of_base(base, module, file), script)

    def _file_of_base(self, name: str, module: str, importer: ScriptFile) -> ScriptFile | None:
        """An alias, or a file that only exports it again, leads nowhere. The class's name may still find it."""
        if module.startswith("."):
            stem = posixpath.normpath(posixpath.join(posixpath.dirname(importer.path), module))
        else:
            stem = module.removeprefix(_ASSET_DATABASE)
        stem = stem.removesuffix(".js")
        for suffix in SUFFIXES:
            file = self._file(stem + suffix)
            if file and (not file.data or re.search(rb"\bclass\s|\.Class\(", file.data)):
                return file
        return self._file(self._by_name.get(name) or self._by_name.get(posixpath.basename(stem), ""))

    @cached_property
    def _by_name(self) -> dict[str, str]:
        """The path of each class's name, and of each file's: 2.x requires a file by its name alone."""
        classes = self._index.tree.survey("cocos-classes", SUFFIXES, _class_names)
        paths = sorted(path for path in classes if not path.endswith(".d.ts"))
        by_file_name = {posixpath.splitext(posixpath.basename(path))[0]: path for path in paths}
        return by_file_name | {name: path for path in paths for name in classes[path]}

    def _file(self, path: str) -> ScriptFile | None:
        if path not in self._files:
            self._files[path] = None
            if path in self._index.tree.listing or path.startswith("extensions/"):
                with suppress(InputError):
                    self._files[path] = ScriptFile(path, self._index.tree.read(path))
        return self._files[path]


def _class_names(data: bytes) -> list[str]:
    return [name.decode() for name in re.findall(rb"class\s+([\w$]+)", data)]


def uuid_of_class(class_id: str) -> str:
    """A script's `__type__` is its uuid: five hex digits, then the other 27 in base64."""
    digits = class_id[:5] + a2b_base64(class_id[5:] + "AA").hex()[:27]
    return "-".join((digits[:8], digits[8:12], digits[12:16], digits[16:20], digits[20:]))


def class_of_uuid(uuid: str) -> str:
    digits = uuid.replace("-", "")
    return digits[:5] + b2a_base64(bytes.fromhex(digits[5:] + "000")).decode()[:18]
