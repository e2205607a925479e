from tests.support.unity import PREAMBLE, ref

GREY = "{r: 0.5, g: 0.5, b: 0.5, a: 1}"


def contents(game, scene, *materials):
    scene.mesh("Cube", *materials)
    return [item.material.content for item in game.draw(scene).frame.items]


def test_materials_that_differ_only_in_name_have_equal_content(game, scene):
    a, b, c = contents(
        game, scene, game.material("A", colour=GREY), game.material("B", colour=GREY), game.material("C")
    )
    assert a == b != c


def test_every_value_of_an_old_material_counts(game, scene):
    old = PREAMBLE + "--- !u!21 &1\nMaterial:\n  m_Floats:\n    data: {}\n    data: 1\n"
    a, b = contents(game, scene, *(ref(1, game.add(f"{value}.mat", old.format(value))) for value in "23"))
    assert a != b


def test_a_material_saved_inside_the_scene(game, scene):
    scene.mesh("Cube", ref(scene.add("Material", m_Name="Glass", m_CustomRenderQueue=3000)))
    (item,) = game.draw(scene).frame.items
    assert (item.material.name, item.ordered) == ("Glass (&100 in Assets/Main.unity)", True)


def test_a_missing_material_is_named_and_a_broken_one_fails(game, scene):
    scene.mesh("Cube", ref(2100000, game.add("Wood.mat")), ref(0))
    drawn = game.draw(scene)
    assert (drawn.total, drawn.assumed["unity.material-missing"]) == (2, ["Assets/Wood.mat"])
    game.write("Assets/Wood.mat", PREAMBLE + "<<<<<<< HEAD\n")
    assert game.refusal(scene).values["path"] == "Assets/Wood.mat"


def test_under_urp_the_default_material_is_lit(game, scene):
    game.pipeline()
    scene.mesh()
    assert game.draw(scene).frame.items[0].material.name == "Lit"
