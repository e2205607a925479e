import pytest

from dclint.engines.unity.assets.scripts import material_reads
from tests.support.unity import ref


@pytest.mark.parametrize(
    ("code", "expression"),
    [
        ("GetComponent<Renderer>().material.color = c;", "GetComponent<Renderer>().material"),
        (
            "var m = this.gameObject.GetComponent<MeshRenderer>()\n.materials;",
            "this.gameObject.GetComponent<MeshRenderer>().materials",
        ),
        ("var r = GetComponent<SpriteRenderer>(); r?.material.SetFloat(a, b);", "r?.material"),
        ("[SerializeField] List<Renderer> all; void F() { Use(all[i].material); }", "all[i].material"),
        ("if (TryGetComponent(out Renderer r) && r.material == m) {}", "r.material"),
    ],
)
def test_reads(code, expression):
    assert [read.expression for read in material_reads(code)] == [expression]


@pytest.mark.parametrize(
    "code",
    [
        "GetComponent<Renderer>().sharedMaterial.color = c;",
        "GetComponent<Renderer>().material = highlighted;",
        "// GetComponent<Renderer>().material.color\n/* GetComponent<Renderer>().material */",
        'Log("a \\" GetComponent<Renderer>().material", @"""\nGetComponent<Renderer>().material");',
        "GetComponent<Image>().material.color = c; Collider box; Use(box.material);",
        "hit.collider.GetComponent<Renderer>().material.color = c;",
        "Renderer r; Use(other.r.material, r.materialCount);",
    ],
)
def test_silence(code):
    assert material_reads(code) == []


@pytest.mark.parametrize(
    ("code", "reached"),
    [
        ("GetComponent<Renderer>().material", ["Body"]),
        ("GetComponent<SpriteRenderer>().material", []),
        ("GetComponentInChildren<Renderer>().material", ["Body"]),
        ("var all = GetComponentsInChildren<Renderer>(); foreach (var r in all) r.material", ["Body", "Body/Arm"]),
        ("public Renderer target; target.material", ["Sign"]),
        ("public Renderer unassigned; unassigned.material", []),
        ("holder.GetComponent<Renderer>().material", ["Sign"]),
        ("Instantiate(x).GetComponent<Renderer>().material", []),
    ],
)
def test_the_renderers_that_a_read_reaches(game, scene, code, reached):
    sign = scene.mesh("Sign")
    script = game.script(
        "Tint", f"// 颜色\r\n  {code}".encode("gbk"), target=ref(sign.components[0]), holder=ref(sign.id)
    )
    scene.mesh("Arm", parent=scene.mesh("Body", also=[script]).transform)
    copies = game.draw(scene).frame.script_copies
    assert [copy.renderer.path for copy in copies] == reached
    assert all(copy.place[:2] == ("Assets/Tint.cs", 2) for copy in copies)
