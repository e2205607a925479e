"""Which Labels fit on the one glyph sheet of each scene in which they can appear.

The engine empties the sheet only when a scene loads, and draws nothing for a glyph that finds no room. So every panel
that a scene can open counts, open or not. The order of admission does not depend on what is in CHAR already, so
setting an admitted Label to CHAR never changes the answer for another.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from dclint.engines.cocos.safety.inventory import ANY_SCENE, Inventory
from dclint.engines.cocos.safety.lettering import CHAR, Style, is_placeholder, styled_runs, text_of
from dclint.engines.cocos.safety.saved_texts import SavedLabel, SavedTexts
from dclint.engines.cocos.scene.document import Entry
from dclint.engines.cocos.scene.objects import uuid_of
from dclint.engines.cocos.settings import ProjectSettings
from dclint.engines.cocos.ui.metrics import BASELINE, text_width
from dclint.model.origin import Origin
from dclint.model.text import WRONG_SHAPE

_BLEED = 2  # pixels that font-utils.ts adds to a glyph's width and height
_LARGEST_SCALED_FONT = 100  # text-processing.ts scales no smaller font past this size
_SCALES_GLYPHS_FROM = (3, 8, 0)  # earlier versions draw a glyph at its font size
_PHONE_SHORT_SIDE = 1080  # pixels, of the most common phone screens. This is dclint's choice.
_USABLE_SHARE = 0.75  # rows are as high as their tallest glyph, which wastes room. This is dclint's choice.
_NUMBER = "0123456789.,:"  # what a script may put in place of a saved number


class Glyph(NamedTuple):
    character: str
    style: Style


class _Claim(NamedTuple):
    origin: Origin
    glyphs: set[Glyph]  # with those of every instance that overrides it
    is_in_char: bool
    has_neighbour: bool


def view_scale(project: ProjectSettings) -> float:
    if project.version is not None and project.version < _SCALES_GLYPHS_FROM:
        return 1
    return max(1, _PHONE_SHORT_SIDE / max(1, min(project.screen)))


def glyph_area(glyph: Glyph, scale: float) -> float:
    size, outline, _ = glyph.style
    if size < _LARGEST_SCALED_FONT:
        size = min(size * scale, _LARGEST_SCALED_FONT)
    else:
        size *= scale
    blank = 2 * outline + _BLEED
    return (text_width(glyph.character, size) + blank) * ((1 + BASELINE) * size + blank)


class GlyphSheets:
    def __init__(self, inventory: Inventory, side: int, scale: float, is_bitmap_font: Callable[[str], bool]) -> None:
        self._inventory = inventory
        self._room = side * side * _USABLE_SHARE
        self._scale = scale
        self._is_bitmap_font = is_bitmap_font
        self._areas: dict[Glyph, float] = {}
        self._glyphs: dict[str, set[Glyph]] = {}  # by scene
        self._used: dict[str, float] = {ANY_SCENE: 0}
        self._most_used = 0.0  # by one scene for itself
        self.admitted: set[Origin] = set()
        self.overridden: set[Origin] = set()  # an instance has a cache mode of its own

    def fill(self, files: Mapping[str, SavedTexts]) -> None:
        """Labels with a neighbour come first, as they can gain most, and then those that cost least."""
        claims = list(self._claims(files))
        sharers = Counter(glyph for claim in claims for glyph in claim.glyphs)
        self._areas = {glyph: glyph_area(glyph, self._scale) for glyph in sharers}
        shares = {glyph: int(self._areas[glyph] / count) for glyph, count in sharers.items()}
        claims.sort(
            key=lambda claim: (not claim.has_neighbour, sum(map(shares.__getitem__, claim.glyphs)), claim.origin)
        )
        for claim in claims:
            if claim.is_in_char:
                self._add(claim)
        for claim in claims:
            if self._fits(claim):
                self._add(claim)
                self.admitted.add(claim.origin)

    def _fits(self, claim: _Claim) -> bool:
        for scene in self._inventory.scenes_of(claim.origin.file):
            others = self._most_used if scene == ANY_SCENE else self._used[ANY_SCENE]
            if others + self._used.get(scene, 0) + self._new_area(claim, scene) > self._room:
                return False
        return True

    def _add(self, claim: _Claim) -> None:
        for scene in self._inventory.scenes_of(claim.origin.file):
            self._used[scene] = self._used.get(scene, 0) + self._new_area(claim, scene)
            self._glyphs[scene] |= claim.glyphs
            if scene != ANY_SCENE:
                self._most_used = max(self._most_used, self._used[scene])

    def _new_area(self, claim: _Claim, scene: str) -> float:
        return sum([int(self._areas[glyph]) for glyph in claim.glyphs - self._glyphs.setdefault(scene, set())])

    def _claims(self, files: Mapping[str, SavedTexts]) -> Iterator[_Claim]:
        overrides: dict[str, dict[str, list[Entry]]] = {}  # by the Label's file id, then by the user
        for file, texts in files.items():
            for override in texts["overrides"]:
                overrides.setdefault(override["file_id"], {}).setdefault(file, []).append(override["fields"])
        for file, texts in files.items():
            for label in texts["labels"]:
                by_user = overrides.get(label["file_id"], {})
                users = self._inventory.users.of(file) if by_user else ()
                try:
                    claim = self._claim(file, label, [fields for user in users for fields in by_user.get(user, ())])
                except WRONG_SHAPE:
                    continue
                if claim:
                    yield claim

    def _claim(self, file: str, label: SavedLabel, overrides: list[Entry]) -> _Claim | None:
        origin, saved = Origin(file, label["node"]), label["fields"]
        if any("_cacheMode" in override for override in overrides):
            self.overridden.add(origin)
        variants = [saved, *[saved | override for override in overrides]]
        is_in_char = any(fields.get("_cacheMode") == CHAR for fields in variants)
        font = uuid_of(saved.get("_font"))
        if (font and self._is_bitmap_font(font)) or not (is_in_char or label["keeps_its_look"]):
            return None
        return _Claim(
            origin, {glyph for fields in variants for glyph in _glyphs(fields)}, is_in_char, label["has_neighbour"]
        )


def _glyphs(fields: Entry) -> Iterator[Glyph]:
    is_filled_later = is_placeholder(text_of(fields))
    for text, style in styled_runs(fields):
        may_be_a_number = is_filled_later or any(map(str.isdecimal, text))
        characters = {*text, *_NUMBER} if may_be_a_number else set(text)
        yield from (Glyph(character, style) for character in characters - {"\n"})
