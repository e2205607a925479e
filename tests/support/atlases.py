"""Sets up images for atlas tests, and reads back what `fix` did to them."""

import json

from tests.support.cocos import row, sprite

TEXTURE, FRAME = "6c48a", "f9941"


def images(game, folder, names="ABC", size=(32, 32), **options):
    return {name: game.image(f"{folder}/{name}.png", size, **options) for name in names}


def sprites(frames, order=None):
    """Side by side. Each letter of `order` names a frame."""
    return row(*[sprite(f"S{number}", frames[name]) for number, name in enumerate(order or frames)])


def meta_of(game, path):
    return json.loads((game.root / f"assets/{path}.meta").read_bytes())


def change_meta(game, path, sub=None, **fields):
    meta = meta_of(game, path)
    (meta["subMetas"][sub] if sub else meta)["userData"].update(fields)
    game.write(f"assets/{path}.meta", json.dumps(meta, indent=2))


def bundle(game, folder):
    game.write(f"assets/{folder}.meta", json.dumps({"uuid": game.uuid_of(folder), "userData": {"isBundle": True}}))


def preset(game, name, **options):
    config = {"textureCompressConfig": {"userPreset": {name: {"name": name, "options": options}}}}
    game.write("settings/v2/packages/builder.json", json.dumps(config))
    return {"useCompressTexture": True, "presetId": name}


def atlases(game):
    """The settings of each auto atlas, by its folder."""
    assets = game.root / "assets"
    return {
        file.parent.relative_to(assets).as_posix(): json.loads(file.read_bytes()).get("userData")
        for file in sorted(assets.rglob("*.pac.meta"))
    }


def unticked(game):
    assets = game.root / "assets"
    metas = [file for file in sorted(assets.rglob("*.meta")) if b'"packable": false' in file.read_bytes()]
    return [file.relative_to(assets).as_posix().removesuffix(".meta") for file in metas]
