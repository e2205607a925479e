import pytest

from dclint.model.geometry import EVERYWHERE
from tests.support.unity import xyz


@pytest.fixture
def tree(game):
    return game.sprite("Tree")


@pytest.mark.parametrize(("queue", "total"), [(2500, 2), (2501, 3)])
def test_only_transparent_objects_are_sorted_by_distance_first(game, scene, queue, total):
    scene.camera()
    red, blue = (game.material(name, m_CustomRenderQueue=queue) for name in ("Red", "Blue"))
    for z, material in ((1, red), (3, red), (2, blue)):
        scene.mesh(f"At {z}", material, at=(0, 0, z))
    assert game.draw(scene, dynamic_batching=True).total == total


def test_layer_comes_before_order_and_order_before_distance(game, scene, tree):
    game.setting("TagManager", m_SortingLayers=[{"uniqueID": 4294967295}, {"uniqueID": 0}])
    scene.sprite("Near", tree, 1, at=(0, 0, -1))
    scene.sprite("Far", tree, 1, at=(0, 0, 1))
    scene.sprite("Lower order", tree, 0, at=(0, 0, -5))
    scene.sprite("Back layer", tree, 9, renderer={"m_SortingLayerID": -1})
    assert game.draw(scene).groups == [["Back layer", "Lower order", "Far", "Near"]]


def test_a_custom_axis(game, scene, tree):
    game.setting("GraphicsSettings", m_TransparencySortMode=3, m_TransparencySortAxis=xyz(0, 1, 0))
    scene.sprite("Low", tree, at=(0, 0, 5))
    scene.sprite("High", tree, at=(0, 1, 0))
    assert game.draw(scene).nodes == ["High", "Low"]


@pytest.mark.parametrize(("orders", "reasons"), [((0, 0, 0), ["texture"]), ((0, 1, 2), ["texture", "texture"])])
def test_textures_interleave_only_when_the_order_says_so(game, scene, orders, reasons):
    for name, order in zip("ABA", orders, strict=True):
        scene.sprite(name, game.sprite(name), order)
    assert game.draw(scene).reasons == ["first", *reasons]


def test_a_sorting_group_sorts_as_one_and_is_a_scope_of_its_own(game, scene):
    for name in ("Ann", "Bob"):
        group = scene.node(name, ("SortingGroup", {"m_SortingOrder": 0})).transform
        scene.sprite("Hat", game.sprite("Hat"), 1, parent=group)
        scene.sprite("Body", game.sprite("Body"), 0, parent=group)
    drawn = game.draw(scene)
    assert drawn.nodes == ["Ann/Body", "Ann/Hat", "Bob/Body", "Bob/Hat"]
    assert [item.scope for item in drawn.frame.items] == [1, 1, 2, 2]


def test_a_sprite_that_physics_moves_may_be_anywhere(game, scene, tree):
    scene.sprite("Tree", tree, also=[("Rigidbody", {})])
    assert game.draw(scene).frame.items[0].box == EVERYWHERE


def test_no_lucky_merge_is_counted_across_a_tie(game, scene):
    grass, rock, tree = (game.sprite(name) for name in ("Grass", "Rock", "Tree"))
    for name, sprite, order in [("Back", grass, 0), ("A", grass, 1), ("B", rock, 1), ("C", tree, 1), ("D", rock, 1)]:
        scene.sprite(name, sprite, order)
    assert game.draw(scene).groups == [["Back"], ["B", "D"], ["C"], ["A"]]
