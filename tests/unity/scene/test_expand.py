import pytest

from tests.support.unity import DEFAULT_MATERIAL, STATIC, File, asset, guid_of, ref


@pytest.fixture
def cart(game):
    """Cart, with the child Wheel."""
    prefab = File()
    body = prefab.mesh("Cart")
    wheel = prefab.mesh("Wheel", parent=body.transform)
    return game.add("Cart.prefab", prefab), body, wheel


def materials(drawn):
    return sorted((item.node.path, item.material.name) for item in drawn.frame.items)


def test_an_override_changes_only_its_own_instance(game, scene, cart):
    guid, body, wheel = cart
    iron = game.material("Iron")
    scene.instance(guid, (body.id, "m_Name", "Wagon"), (wheel.components[0], "m_Materials.Array.data[0]", iron))
    scene.instance(guid)
    assert materials(game.draw(scene)) == [
        ("Cart", "Default-Material"),
        ("Cart/Wheel", "Default-Material"),
        ("Wagon", "Default-Material"),
        ("Wagon/Wheel", "Assets/Iron.mat"),
    ]


def test_a_node_knows_its_prefab_and_its_instance(game, scene, cart):
    instance = scene.instance(cart[0])
    frame = game.draw(scene).frame
    wheel = frame.items[1].node
    assert (wheel.file, wheel.key, wheel.written_as) == ("Assets/Cart.prefab", f"{instance}/{cart[2].id}", 3)
    assert (game.folder / wheel.file).read_text().splitlines()[wheel.entry - 1] == f"--- !u!1 &{cart[2].id}"
    assert [(copy.root.name, copy.prefab) for copy in frame.copies] == [("Cart", "Assets/Cart.prefab")]


@pytest.mark.parametrize(("size", "slots"), [(3, 3), (1, 1), (0, 0)])
def test_the_size_of_an_array_bounds_its_overrides(game, scene, cart, size, slots):
    guid, body, _ = cart
    renderer = body.components[0]
    scene.instance(
        guid, (renderer, "m_Materials.Array.data[2]", DEFAULT_MATERIAL), (renderer, "m_Materials.Array.size", size)
    )
    assert game.draw(scene).nodes.count("Cart") == slots


def test_objects_can_be_switched_off_and_removed(game, scene, cart):
    guid, body, wheel = cart
    scene.instance(guid, (body.id, "m_IsActive", 0))
    scene.instance(guid, (body.components[0], "m_Enabled", 0), (987, "m_IsActive", 0))
    scene.instance(guid, m_RemovedComponents=[ref(body.components[0], guid)])
    scene.instance(guid, m_RemovedGameObjects=[ref(wheel.id, guid)])
    assert game.draw(scene).nodes == ["Cart/Wheel", "Cart/Wheel", "Cart"]


def test_children_and_components_are_added_through_stand_ins(game, scene, cart):
    guid, body, wheel = cart
    instance = scene.instance(guid)
    scene.mesh("Hub", parent=scene.stand_in("Transform", instance, guid, wheel.transform))
    owner = scene.stand_in("GameObject", instance, guid, body.id)
    scene.add("TrailRenderer", m_GameObject=ref(owner), m_Materials=[DEFAULT_MATERIAL])
    assert game.draw(scene).nodes == ["Cart", "Cart/Wheel", "Cart/Wheel/Hub", "Cart"]


def test_an_override_reaches_through_a_variant_by_the_combined_id(game, scene, cart):
    guid, body, wheel = cart
    variant = File()
    nested = variant.instance(guid, (body.id, "m_Name", "Rusty"), (body.id, "m_StaticEditorFlags", STATIC))
    scene.instance(game.add("Rusty.prefab", variant), (nested ^ wheel.id, "m_StaticEditorFlags", STATIC))
    assert game.draw(scene).groups == [["Rusty", "Wheel"]]
    assert game.draw(variant, "Rusty.prefab").groups == [["Rusty"], ["Wheel"]]


def test_instances_saved_before_nested_prefabs_existed(game, scene, cart):
    guid, _, wheel = cart
    instance = scene.add("Prefab", m_Modification={"m_TransformParent": ref(0)}, m_ParentPrefab=ref(100100000, guid))
    parent = scene.add(
        "Transform", stripped=True, m_PrefabParentObject=ref(wheel.transform, guid), m_PrefabInternal=ref(instance)
    )
    scene.mesh("Hub", parent=parent)
    assert game.draw(scene).nodes == ["Cart", "Cart/Wheel", "Cart/Wheel/Hub"]


def test_a_missing_prefab_is_named_and_keeps_what_was_added_to_it(game, scene):
    guid = "b" * 32
    instance = scene.instance(guid, (7, "m_Name", "Rig"))
    scene.mesh("Hand", parent=scene.stand_in("Transform", instance, guid, 8))
    drawn = game.draw(scene)
    assert (drawn.nodes, drawn.assumed["unity.prefab-missing"]) == (["Rig/Hand"], [guid])


def test_roots_follow_the_saved_order(game, scene):
    first, second = scene.row(2)
    scene.add("SceneRoots", m_Roots=[ref(second.transform), ref(first.transform)])
    assert game.draw(scene).nodes == ["Cube 2", "Cube 1"]


def test_only_a_prefab_is_counted_with_its_root_active(game, scene):
    scene.mesh(active=0)
    assert (game.draw(scene).total, game.draw(scene, "Cube.prefab").total) == (0, 1)


def chain(scene, depth):
    parent = 0
    for _ in range(depth):
        parent = scene.node("Link", parent=parent).transform
    scene.mesh(parent=parent)
    return scene


def test_a_deep_tree_works_up_to_the_limit(game):
    assert game.draw(chain(File(), 2000)).total == 1
    assert game.refusal(chain(File(), 10_000)).key == "error.too-deep"


def test_a_prefab_cycle_is_refused(game, scene):
    scene.instance(guid_of("Assets/Loop.prefab"))
    refusal = game.refusal(scene, "Loop.prefab")
    assert (refusal.key, refusal.values) == (
        "error.prefab-cycle",
        {"chain": "Assets/Loop.prefab -> Assets/Loop.prefab"},
    )


@pytest.mark.parametrize(
    ("levels", "copies", "key"), [(30, 10, "error.too-many-nodes"), (120, 1, "error.prefab-nesting")]
)
def test_prefabs_past_the_limits_are_refused_before_they_expand(game, cart, levels, copies, key):
    guid = cart[0]
    for level in range(levels):
        prefab = File()
        root = prefab.node("Level")
        for _ in range(copies):
            prefab.instance(guid, parent=root.transform)
        guid = game.add(f"Level{level}.prefab", prefab)
    assert game.refusal(prefab, "Top.prefab").key == key


def test_a_broken_hierarchy_is_refused(game):
    looped, orphaned = File(), File()
    looped.mesh(parent=101)
    orphaned.mesh(parent=999)
    assert [game.refusal(file).key for file in (looped, orphaned)] == ["unity.parent-cycle", "unity.dangling"]
    assert game.refusal(asset("Material", 1, m_Name="A"), "Empty.prefab").key == "unity.no-root"


def test_an_unreadable_prefab_fails_the_scene_that_uses_it(game, scene):
    scene.instance(game.add("Cart.prefab", "version https://git-lfs.github.com/spec/v1\n"))
    refusal = game.refusal(scene)
    assert (refusal.values["path"], refusal.values["cause"].key) == ("Assets/Cart.prefab", "error.lfs-pointer")


def test_an_override_sets_the_plain_fields_of_a_script(game, scene):
    prefab = File()
    sign = prefab.mesh("Sign", also=[("MonoBehaviour", {"m_Text": "Shop", "m_FontData": {"m_FontSize": 14}})])
    script = sign.components[2]
    scene.instance(game.add("Sign.prefab", prefab), (script, "m_Text", ""), (script, "m_FontData.m_FontSize", 30))
    fields = game.draw(scene).frame.items[0].node.find("MonoBehaviour").fields
    assert (fields["m_Text"], fields["m_FontData"]) == (None, {"m_FontSize": "30"})


def test_objects_added_to_an_instance_take_their_saved_places(game, scene, cart):
    guid, body, _ = cart
    added = []
    instance = scene.instance(guid, m_AddedGameObjects=added)
    parent = scene.stand_in("Transform", instance, guid, body.transform)
    last, middle, first = (scene.mesh(name, parent=parent) for name in ("Last", "Middle", "First"))
    for node, place in ((first, 0), (middle, -1), (last, -1)):
        added.append({"insertIndex": place, "addedObject": ref(node.transform)})
    assert game.draw(scene).nodes == ["Cart", "Cart/First", "Cart/Wheel", "Cart/Middle", "Cart/Last"]
