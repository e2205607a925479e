"""An assumption stays only on the files whose count it could change."""

import pytest

from tests.support.cocos import label, lint, node, sprite


def loose(game, name, *parts, size=(32, 32)):
    images = [game.image(f"{name}/{letter}.png", size) for letter in "abc"]
    return game.scene(name, *[sprite(f"S{number}", image, *parts) for number, image in enumerate(images)])


def test_switching_the_dynamic_atlas_concerns_only_what_it_would_pack(game):
    game.script("Boot", "dynamicAtlasManager.enabled = true;")
    small, large = loose(game, "Small"), loose(game, "Large", size=(600, 600))
    assert (lint(small).total, lint(small).exact) == (1, False)
    assert (lint(large).total, lint(large).exact) == (3, True)
    assert lint(small, dynamic_atlas=False).exact


def test_packable_concerns_only_the_files_that_have_the_script(game):
    shot = game.script("Shot", "this.sprite.spriteFrame.packable = false;")
    assert lint(loose(game, "Other"), platform="web").exact
    assert "packable to false" in lint(loose(game, "Share", shot), platform="web").assumptions[0]
    assert lint(loose(game, "Share", shot), platform="minigame").exact


@pytest.mark.parametrize("value", ["1024", "2 * 512", "1 << 10", "SIDE"])
def test_max_frame_size_concerns_only_images_between_the_limits(game, value):
    game.script("Boot", f"const SIDE: number = 1024;\ndynamicAtlasManager.maxFrameSize = {value};")
    between = lint(loose(game, "Between", size=(600, 60)), platform="web")
    assert (between.total, between.exact) == (1, False)
    assert lint(loose(game, "Small"), platform="web").exact


def test_a_script_sets_the_size_and_the_number_of_pages(game):
    game.script("Boot", "dynamicAtlasManager.textureSize = 1024; dynamicAtlasManager.maxAtlasCount = 1;")
    result = lint(loose(game, "Main", size=(512, 512)), platform="web", batches=True)
    assert [batch.texture for batch in result.batches] == ["dynamic atlas 1", "assets/Main/b.png", "assets/Main/c.png"]
    assert not result.exact


def test_the_buffer_size_concerns_only_files_that_fill_a_buffer(game):
    game.script("Boot", "macro.BATCHER2D_MEM_INCREMENT = 512;")
    frame = game.image("a.png")
    many = lint(game.scene("Many", *[sprite(f"S{number}", frame, _type=1) for number in range(300)]))
    assert (many.total, many.exact) == (1, False)
    assert lint(game.scene("Few", sprite("S", frame))).exact


@pytest.mark.parametrize(
    ("body", "is_exact"), [("start() { this.fade(); }", True), ("_flushAssembler() { this._assembler = mine; }", False)]
)
def test_a_subclass_is_in_doubt_only_if_it_names_how_it_is_drawn(game, body, is_exact):
    source = f"import {{ Sprite }} from 'cc';\nexport class Icon extends Sprite {{ {body} }}"
    icon = game.script("Icon", source, _spriteFrame=game.sheet("a"), _sizeMode=0)
    scene = game.scene("Main", sprite("Back", game.sheet("a")), node("Icon", icon))
    assert (lint(scene).total, lint(scene).exact) == (1, is_exact)


def test_empty_renderers_are_counted_apart(game):
    scene = game.scene("Main", sprite("Icon", None), label("Name", text=""), sprite("Off", None, _enabled=False))
    assert (lint(scene).total, lint(scene).empty_renderers) == (0, 2)


def test_the_page_of_a_frame_is_in_doubt_only_beside_another_frame_of_its_atlas(game):
    a, b = game.image("art/a.png", (600, 600)), game.image("art/b.png", (600, 600))
    game.atlas("art", filterUnused=False)
    assert "needs 2 pages" in lint(game.scene("Both", sprite("A", a), sprite("B", b))).assumptions[0]
    assert lint(game.scene("Apart", sprite("A", a), sprite("Again", a), label("Name"), sprite("B", b))).exact
