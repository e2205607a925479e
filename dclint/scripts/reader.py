"""The scripts of a project. Each is parsed only when a question needs it, and its record is kept."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from dclint.model.limits import MAX_SCRIPT_BYTES
from dclint.model.text import InputError
from dclint.project.graph import Edge, grouped, reachable
from dclint.project.index import FileType, Index
from dclint.project.queries import Subject, ask_ahead, memo, query, stored
from dclint.scripts.api import Api
from dclint.scripts.script import Script

if TYPE_CHECKING:
    from dclint.scripts.interpreter import Interpreter
    from dclint.scripts.syntax import Module

_ASSET_DATABASE = "db://"
_WORD = re.compile(rb"[\w$]+")
_MEMBER = re.compile(rb"\.(?<!this\.)\s*([\w$]+)|\{([\w$,:\s]+)\}\s*=")
_MODULE = re.compile(rb"""(?:from|require\(|import\(?)\s*["']([^"'\n]+)""")
_DECLARED = re.compile(rb"(?:class|struct|interface|enum|record)\s+([\w$]+)")
_EXTENDED = re.compile(rb"""extends[\s:]+(?:require\(["'])?([\w$./]+)|class\s+\w+(?:<[^{>]*>)?\s*:\s*([\w.]+)""")
# A script is often named after its prefab, so a name that is imported or given to a class does not count.
_QUOTED = re.compile(rb"""["'`](?<!from .)(?<!ccclass\(.)(?<!require\(.)([\w/ \x80-\xff-]+)["'`]""")
_TEMPLATE = re.compile(rb"`[\w/]*(?:\$\{[^{}`]*\}[\w/]*)+`")
_STRING_START = re.compile(r"""["'`]([^"'`\d$\n]{1,60})(?=["'`\d$])""")
_ENGINE = re.compile(rb"""\bcc\.\w|["']cc["']|Unity|etComponent|getChildBy""")
_LIBRARY_BYTES = 32 * 1024  # at least


class Words(NamedTuple):
    """Found without parsing, in comments too. They only say which scripts need not be parsed for a question."""

    all: str  # with a space on each side of each
    members: list[str]  # that it may take from something else than `this`
    modules: list[str]
    declared: list[str]  # the names of its classes
    extended: list[str]
    quoted: list[str]  # each part of a quoted path
    pieces: list[str]  # of the names that a template puts together
    is_foreign: bool  # whether it is large, and yet has no word of the engine


def words_in(data: bytes) -> Words:
    def decoded(words: Iterable[bytes]) -> list[str]:
        return sorted({word.decode(errors="replace") for word in set(words) if word})

    data = data.replace(b"\0", b"")  # a file in UTF-16 does not parse, but must not pass for one without words
    templates = re.sub(rb"\$\{[^{}]*\}|[`/]", b" ", b"".join(_TEMPLATE.findall(data)))
    return Words(
        all=f" {b' '.join(sorted(set(_WORD.findall(data)))).decode()} ",
        members=decoded(_WORD.findall(b" ".join(map(b" ".join, _MEMBER.findall(data))))),
        modules=decoded(_MODULE.findall(data)),
        declared=decoded(_DECLARED.findall(data)),
        extended=decoded(_WORD.findall(b" ".join(map(b" ".join, _EXTENDED.findall(data))))),
        quoted=decoded(part for path in _QUOTED.findall(data) for part in path.split(b"/")),
        pieces=decoded(templates.split()),
        is_foreign=len(data) >= _LIBRARY_BYTES and not _ENGINE.search(data),
    )


class Scripts(Subject):
    """Each engine extends this with its language and its API."""

    files: ClassVar[FileType[Words]]
    api: ClassVar[Api]

    def __init__(self, index: Index) -> None:
        self._index = index

    @stored
    def at(self, path: str) -> Script:
        """One that is missing, does not parse or is too large may do anything."""
        from dclint.scripts.syntax import Unreadable

        try:
            return self._interpreter(path).script()
        except (Unreadable, RecursionError):
            return Script(path)

    def at_each(self, paths: Iterable[str]) -> dict[str, Script]:
        """Quicker than asking for one after the other, where there are cores to spare."""
        distinct = dict.fromkeys(paths)
        self.follow_ahead(distinct)
        return {path: self.at(path) for path in distinct}

    def follow_ahead(self, paths: Iterable[str]) -> None:
        ask_ahead(self, self.at, paths)

    @query
    def may_name(self, path: str, words: tuple[str, ...]) -> bool:
        """Whether the script, a base class or a file that one of them imports has a word that holds one of these."""
        if path not in self._leading_to(words):
            return False
        naming = self._naming(words)
        return any(file in naming or not naming.isdisjoint(self._imports(file)) for file in self.lineage(path))

    @query
    def naming(self, words: tuple[str, ...]) -> list[str]:
        """The scripts that have a word that holds one of these."""
        return sorted(self._naming(words))

    @query
    def that_may_name(self, words: tuple[str, ...]) -> list[str]:
        return [path for path in self._leading_to(words) if self.may_name(path, words)]

    @query
    def unread(self) -> list[str]:
        """Those of which not even the words are known."""
        paths = {*self._index.ending_in(self.files.suffixes), *self._index.lacking(self.files.suffixes)}
        return sorted(paths - self._index.facts(self.files).keys())

    def unparsed(self, is_wanted: Callable[[str], object] = bool) -> list[str]:
        """Those that do not parse, or are too large."""
        return [path for path in self._words_of_game() if is_wanted(path) and not self._parses(path)]

    @stored
    def _parses(self, path: str) -> bool:
        return self._module(path) is not None

    @query
    def quoting(self, names: tuple[str, ...]) -> dict[str, list[str]]:
        """The scripts that may quote each name. A name that none does is left out."""
        by_name = self._by_word("quoted")
        return {name: by_name[name] for name in names if name in by_name}

    @query
    def building(self, names: tuple[str, ...], shortest: int) -> list[str]:
        """The scripts whose templates have a piece of one of these names."""
        pieces = {piece: paths for piece, paths in self._by_word("pieces").items() if len(piece) >= shortest}
        joined = "\n".join(names)
        return sorted({path for piece, paths in pieces.items() if piece in joined for path in paths})

    @memo
    def string_starts(self) -> set[str]:
        """How the strings of all scripts begin, up to a number or a placeholder. Too rarely asked for `Words`."""
        paths = self._index.ending_in(self.files.suffixes)
        sources = (self._index.read(path).decode(errors="replace") for path in paths)
        return {start for source in sources for start in _STRING_START.findall(source)}

    @query
    def taking(self, members: tuple[str, ...]) -> list[str]:
        """The scripts that may take a member of one of these names from something."""
        by_member, by_name = self._by_word("members"), self._by_word("quoted")
        return sorted({path for name in members for path in (*by_member.get(name, ()), *by_name.get(name, ()))})

    @query
    def knowing(self, path: str) -> list[str]:
        """The scripts that import this one, or may ask for its class by name."""
        names = [_stem(path), *self._words()[path].declared] if path in self._words() else []
        quoting = (other for paths in self.quoting(tuple(names)).values() for other in paths)
        return sorted({*self._importers().get(path, ()), *quoting} - {path})

    def edges_toward(self, words: tuple[str, ...]) -> list[Edge]:
        """From each script to those that it imports, as far as that can lead to one of these words."""
        return self.edges_to(self._leading_to(words))

    def edges_to(self, paths: Iterable[str]) -> list[Edge]:
        return [Edge(user, path) for path in paths for user in self._importers().get(path, ())]

    def edges_of_inheritance(self) -> list[Edge]:
        declared = self._by_word("declared")
        bases = ((path, name) for path, words in self._words().items() for name in words.extended)
        return [Edge(path, base) for path, name in bases for base in declared.get(name, ()) if base != path]

    def edges_from(self, paths: Iterable[str]) -> list[Edge]:
        return [Edge(path, imported) for path in paths for imported in self._imports(path)]

    # What the interpreter asks about other files

    def imported(self, module: str, importer: str) -> Module | None:
        path = self._path_of(module, posixpath.dirname(importer))
        return self._module(path) if path else None

    def declaring(self, name: str) -> Sequence[Module]:
        return list(filter(None, map(self._module, self._paths_declaring(name))))

    @query
    def has_class(self, name: str) -> bool:
        """Creator 2.x names a class after its file."""
        return name in self._by_word("declared") or name in self._by_stem()

    @query
    def is_extended(self, name: str) -> bool:
        return name in self._by_word("extended")

    @query
    def _paths_declaring(self, name: str) -> list[str]:
        """A file that is named after the class comes first."""
        return sorted(self._by_word("declared").get(name, []), key=lambda path: _stem(path) != name)

    def _interpreter(self, path: str) -> Interpreter:
        from dclint.scripts.interpreter import Interpreter
        from dclint.scripts.syntax import Unreadable

        module = self._module(path)
        if module is None:
            raise Unreadable
        return Interpreter(module, self.api, self)

    @stored
    def lineage(self, path: str) -> list[str]:
        """Its own file, then those of its base classes."""
        from dclint.scripts.syntax import Unreadable

        try:
            return self._interpreter(path).files
        except (Unreadable, RecursionError):
            return [path]

    @memo
    def _module(self, path: str) -> Module | None:
        from dclint.scripts.syntax import Unreadable

        try:
            data = self._index.read(path) if path else None
            return _parsed(path, data) if data is not None and len(data) <= MAX_SCRIPT_BYTES else None
        except (InputError, Unreadable, RecursionError):
            return None

    @query
    def _path_of(self, module: str, folder: str) -> str | None:
        """Creator 2.x requires a file by its name alone. `db://` names a folder that an extension mounts, too."""
        stem = module.removeprefix(_ASSET_DATABASE).removesuffix(".js").removesuffix(".ts")
        if module.startswith("."):
            stem = posixpath.normpath(posixpath.join(folder, stem))
        for path in (f"{stem}{index}{suffix}" for index in ("", "/index") for suffix in self.files.suffixes):
            if path in self._words():
                return path
        if module.startswith("."):
            return None
        ending = "/" + (stem.partition("/")[2] or stem)
        alike = [path for path in self._by_stem().get(posixpath.basename(stem), ()) if _ends_in(path, ending)]
        return alike[0] if len(alike) == 1 else None

    @memo
    def _words(self) -> dict[str, Words]:
        return {path: words for path, words in self._index.facts(self.files).items() if not path.endswith(".d.ts")}

    @memo
    def _words_of_game(self) -> dict[str, Words]:
        """Without libraries, such as an HTTP client. One of those gets at a node only when a script hands it one."""
        return {path: words for path, words in self._words().items() if not words.is_foreign or self._imports(path)}

    @memo
    def _by_stem(self) -> dict[str, list[str]]:
        return grouped((_stem(path), path) for path in self._words())

    @memo
    def _by_word(self, kind: str) -> dict[str, list[str]]:
        scripts = self._words() if kind == "declared" else self._words_of_game()
        return grouped((word, path) for path, words in scripts.items() for word in getattr(words, kind))

    @memo
    def _naming(self, parts: tuple[str, ...]) -> set[str]:
        return {path for path, words in self._words_of_game().items() if any(part in words.all for part in parts)}

    @stored
    def _leading_to(self, words: tuple[str, ...]) -> dict[str, None]:
        return dict.fromkeys(sorted(reachable(self._naming(words), lambda path: self._importers().get(path, ()))))

    @memo
    def _importers(self) -> dict[str, list[str]]:
        return grouped((imported, path) for path in self._words() for imported in self._imports(path))

    def _imports(self, path: str) -> set[str]:
        """C# has no imports: there, a script may use any class that it names."""
        words, declared = self._words().get(path), self._by_word("declared")
        if words is None:
            return set()
        files = [self._path_of(module, posixpath.dirname(path)) for module in words.modules]
        names = words.all.split() if path.lower().endswith(".cs") else words.extended
        return {*filter(None, files), *(other for name in names for other in declared.get(name, ()))} - {path}


def _parsed(path: str, data: bytes) -> Module:
    if path.lower().endswith(".cs"):
        from dclint.scripts.csharp import CSharpModule

        return CSharpModule(path, data)
    from dclint.scripts.javascript import JavaScriptModule

    return JavaScriptModule(path, data)


def _stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]


def _ends_in(path: str, ending: str) -> bool:
    return posixpath.splitext(path)[0].endswith(ending)
