"""Answers that know what they were derived from.

A *subject* is an object that can be asked about a project. It has no state of its own: all that it works out stands in
a method with one of three decorators, and is worked out once for each state of the project.

| Decorator | An answer that uses it depends on | The answer is                                                     |
|-----------|-----------------------------------|-------------------------------------------------------------------|
| `memo`    | all that the method read          | any object, kept in memory                                        |
| `query`   | the method's result alone         | plain data, and cheap: a later run asks again and compares        |
| `stored`  | the method's result alone         | plain data, kept in the cache until something that it read changes |

So a `query` or `stored` method that reads a whole project and gives a small answer shields its users from every change
that leaves this answer as it is. *Plain data* is what `files.cache.packed` takes, but for sets, whose order varies. The
arguments of subjects and of those two kinds of method are plain data too. `memo` also takes a function whose first
argument is a subject.

A stored answer is signed with the state of the files. While that is the same, nothing that it read need be looked at.
The signature leaves scenes and prefabs out, so what is known of scripts and images is trusted at once after a save.

`watch` keeps the answers in memory while the files change. Each is then checked against its sources when it is next
asked for, and worked out again only if one of them has changed.
"""

from __future__ import annotations

import pickle
import zlib
from collections.abc import Callable, Hashable, Iterable
from functools import wraps
from io import BytesIO
from typing import Any, Generic, NamedTuple, TypeVar, cast

from dclint.files.cache import digest, own_class, packed, unpacked
from dclint.files.tree import ALL_DOCUMENTS, Tree
from dclint.model.text import WRONG_SHAPE, InputError
from dclint.project.store import Store, Stored, Versions, key_of

Method = TypeVar("Method", bound=Callable[..., Any])
Value = TypeVar("Value")
S = TypeVar("S", bound="Subject")

Address = tuple[Any, ...]  # of a subject: that of its owner, the module and name of its class, and its arguments
Inquiry = tuple[Address, str, tuple[Any, ...]]  # a subject's method with its arguments
Question = Inquiry | str  # or the path of a file
Reads = dict[Question, Hashable]  # in the order in which they were asked, each with the fingerprint of its answer
Sources = dict["Question | Answer", Hashable]  # the same, but with each `memo` in place of all that it read

_UNRELIABLE: Question = ""  # among the reads of an answer that must not be kept
_UNPACKED = object()
_SHORT = 40  # characters; a string of no more is its own fingerprint


class Subject:
    """Its first argument is the subject that it belongs to. Its constructor reads nothing."""

    queries: Queries
    address: Address
    answers: dict[Hashable, Answer]

    def __new__(cls: type[S], owner: Subject, *arguments: Any) -> S:
        subject = super().__new__(cls)
        subject.queries = owner.queries
        subject.address = owner.address, cls.__module__, cls.__name__, arguments
        subject.answers = owner.queries.answers.setdefault(subject.address, {})
        return subject


class Given(Generic[Value]):
    """An argument that is no plain data, for a stored answer that no other answer uses. It is known by its `repr`."""

    def __init__(self, value: Value) -> None:
        self.value = value
        written = repr(value).encode(errors="replace")
        self._checksum = f"{zlib.crc32(written):08x}{zlib.adler32(written):08x}"

    def __repr__(self) -> str:
        return self._checksum

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Given) and self._checksum == other._checksum

    def __hash__(self) -> int:
        return hash(self._checksum)


class Answer:
    __slots__ = ("_packed", "_value", "is_shield", "reads", "sources", "state", "unsigned")

    def __init__(self, state: int, packed: bytes = b"") -> None:
        self._value: Any = _UNPACKED
        self._packed = packed
        self.state = state  # the last state of the files in which it was found to hold
        self.sources: Sources | bytes = {}  # what it depends on. Packed, if it comes from the cache
        self.reads: Reads = {}  # what its users depend on
        self.is_shield = False
        self.unsigned: Versions = {}  # of the files behind it that a signature leaves out

    def shield(self, question: Question, fingerprint: Hashable) -> None:
        """From now on, its users depend on its value alone."""
        self.reads, self.is_shield = {question: fingerprint}, True

    def retire(self) -> None:
        """Another takes its place. A user that holds parts of its value must not meet their twins in the new one."""
        self._value, self.reads, self.sources = None, {}, {_UNRELIABLE: None}

    @property
    def value(self) -> Any:
        if self._value is _UNPACKED:
            self._value = unpacked(self._packed)
        return self._value


class _Recording(NamedTuple):
    answer: Answer
    sources: Sources
    used: set[Answer]


def memo(method: Method) -> Method:
    def work(subject: Subject, arguments: tuple[Any, ...]) -> Answer:
        return subject.queries.record(method, subject, arguments)

    return _asking(method, work)


def query(method: Method) -> Method:
    def work(subject: Subject, arguments: tuple[Any, ...]) -> Answer:
        answer = subject.queries.record(method, subject, arguments)
        answer.shield((subject.address, method.__name__, arguments), _fingerprint(answer.value))
        return answer

    return _asking(method, work)


def stored(method: Method) -> Method:
    def work(subject: Subject, arguments: tuple[Any, ...]) -> Answer:
        return subject.queries.kept(method, subject, arguments) or subject.queries.keep(method, subject, arguments)

    return _asking(method, work)


def if_stored(subject: Subject, method: Callable[..., Value], *arguments: Any) -> Value | None:
    """The answer of a `stored` method, if there is no need to work it out."""
    answer = subject.queries.kept(method, subject, arguments)
    return cast(Value, answer.value) if answer else None


def ask_ahead(subject: Subject, method: Callable[[Any], object], arguments: Iterable[Hashable]) -> None:
    """For a loop that is about to ask a slow `stored` method about each of these. Workers may share that out."""
    inquiries: list[Inquiry] = [(subject.address, method.__name__, (argument,)) for argument in arguments]
    if subject.queries.share_out and inquiries:
        subject.queries.share_out(inquiries)


def _asking(method: Method, work: Callable[[Subject, tuple[Any, ...]], Answer]) -> Method:
    def answer_of(subject: Subject, arguments: tuple[Any, ...]) -> Answer:
        answer = subject.answers.get((method, arguments))
        if answer is not None and answer.state != subject.queries.state and not subject.queries.holds(answer):
            subject.answers.pop((method, arguments)).retire()
            answer = None
        if answer is None:
            answer = subject.answers[method, arguments] = work(subject, arguments)
        return answer

    @wraps(method)
    def ask(subject: Subject, *arguments: Any) -> Any:
        answer = answer_of(subject, arguments)
        subject.queries.use(answer)
        return answer.value

    ask.answer_of = answer_of  # type: ignore[attr-defined]
    return cast(Method, ask)


class Queries:
    """Asks the questions about a project."""

    def __init__(self, tree: Tree, root: Subject, stores: tuple[Store, ...]) -> None:
        """New answers go into the first store."""
        self.answers: dict[Address, dict[Hashable, Answer]] = {}
        self.stores = stores
        self.share_out: Callable[[list[Inquiry]], None] | None = None  # set while there may be workers
        self._tree = tree
        self._subjects = {root.address: root}
        self.state = 0
        self._recording = self._new_recording()

    def move_to(self, tree: Tree) -> None:
        """The same files, of which some may have changed."""
        self._tree = tree
        self.state += 1
        self._recording = self._new_recording()

    def _new_recording(self) -> _Recording:
        answer = Answer(self.state)
        answer.sources = {}
        return _Recording(answer, answer.sources, set())

    def note_file(self, path: str) -> None:
        """The answer that is being worked out has read this file."""
        answer, version = self._recording.answer, self._tree.version(path)
        answer.reads[path] = self._recording.sources[path] = version
        answer.unsigned.update(self._tree.version_beside_signature(path))
        if version is None:
            self.note_unreliable()

    def note_documents(self) -> None:
        """The answer that is being worked out has looked at every scene or prefab."""
        self._recording.answer.unsigned[ALL_DOCUMENTS] = self._tree.unsigned_version(ALL_DOCUMENTS)

    def note_unreliable(self) -> None:
        """The answer that is being worked out may be another next time, though no file has changed."""
        self._recording.answer.reads[_UNRELIABLE] = self._recording.sources[_UNRELIABLE] = None

    def use(self, answer: Answer) -> None:
        user, sources, used = self._recording
        if answer not in used:
            used.add(answer)
            user.reads.update(answer.reads)
            user.unsigned.update(answer.unsigned)
            if answer.is_shield:
                sources.update(answer.reads.items())
            else:
                sources[answer] = None

    def record(self, method: Callable[..., Any], subject: Subject, arguments: tuple[Any, ...]) -> Answer:
        outer, self._recording = self._recording, self._new_recording()
        answer = self._recording.answer
        try:
            answer._value = method(subject, *arguments)
        except BaseException:
            self._recording = outer
            self.use(answer)  # whoever catches this has learnt something from the same files
            raise
        self._recording = outer
        return answer

    def keep(self, method: Callable[..., Any], subject: Subject, arguments: tuple[Any, ...]) -> Answer:
        """Works an answer out, and stores it. What follows from a lack of memory or disk is never kept."""
        question = subject.address, method.__name__, arguments
        try:
            answer = self.record(method, subject, arguments)
        except (MemoryError, OSError):
            self.note_unreliable()
            raise
        value = packed(answer.value)
        fingerprint = digest(value)
        if _UNRELIABLE not in answer.reads:
            entry = Stored(value, packed(answer.reads), fingerprint, answer.unsigned)
            self.stores[0].unsaved[key_of(question, method.__module__)] = entry
        answer.shield(question, fingerprint)
        return answer

    def kept(self, method: Callable[..., Any], subject: Subject, arguments: tuple[Any, ...]) -> Answer | None:
        """The stored answer, if all that it read is as it was."""
        question = subject.address, method.__name__, arguments
        key = key_of(question, method.__module__)
        for store in self.stores:
            entry = store.get(key)
            if entry and (entry := self._confirmed(key, entry)):
                answer = Answer(self.state, entry.value)
                answer.sources, answer.unsigned = entry.reads, entry.unsigned
                answer.shield(question, entry.fingerprint)
                return answer
        return None

    def _confirmed(self, key: str, entry: Stored) -> Stored | None:
        tree = self._tree
        is_same_tree = entry.signature is not None and entry.signature == tree.signature
        is_same_tree = is_same_tree and None not in entry.unsigned.values()
        if is_same_tree and all(tree.unsigned_version(path) == version for path, version in entry.unsigned.items()):
            return entry
        unsigned = self._unsigned_if_unchanged(unpacked(entry.reads))
        if unsigned is None:
            return None
        confirmed = self.stores[0].unsaved[key] = entry._replace(unsigned=unsigned, signature=None)
        return confirmed

    def holds(self, answer: Answer) -> bool:
        """Whether an answer in memory is true of the files as they are now."""
        if answer.state != self.state:
            if isinstance(answer.sources, bytes):
                answer.sources = cast(Sources, unpacked(answer.sources))
            unsigned = self._unsigned_if_unchanged(answer.sources)
            if unsigned is None:
                return False
            answer.state, answer.unsigned = self.state, unsigned
        return True

    def _unsigned_if_unchanged(self, sources: Sources) -> Versions | None:
        """None when a source has changed. Otherwise, the unsigned files that are behind them now."""
        if _UNRELIABLE in sources:
            return None
        unsigned: Versions = {}
        outer, self._recording = self._recording, self._new_recording()
        try:
            # In the order of asking, since a later question may make no sense once an earlier answer has changed.
            holds = all(self._is_unchanged(source, known, unsigned) for source, known in sources.items())
        except (InputError, MemoryError, OSError, *WRONG_SHAPE):
            holds = False
        finally:
            self._recording = outer
        return unsigned if holds else None

    def _is_unchanged(self, source: Question | Answer, known: Hashable, unsigned: Versions) -> bool:
        if isinstance(source, str):
            unsigned.update(self._tree.version_beside_signature(source))
            return self._tree.version(source) == known
        if isinstance(source, Answer):
            answer, is_unchanged = source, self.holds(source)
        else:
            answer = self.answer_to(source)
            is_unchanged = answer.reads[source] == known
        unsigned.update(answer.unsigned)
        return is_unchanged

    def answer_to(self, inquiry: Inquiry) -> Answer:
        """The answer that is being worked out does not come to depend on it."""
        address, name, arguments = inquiry
        subject = self._subject_at(address)
        answer: Answer = getattr(subject, name).answer_of(subject, arguments)
        return answer

    def _subject_at(self, address: Address) -> Subject:
        if address not in self._subjects:
            owner, module, name, arguments = address
            self._subjects[address] = own_class(module, name, Subject)(self._subject_at(owner), *arguments)
        return self._subjects[address]


def _fingerprint(value: object) -> Hashable:
    if value is None or isinstance(value, int) or (isinstance(value, str) and len(value) <= _SHORT):
        return value
    written = BytesIO()
    pickler = pickle.Pickler(written, pickle.HIGHEST_PROTOCOL)
    pickler.fast = True  # otherwise equal values differ by which of their parts are one object
    pickler.dump(value)
    return digest(written.getvalue()).encode()
