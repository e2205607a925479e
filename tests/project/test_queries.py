"""An answer is kept until something that it read changes, and no longer."""

import json
import random

import pytest

from dclint.files.tree import Tree
from dclint.lint import analysis
from tests.support import unity
from tests.support.cocos import Ref, instance, label, lint, node, ref, sprite
from tests.support.gate import RandomProject, striped
from tests.support.scripts import component_class


@pytest.fixture(autouse=True)
def settled(monkeypatch):
    """Every write here changes a file's size or comes a whole run after the last one."""
    monkeypatch.setattr(Tree, "is_settled", lambda tree, stamp: True)


@pytest.fixture
def counted(monkeypatch):
    """The paths that are counted afresh."""
    paths, real = [], analysis.result_of
    monkeypatch.setattr(
        analysis, "result_of", lambda engine, target, *rest: paths.append(target.path) or real(engine, target, *rest)
    )
    return paths


class RandomGame(RandomProject):
    """With scripts, a screen, and files that go, move and break."""

    def edit(self):
        game, chance = self.game, self.chance
        files = sorted(path for path in game.root.glob("assets/**/*.*"))
        body = chance.choice(["this.other.x = 1;", "use(this.other);", "this.other.active = true;", "if ("])
        helper = chance.choice(["it.x = 1;", "", "it.getComponent(Sprite).material;", "it.parent.children[0];"])
        holder = game.uuid_of("P0.prefab")
        screen = {"base": "assets/Main.scene", "images": {"N0": f"assets/{chance.choice(['ui', 'fx'])}/*.png"}}
        script = component_class(body, before="import { use } from './Helper';")
        edits = [
            lambda: game.prefab("P1", node("P1", game.script("Ui", script, other=Ref("N1")), *self.sprites())),
            lambda: game.script("Ui", script),
            lambda: game.script("Helper", f"export function use(it) {{ {helper} }}"),
            lambda: game.script("Finder", f"find('Canvas/N{chance.randrange(3)}').x = 1;"),
            lambda: game.script("Loader", f"resources.load('{chance.choice(['i0', 'x'])}', Texture2D, done);"),
            lambda: game.scene(
                "List", node("List", game.script("List", "instantiate(this.row).children[1];", row=ref(holder)))
            ),
            lambda: game.write(".dclint.yaml", json.dumps({"screens": {"S": screen}})),
            lambda: game.material("glow", tint=chance.random()),
            lambda: chance.choice(files).unlink(),
            lambda: chance.choice(files).write_text("<<<<<<< HEAD"),
            lambda: (moved := chance.choice(files)).replace(game.root / "assets" / moved.name),
        ]
        chance.choice([*edits, *[super().edit] * len(edits)])()

    def sprites(self):
        return [sprite(f"N{number}", self.chance.choice(self.frames), x=200 * number) for number in range(4)]


@pytest.mark.parametrize("seed", range(6))
def test_after_any_edit_a_cached_run_equals_a_fresh_one(game, dclint, seed):
    project, reports = RandomGame(game, random.Random(seed)), set()
    flags = "--platform", "web" if seed % 2 else "minigame", "--format", "json"
    for number in range(25):
        project.edit()
        command = "plan" if number % 8 == 7 else "check"
        cached = dclint(command, *flags)
        assert cached == dclint(command, *flags, "--no-cache")
        reports.add(cached)
    assert len(reports) > 3


@pytest.mark.parametrize("seed", range(2))
def test_the_same_in_unity(tmp_path, dclint, seed):
    game, chance, reports = unity.Game(tmp_path), random.Random(seed), set()
    tints = ["", "GetComponent<Renderer>().material.color = c;", "transform.Rotate(0, 1, 0);"]

    def crate():
        file = unity.File()
        file.row(
            chance.randint(1, 4), "Crate", game.material("Wood"), also=[game.script("Tint", "class Tint : Base {}")]
        )
        game.add("Main.unity", file)

    edits = [
        crate,
        lambda: game.material("Wood", m_EnableInstancingVariants=chance.randrange(2)),
        lambda: game.script("Base", f"class Base : MonoBehaviour {{ void Start() {{ {chance.choice(tints)} }} }}"),
        lambda: game.batching(WebGL=(chance.randrange(2), chance.randrange(2))),
        lambda: game.pipeline(m_UseSRPBatcher=chance.randrange(2)),
        lambda: chance.choice(sorted(tmp_path.glob("[AP]*/*"))).unlink(),
    ]
    crate()
    for _ in range(30):
        chance.choice(edits)()
        cached = dclint(tmp_path, "--format", "json")
        assert cached == dclint(tmp_path, "--format", "json", "--no-cache")
        reports.add(cached)
    assert len(reports) > 3


def test_a_change_counts_its_own_users_again_and_no_other_file(game, dclint, counted):
    item = striped(game, "Item", "aba")
    striped(game, "Other", "aba")
    game.scene("Main", instance(item, "One"))
    dclint()
    counted.clear()
    game.prefab("Item", node("Item", label("A")))
    dclint()
    assert sorted(counted) == ["assets/Item.prefab", "assets/Main.scene"]


def test_a_run_with_an_unreadable_file_keeps_the_other_results(game, dclint, counted):
    striped(game, "Item", "aab")
    game.write("assets/Broken.prefab", "[{")
    first = dclint()
    counted.clear()
    assert (dclint(), first.status, counted) == (first, 2, ["assets/Broken.prefab"])


def test_what_a_user_allows_depends_on_the_prefabs_between_them(game):
    """The scene and the item stay as they are. Only the prefab in between makes two of the item's nodes overlap."""
    item = striped(game, "Item", "aba")
    overlapping = {("B1.UITransform", "_contentSize"): {"width": 900, "height": 900}}

    def fix_with(overrides):
        panel = game.prefab("Panel", node("Panel", instance(item, "One", overrides)))
        if not (game.root / "assets/Main.scene").exists():
            game.scene("Main", instance(panel, "Panel"), label("Title"))
        return lint(item["path"], cache=True).findings[0].fix

    assert [fix_with({}), fix_with(overlapping), fix_with({})] == ["safe", None, "safe"]


def test_what_a_user_allows_depends_on_its_other_prefabs(game):
    """The script that moves a node of the item is in another prefab of the same scene."""
    item = striped(game, "Item", "aba")
    mover = game.script("Mover", component_class("this.node.parent.children[1].children[1].active = false;"))

    def fix_with(*components):
        beside = game.prefab("Beside", node("Beside", *components))
        if not (game.root / "assets/Main.scene").exists():
            game.scene("Main", instance(item, "Item"), instance(beside, "Beside"))
        return lint(item["path"], cache=True).findings[0].fix

    assert [fix_with(), fix_with(mover)] == ["safe", None]


def test_a_save_confirms_nothing_that_is_known_of_scripts(game, dclint, monkeypatch):
    script = game.script("Ui", component_class("this.node.x = 1;"))

    def save(*names):
        game.prefab("Item", node("Item", script, *(label(name, x=300 * place) for place, name in enumerate(names))))
        return dclint()

    save("A", "B")
    stamped, real = [], Tree.version_beside_signature
    monkeypatch.setattr(Tree, "version_beside_signature", lambda tree, path: stamped.append(path) or real(tree, path))
    assert save("A", "B", "C") == dclint()
    assert "assets/Item.prefab" in stamped
    assert "assets/Ui.ts" not in stamped


def test_a_save_reaches_what_is_known_of_all_documents(game, dclint):
    item = striped(game, "Item", "aba")

    def ships_with(*children):
        game.scene("Main", node("Panel", *children))
        return {file["path"]: file["ships"] for file in dclint("--format", "json").json["files"]}["assets/Item.prefab"]

    assert [ships_with(), ships_with(instance(item, "One")), ships_with()] == [False, True, False]
