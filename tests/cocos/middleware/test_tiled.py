import base64
import gzip
import struct
import zlib

import pytest

TILESETS = """
<tileset firstgid="1" tilewidth="32" tileheight="32"><image source="a.png"/></tileset>
<tileset firstgid="5" source="sets/b.tsx"/>"""
FLIPPED = 0x80000000


def layer(gids, width=None, name="ground", more="", data=None):
    width = width or len(gids)
    data = data or f'<data encoding="csv">\r\n{",".join(map(str, gids))}\r\n</data>'
    return f'<layer name="{name}" width="{width}" height="{len(gids) // width}" {more}>{data}</layer>'


def packed(gids, compression, compress):
    text = base64.b64encode(compress(struct.pack(f"<{len(gids)}I", *gids))).decode()
    return f'<data encoding="base64" compression="{compression}">\n  {text}\n</data>'


@pytest.fixture
def tiled(stage):
    stage.image("b.png")
    stage.asset(
        "sets/b.tsx",
        '<tileset tilewidth="32" tileheight="32"><tile id="0"><image source="..\\b.png"/></tile></tileset>',
    )

    def tiled(body, width=4, height=1, more="", **fields):
        size = f'width="{width}" height="{height}" tilewidth="32" tileheight="32"'
        tmx = stage.asset("level.tmx", f"\ufeff<map {size} {more}>{TILESETS}{body}</map>")
        return {"__type__": "cc.TiledMap", "_tmxFile": tmx, **fields}

    return tiled


def textures(stage):
    return "".join(item.texture.name.removeprefix("assets/")[0] for item in stage.frame.items)


GIDS = [1, 0, 2 | FLIPPED, 5]


@pytest.mark.parametrize(
    "data",
    [
        None,
        packed(GIDS, "", bytes),
        packed(GIDS, "zlib", zlib.compress),
        packed(GIDS, "gzip", lambda data: gzip.compress(data, mtime=0)),
        "<data>" + "".join(f'<tile gid="{gid}"/>' for gid in GIDS) + "</data>",
    ],
    ids=["csv", "base64", "zlib", "gzip", "xml"],
)
def test_a_call_for_each_run_of_one_tileset(stage, tiled, data):
    assert stage.draw(tiled(layer(GIDS, data=data))) == 2
    assert [(item.node.path, item.vertices) for item in stage.frame.items] == [
        ("Root/Node/ground", 8),
        ("Root/Node/ground", 4),
    ]
    assert stage.assumed == ""


def test_layers_never_merge_and_hidden_empty_or_grouped_ones_cost_nothing(stage, tiled):
    unseen = layer([1], name="c", more='visible="0"') + layer([0], name="d") + f"<group>{layer([1], name='e')}</group>"
    assert stage.draw(tiled(layer([1], name="a") + layer([1], name="b") + unseen)) == 2


@pytest.mark.parametrize(
    ("more", "order"),
    [
        ("", "abab"),
        ('renderorder="right-up"', "abab"),
        ('renderorder="left-down"', "baba"),
        ('orientation="isometric"', "ab"),
    ],
)
def test_tiles_follow_the_render_order(stage, tiled, more, order):
    stage.draw(tiled(layer([1, 5, 1, 5], width=2), 2, 2, more))
    assert textures(stage) == order


def test_rows_go_up_when_the_map_says_so(stage, tiled):
    stage.draw(tiled(layer([1, 5], width=1), 1, 2, 'renderorder="left-up"'))
    assert textures(stage) == "ba"


def test_culling_keeps_the_screen_and_a_margin(stage, tiled):
    stripes = layer([1, 5] * 50)
    assert stage.draw(tiled(stripes, 100, _enableCulling=False)) == 100
    assert stage.assumed == ""
    assert stage.draw(tiled(stripes, 100)) == 1280 // 32 + 3
    assert "Root/Node has Enable Culling on" in stage.assumed
    assert stage.draw({"_lpos": {"x": 5000}, "_components": [tiled(stripes, 100)]}) == 0


def test_saved_children_are_taken_over(stage, tiled):
    saved = [
        {"_name": "hero", "_components": [stage.sprite()]},
        {"_name": "gone", "_components": [{"__type__": "cc.TiledLayer"}]},
        {
            "_name": "ground",
            "_active": False,
            "_components": [{"__type__": "cc.TiledLayer"}],
            "_children": [stage.sprite()],
        },
    ]
    assert stage.draw({"_components": [tiled(layer([1]))], "_children": saved}) == 2
    assert [item.node.name for item in stage.frame.items] == ["ground", "hero"]


def test_objects_and_image_layers_become_sprites_and_labels(stage, tiled):
    body = """
    <imagelayer name="sky"><image source="b.png" width="128" height="32"/></imagelayer>
    <imagelayer name="clear" opacity="0"><image source="a.png"/></imagelayer>
    <objectgroup name="things">
      <object id="1" gid="1" x="32" y="32"/><object id="2" gid="5" y="8"/><object id="3" y="9"/>
      <object id="4" gid="5" y="40" visible="0"/><object id="5" y="50" width="9" height="9"><text>出口</text></object>
    </objectgroup>"""
    assert stage.draw(tiled(body)) == 3
    boxes = {item.node.name: item.box for item in stage.frame.items}
    assert list(boxes) == ["sky", "img2", "img1", "text5"]
    assert (boxes["sky"], boxes["img1"]) == ((-64, -16, 64, 16), (-32, -16, 0, 16))
    assert stage.draw(tiled(body), dynamic_atlas=True) == 2


def test_a_missing_image_is_named(stage, tiled):
    (stage.root / "assets/b.png.meta").unlink()
    assert stage.draw(tiled(layer([1, 5]))) == 2
    assert "assets/b.png" in stage.assumed


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("<layer", "broken XML at line 3"),
        (layer(["one"]), "wrong type"),
        (layer([-1]), "wrong type"),
        (layer([1], data=packed([1], "zstd", bytes)), "neither zlib nor gzip"),
        ('<layer width="99999" height="99999"><data/></layer>', "more than the limit"),
        ('<tileset firstgid="9" source="lost.tsx"/>', "assets/lost.tsx: no such file"),
    ],
)
def test_an_unreadable_map_is_named_and_draws_once(stage, tiled, body, cause):
    assert stage.draw(tiled(body)) == 1
    assert "the TiledMap asset assets/level.tmx is assumed to draw once" in stage.assumed
    assert cause in stage.assumed
