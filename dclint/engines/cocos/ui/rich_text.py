"""RichText: one Label for each styled run on each line, and one Sprite for each image."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dclint.engines.cocos.assets.fonts import SYSTEM_FONT
from dclint.engines.cocos.assets.images import SpriteFrame
from dclint.engines.cocos.assets.index import UNUSABLE
from dclint.engines.cocos.assets.materials import SPRITE_MATERIAL
from dclint.engines.cocos.scene.objects import Component
from dclint.engines.cocos.ui.label import draw_text, font_of
from dclint.engines.cocos.ui.metrics import BASELINE, text_width
from dclint.engines.cocos.ui.painter import ON_ENABLE, Painter
from dclint.engines.cocos.ui.sprite import NINE_SLICES
from dclint.model.item import SPRITE, Item

_DEFAULT_STRING = "<color=#00ff00>Rich</color><color=#0fffff>Text</color>"
_TAG = re.compile(r"<([^<>]+)>")
_ATTRIBUTE = re.compile(r"""(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s/]+))""")
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": '"', "&apos;": "'"}
_WORD = re.compile(r"[^\s\u2e80-\uffef]+|.")
_WIDEST_TEXTURE = 2048
_FONT_SCALES = (1, 1.05, 0.95, 1.1, 0.9, 1.2, 0.8)


class Run(NamedTuple):
    text: str  # "\n" for a line break
    width: float = 0
    size: float = 0
    image: SpriteFrame | None = None
    tags: tuple[str, ...] = ()  # those that are open around it, outermost first, in lower case


LINE_BREAK = Run("\n")


def draw_rich_text(rich: Component, painter: Painter) -> list[Item]:
    font = SYSTEM_FONT if rich.data.get("_isSystemFontUsed", True) else font_of(rich, painter)
    material, height = painter.material(SPRITE_MATERIAL), rich.data.get("_lineHeight", 40)
    items = []
    for run in layout_of(rich, painter):
        if frame := run.image:
            sliced = {"vertices": NINE_SLICES, "packable": frame.packable}
            items.append(painter.item(rich.node, SPRITE, material, frame.texture, ON_ENABLE, frame.uuid, **sliced))
        elif run is not LINE_BREAK:
            items += draw_text(rich, run.text, font, [run.width, height * (1 + BASELINE)], painter, material)
    return items


def layout_of(rich: Component, painter: Painter) -> list[Run]:
    return _laid_out(rich, list(_runs(rich, painter)), painter)


def _runs(rich: Component, painter: Painter) -> Iterator[Run]:
    sizes = [rich.data.get("_fontSize", 40)]
    tags: tuple[str, ...] = ()
    for number, piece in enumerate(_TAG.split(rich.data.get("_string", _DEFAULT_STRING))):
        tag = piece.strip().lower()
        if number % 2 == 0:
            if "<" in piece or ">" in piece:
                painter.draw_list.assume("cocos.stray-bracket", node=rich.node)
            text = re.sub("|".join(_ENTITIES), lambda entity: _ENTITIES[entity[0]], piece)
            for line in filter(None, re.split("(\n)", text)):
                yield LINE_BREAK if line == "\n" else Run(line, text_width(line, sizes[-1]), sizes[-1], tags=tags)
        elif tag.startswith("/"):
            sizes, tags = sizes[:-1] or sizes, tags[:-1]
        elif re.match(r"br\s*/", tag):
            yield LINE_BREAK
        elif tag.startswith("img"):
            yield from _image(rich, piece, painter)
        else:
            size = re.match(r"size\s*=\s*(\d+)", tag)
            sizes.append(int(size[1]) if size else sizes[-1])
            tags += (tag,)


def _image(rich: Component, tag: str, painter: Painter) -> Iterator[Run]:
    attributes = {name: "".join(value) for name, *value in _ATTRIBUTE.findall(tag)}
    sheet = rich.uuid("_imageAtlas")
    try:
        uuid = painter.library.images.frames_by_name(sheet).get(attributes.get("src", "")) if sheet else None
    except UNUSABLE:
        uuid = sheet  # looking it up names the trouble, and assumes that it draws
    if uuid:
        frame = painter.sprite_frame(uuid)
        width, height = (
            float(attributes[side]) if attributes.get(side, "").isdecimal() else 0 for side in ("width", "height")
        )
        yield Run(
            "", width or frame.width * (height or rich.data.get("_lineHeight", 40)) / (frame.height or 1), 0, frame
        )


def _laid_out(rich: Component, runs: list[Run], painter: Painter) -> list[Run]:
    limit = rich.data.get("_maxWidth", 0)
    if limit <= 0:
        if all(run.width < _WIDEST_TEXTURE * 0.8 for run in runs):
            return runs
        painter.draw_list.assume("cocos.wrapped-text", node=rich.node)
        return [piece for run in runs for piece in _wrapped([run], _WIDEST_TEXTURE)]
    painter.draw_list.assume("cocos.wrapped-text", node=rich.node)
    # The editor saved the height with the real font, which tells how much wider or narrower than Arial that is.
    saved_lines = rich.node.size[1] / (rich.data.get("_lineHeight", 40) or 1) - BASELINE
    for scale in _FONT_SCALES if abs(saved_lines - round(saved_lines)) < 0.01 else ():
        layout = _wrapped(runs, limit / scale)
        if layout.count(LINE_BREAK) + 1 == round(saved_lines):
            return layout
    return _wrapped(runs, limit)


def _wrapped(runs: list[Run], limit: float) -> list[Run]:
    layout, used = [], 0.0
    for run in runs:
        if run is LINE_BREAK or used + run.width <= limit:
            layout.append(run)
            used = 0 if run is LINE_BREAK else used + run.width
        elif run.image:
            layout += [LINE_BREAK, run]
            used = run.width
        else:
            line, width = "", 0.0
            for word in _words(run, limit):
                advance = text_width(word, run.size)
                if used + advance > limit and used and not word.isspace():
                    layout += [run._replace(text=line, width=width), LINE_BREAK] if line else [LINE_BREAK]
                    line, width, used = "", 0, 0
                line, width, used = line + word, width + advance, used + advance
            layout.append(run._replace(text=line, width=width))
    return layout


def _words(run: Run, limit: float) -> Iterator[str]:
    for word in _WORD.findall(run.text):
        yield from [word] if text_width(word, run.size) <= limit else word
