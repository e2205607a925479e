"""Asks the other files that show a prefab. Drawing one is slow, so its answer is kept until something in it changes."""

import zlib
from collections.abc import Callable
from functools import cached_property

from dclint.engines.cocos.drawing import Drawing
from dclint.engines.cocos.safety.inventory import Inventory, is_prefab
from dclint.engines.cocos.safety.review import Review
from dclint.engines.cocos.safety.uses import ByEntry, ByPrefab
from dclint.engines.cocos.users import DOCUMENTS, Users
from dclint.files.kept import Kept
from dclint.model.settings import Settings
from dclint.model.text import InputError

Question = Callable[[Review, set[str]], ByPrefab]


class OtherFiles:
    """One for each project."""

    def __init__(self, drawing: Drawing, users: Users, settings: Settings) -> None:
        self.inventory = Inventory(drawing.library, users)
        self._tree = drawing.library.tree
        self._atlases = drawing.library.images.atlases
        self._version = drawing.project.version
        self._users = users
        self._settings = settings
        self._by_checksum: dict[tuple[Question, str], ByPrefab] = {}
        self._of_users: dict[tuple[Question, str], list[ByEntry]] = {}
        self._of_prefabs: dict[tuple[Question, str], list[ByEntry]] = {}

    def users_say(self, question: Question, prefab: str, at_hand: Review) -> list[ByEntry]:
        """The editor refuses a prefab with a user that cannot be read, so such a user says nothing here."""
        if (question, prefab) not in self._of_users:
            users = {self.inventory.checksum_of(user): user for user in self.users_of(prefab)}
            self._of_users[question, prefab] = self._answers(question, prefab, users, at_hand, "users")
        return self._of_users[question, prefab]

    def prefab_says(self, question: Question, prefab: str, at_hand: Review) -> list[ByEntry]:
        """As a script would load it, by itself."""
        if not is_prefab(prefab) or prefab not in self.inventory.files or _is_of(at_hand, prefab):
            return []
        if (question, prefab) not in self._of_prefabs:
            itself = {f"{prefab} {self.inventory.checksum_of(prefab)}": prefab}
            self._of_prefabs[question, prefab] = self._answers(question, prefab, itself, at_hand, "alone")
        return self._of_prefabs[question, prefab]

    def users_of(self, prefab: str) -> list[str]:
        return [user for user in self._users.of(prefab) if user in self.inventory.files]

    def _answers(
        self, question: Question, prefab: str, files: dict[str, str], at_hand: Review, role: str
    ) -> list[ByEntry]:
        """`files` are by their checksums."""
        if not files:
            return []
        name = f"{question.__name__}-{role}-{zlib.crc32(prefab.encode(errors='replace'))}"
        kept = Kept(self._tree, name, self._surroundings) if self._surroundings else None
        stored = kept.load() if kept else None
        known = stored or {}
        answers = {checksum: known[checksum] for checksum in files if checksum in known}
        for checksum in files.keys() - answers.keys():
            if (question, checksum) not in self._by_checksum:
                self._by_checksum[question, checksum] = self._ask(question, files[checksum], prefab, at_hand)
            answers[checksum] = self._by_checksum[question, checksum].get(prefab, {})
        if kept and answers.keys() != known.keys():
            kept.store(answers)
        return [answers[checksum] for checksum in files]

    def _ask(self, question: Question, path: str, prefab: str, at_hand: Review) -> ByPrefab:
        """A user answers for all the prefabs in it at once."""
        try:
            review = (
                at_hand
                if _is_of(at_hand, path)
                else Review(self._users.drawing_of(path, self._settings), self.inventory)
            )
        except InputError:
            return {}
        nested = {origin.file for origin in review.copies} - {path}
        return question(review, {path} if path == prefab else nested)

    @cached_property
    def _surroundings(self) -> list[object]:
        """Stands for every other asset and setting. Empty when no answer can be kept."""
        tree, settings = self._tree, self._settings
        if not tree.cache or not tree.is_on_disk:
            return []
        others = dict(tree.listing)
        for document in tree.ending_in(DOCUMENTS):
            del others[document]
            others.pop(f"{document}.meta", None)
        if not tree.are_settled(others.values()):
            return []
        names = "\0".join([*others, *sorted(self._atlases.ids_in_use), str(self._version)])
        switches = settings.platform, settings.dynamic_atlas, settings.auto_atlas, settings.multi_texture
        return [zlib.crc32(names.encode(errors="replace")), hash(tuple(others.values())), *switches]


def _is_of(review: Review, path: str) -> bool:
    draw_list = review.drawing.draw_list
    return draw_list.path == path and draw_list.composition is None
