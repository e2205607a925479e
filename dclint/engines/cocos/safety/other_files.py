"""Asks the other files that show a prefab. Drawing one is slow, so its answer is kept until something in it changes."""

import zlib
from collections.abc import Callable
from functools import cached_property

from dclint.engines.cocos.drawing import Drawing
from dclint.engines.cocos.safety.inventory import Inventory, is_prefab
from dclint.engines.cocos.safety.review import Review
from dclint.engines.cocos.safety.uses import ByEntry, ByPrefab
from dclint.engines.cocos.users import DOCUMENTS, Users
from dclint.files.stamp import UNSTAMPED
from dclint.model.settings import Settings
from dclint.model.text import InputError

Question = Callable[[Review, set[str]], ByPrefab]
_CHECKSUMMED = (*DOCUMENTS, *[f"{suffix}.meta" for suffix in DOCUMENTS])


class OtherFiles:
    """One for each project."""

    def __init__(self, drawing: Drawing, users: Users, settings: Settings) -> None:
        self.inventory = Inventory(drawing.library, users)
        self._tree = drawing.library.tree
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
        stored = self._tree.cache.load(name) if self._surroundings else None
        known = stored["answers"] if stored and stored["surroundings"] == self._surroundings else {}
        answers = {checksum: known[checksum] for checksum in files if checksum in known}
        for checksum in files.keys() - answers.keys():
            if (question, checksum) not in self._by_checksum:
                self._by_checksum[question, checksum] = self._ask(question, files[checksum], prefab, at_hand)
            answers[checksum] = self._by_checksum[question, checksum].get(prefab, {})
        if self._surroundings and answers.keys() != known.keys() and not self._has_read_outside_scripts:
            self._tree.cache.store(name, {"surroundings": self._surroundings, "answers": answers})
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
    def _surroundings(self) -> str:
        """Stands for every other asset and setting. Empty while one of them has only just been written."""
        tree, settings = self._tree, self._settings
        if not tree.cache:
            return ""
        stamps = frozenset([stamp for path, stamp in tree.listing.items() if not path.lower().endswith(_CHECKSUMMED)])
        if UNSTAMPED in stamps or not all(map(tree.is_settled, stamps)):
            return ""
        return repr(
            [hash(stamps), settings.platform, settings.dynamic_atlas, settings.auto_atlas, settings.multi_texture]
        )

    @property
    def _has_read_outside_scripts(self) -> bool:
        """A base class in an extension can change with no stamp changing."""
        return any(path.startswith("extensions/") for path in self._tree.also_read)


def _is_of(review: Review, path: str) -> bool:
    draw_list = review.drawing.draw_list
    return draw_list.path == path and draw_list.composition is None
