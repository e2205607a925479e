"""The Labels of a project that the glyph sheets have room for. The answer is kept until a text changes."""

import json
import zlib
from typing import Any, NamedTuple

from dclint.engines.cocos.drawing import Drawing
from dclint.engines.cocos.safety.entries import Entries
from dclint.engines.cocos.safety.other_files import OtherFiles
from dclint.engines.cocos.safety.saved_texts import texts_in
from dclint.engines.cocos.scene.document import Document
from dclint.engines.cocos.settings import ProjectSettings
from dclint.model.order.origin import Origin

_SCALES_GLYPHS_FROM = (3, 8, 0)  # earlier versions of font-utils.ts draw a glyph at its font size
_PHONE_SHORT_SIDE = 1080  # pixels, of the most common phone screens. This is dclint's choice.
_BITMAP_FONTS = (".fnt", ".labelatlas")
_CACHE_ENTRY = "cocos-glyph-sheets"


class Admission(NamedTuple):
    admitted: set[Origin]
    overridden: set[Origin]  # an instance has a cache mode of its own


def view_scale(project: ProjectSettings) -> float:
    if project.version is not None and project.version < _SCALES_GLYPHS_FROM:
        return 1
    return max(1, _PHONE_SHORT_SIDE / max(1, min(project.screen)))


def admission_of(drawing: Drawing, others: OtherFiles, outside: Document | None) -> Admission:
    """`outside` is a file that is no part of the project, to be judged by itself."""
    cache, inventory = drawing.library.tree.cache, others.inventory
    if outside:
        texts = {outside.path: json.dumps(texts_in(Entries.of(outside.entries)))}
    else:
        texts = {path: facts["texts"] for path, facts in sorted(inventory.files.items()) if facts["texts"]}
    scenes = {path: sorted(inventory.scenes_of(path)) for path in texts}
    nested = {path: drawing.users.nested_in(path) for path in inventory.files}
    inputs = [*texts.values(), repr([scenes, nested, view_scale(drawing.project)])]
    checksum = zlib.crc32("".join(inputs).encode(errors="replace"))
    stored = cache.load(_CACHE_ENTRY)
    if not stored or stored["checksum"] != checksum:
        stored = {"checksum": checksum, **_fill(texts, scenes, drawing, others)}
        cache.store(_CACHE_ENTRY, stored)
    return Admission(*[set(map(Origin._make, stored[field])) for field in Admission._fields])


def _fill(texts: dict[str, str], scenes: dict[str, list[str]], drawing: Drawing, others: OtherFiles) -> dict[str, Any]:
    from dclint.engines.cocos.safety.glyph_sheet import GlyphSheets, Setup

    def is_bitmap_font(uuid: str) -> bool:
        path = drawing.library.index.path(uuid) if uuid else None
        return path is not None and path.lower().endswith(_BITMAP_FONTS)

    side = drawing.draw_list.traits.glyph_sheet_side
    sheets = GlyphSheets(Setup(side, view_scale(drawing.project), scenes, is_bitmap_font, others.users_of))
    sheets.fill({path: json.loads(saved) for path, saved in texts.items()})
    return {"admitted": sheets.admitted, "overridden": sheets.overridden}
