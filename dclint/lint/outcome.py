"""The outcomes of one project's targets. A result is kept until something that it read changes."""

import os

from dclint import catalogue
from dclint.engines.registry import EngineKind
from dclint.files.disk import as_input_error, project_prefix, shown
from dclint.files.tree import Tree
from dclint.lint.target import Target
from dclint.model.result import Failure, FileResult, Outcome
from dclint.model.settings import Settings
from dclint.model.text import InputError, Text
from dclint.project.index import Index
from dclint.project.queries import Given, Subject, if_stored, stored


class Outcomes:
    def __init__(self, index: Index, kind: EngineKind, with_batches: bool = False, with_pictures: bool = False) -> None:
        self._tree = tree = index.tree
        self._results = _Results(index, kind, Given((os.getcwd(), tree.root, project_prefix(tree.root))))
        self._with_batches = with_batches
        self._with_pictures = with_pictures
        self._settings: dict[int, Given[Settings]] = {}  # by identity: they are long, and most targets share theirs

    def if_stored(self, target: Target) -> FileResult | None:
        return None if self._with_batches else if_stored(self._results, self._results.of, *self._arguments(target))

    def of(self, target: Target) -> Outcome:
        try:
            if self._with_batches or not self._tree.cache:
                return self._results.worked_out(target, self._with_batches, self._with_pictures)
            return self._results.of(*self._arguments(target))
        except InputError as error:
            return failure_of(target, self._tree, error)
        except (MemoryError, OSError) as error:
            return failure_of(target, self._tree, as_input_error(error))

    def _arguments(self, target: Target) -> tuple[Given[Target], Given[Settings]]:
        if id(target.settings) not in self._settings:
            self._settings[id(target.settings)] = Given(target.settings)
        return Given(target), self._settings[id(target.settings)]


class _Results(Subject):
    def __init__(self, index: Index, kind: EngineKind, whereabouts: Given[tuple[str, str, str]]) -> None:
        """The paths and the fingerprints in a result depend on the whereabouts of the run and of the project."""
        self._index = index
        self._kind = kind

    @stored
    def of(self, target: Given[Target], settings: Given[Settings]) -> FileResult:
        """The settings are the target's own. They are given for the sake of the key."""
        return self.worked_out(target.value)

    def worked_out(self, target: Target, with_batches: bool = False, with_pictures: bool = False) -> FileResult:
        from dclint.lint.analysis import result_of

        return result_of(self._kind.open(self._index), target, with_batches, with_pictures)


def failure_of(target: Target, tree: Tree, error: InputError) -> Failure:
    """A screen's failure stands at its config."""
    lang = target.settings.lang
    if target.screen:
        text = Text("screen.failed", name=target.screen.name, cause=error.text)
        return Failure(shown(target.config), catalogue.say(text, lang))
    return Failure(shown(tree.absolute(target.path)), catalogue.say(error.text, lang))
