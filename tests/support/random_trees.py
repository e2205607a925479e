"""Seeded random screens."""

from tests.support.cocos import (
    BITMAP,
    CHAR,
    DEFAULT,
    NONE,
    STANDARD_EFFECT,
    component,
    instance,
    label,
    mask,
    mesh,
    node,
    sprite,
)


class Trees:
    def __init__(self, game):
        self.frames = [
            game.sheet("a"),
            game.sheet("b"),
            game.image("art/c.png"),
            game.image("art/d.png", filter="nearest"),
            game.image("art/e.png"),
        ]
        self.looks = [
            *[{}] * 8,
            *[{"_customMaterial": game.material(name)} for name in ("glow", "glow-copy")],
            {"_useGrayscale": True},
            {"_dstBlendFactor": 1},
            {"_layer": DEFAULT},
            {"_type": 1},
            {"_active": False},
        ]
        self.wood = game.material("wood", STANDARD_EFFECT)
        self.row = game.prefab("Row", sprite("Row", self.frames[0], label("Text"), sprite("Icon", self.frames[1])))

    def grow(self, chance, prefix="N", depth=0):
        return [
            self._node(chance, f"{prefix}{n}", depth)
            for n in range(chance.randint(4, 9) if depth == 0 else chance.randint(1, 4))
        ]

    def _node(self, chance, name, depth):
        place = {"x": chance.randrange(0, 240, 30), "y": chance.randrange(0, 90, 30)}
        children = self.grow(chance, f"{name}-", depth + 1) if depth < 2 and chance.random() < 0.25 else []
        kind = chance.choices(("sprite", "label", "mask", "graphics", "row", "mesh"), (12, 4, 1, 1, 2, 1))[0]
        if kind == "sprite":
            (frame,), look = chance.choices(self.frames, (5, 3, 2, 1, 2)), chance.choice(self.looks)
            # One custom material on a loose image would keep it out of every atlas.
            is_shaded_image = "_customMaterial" in look and frame in self.frames[2:]
            return sprite(name, frame, *children, **place, **({} if is_shaded_image else look))
        if kind == "label":
            return label(name, *children, mode=chance.choice((NONE, NONE, BITMAP, CHAR)), **place)
        if kind == "row":
            return instance(self.row, name, {("Row", "_lpos"): place})
        if kind == "mesh":
            return mesh(name, self.wood)
        return (
            mask(name, *children, **place) if kind == "mask" else node(name, component("Graphics"), *children, **place)
        )
