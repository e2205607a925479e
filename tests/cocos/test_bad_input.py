import json
import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dclint.cli.main import main
from tests.support.cocos import instance, label, lint, node, row, sprite
from tests.support.demo import copy_demo

HEAD = '[{"__type__": "cc.Prefab", "data": {"__id__": 1}}, '


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[{"__type__": ', "broken JSON at line 1"),
        ("[\n<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> theirs\n]", "merge-conflict markers at line 2"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n", "Git LFS pointer"),
        ("", "empty"),
        ("[]", "not a Cocos Creator scene or prefab"),
        ('{"a": 1}', "not a Cocos Creator scene or prefab"),
        (HEAD + '{"__type__": "cc.Node", "_children": [{"__id__": 9}]}]', "dangling reference: __id__ 9"),
        (HEAD + '{"__type__": "cc.Node", "_children": [{"__id__": 1}]}]', "do not form a tree"),
        (HEAD + '{"__type__": "cc.Node", "_trs": {}, "_contentSize": {}}]', "Creator 2.x"),
        (HEAD + '{"__type__": "cc.Node", "_children": 5}]', "wrong type"),
        ("[" * 100_000, "nested too deeply"),
        ('[\n"中"]'.encode("gbk"), "not UTF-8"),
        ("[]".encode("utf-16"), "not UTF-8"),
    ],
    ids=range(13),
)
def test_one_line_names_file_and_cause_and_the_rest_is_checked(game, dclint, content, cause):
    game.write("assets/Bad.prefab", content)
    game.scene("Good", label("Title"))
    run = dclint("--format", "json", "--exit-zero")
    assert run.status == 2
    assert run.err.startswith("assets/Bad.prefab: error: ")
    assert run.err.count("\n") == 1
    assert cause in run.err
    assert [file["path"] for file in run.json["files"]] == ["assets/Good.scene"]
    assert [error["path"] for error in run.json["errors"]] == ["assets/Bad.prefab"]


def test_a_prefab_cycle_is_named(game, dclint):
    one = {"uuid": game.uuid_of("One.prefab"), "root": "One"}
    game.prefab("One", node("One", instance(game.prefab("Two", node("Two", instance(one, "Back"))), "On")))
    run = dclint("assets/One.prefab")
    assert run.status == 2
    assert "assets/One.prefab -> assets/Two.prefab -> assets/One.prefab" in run.err


def test_a_scene_whose_prefab_is_broken_does_not_pass(game, dclint):
    item = game.prefab("Item", label("Item"))
    game.scene("Main", instance(item, "One"))
    item["path"].write_text("{")
    run = dclint("assets/Main.scene")
    assert run.status == 2
    assert "uses assets/Item.prefab, which cannot be read: broken JSON" in run.err


def test_prefabs_that_multiply_each_other_are_refused(game, dclint):
    prefab = game.prefab("Level0", label("Root"))
    for level in range(1, 12):
        prefab = game.prefab(f"Level{level}", node("Root", *[instance(prefab, f"Copy{n}") for n in range(10)]))
    assert "more than the limit of 500000 nodes" in dclint(prefab["path"]).err


@pytest.mark.parametrize(("depth", "status"), [(2000, 0), (10_002, 2)])
def test_deep_trees_work_up_to_the_limit(game, dclint, depth, status):
    a, b = game.sheet("a"), game.sheet("b")
    tree = node("End", *row(sprite("A", a), sprite("B", b), sprite("C", a), step=100), x=500)
    for _ in range(depth):
        tree = node("N", tree)
    game.scene("Deep", tree)
    assert dclint("fix").status == status
    assert dclint("explain").status == status
    assert dclint().status == status


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: json.dumps(json.loads(data), separators=(",", ":")).encode(),
        lambda data: json.dumps(json.loads(data), indent="\t", sort_keys=True).encode(),
    ],
    ids=["bom", "crlf", "minified", "tabs and sorted keys"],
)
def test_the_way_a_project_is_saved_changes_nothing(tmp_path, resave):
    def seen(project, name):
        result = lint(project / "assets/prefabs" / name)
        return (
            result.draw_calls,
            result.achievable,
            result.exact,
            sorted((each.identity, each.message) for each in result.findings),
        )

    project = copy_demo(tmp_path / "我的 游戏")
    clean = seen(project, "Shop.prefab")
    for path in project.rglob("*"):
        if path.suffix in (".prefab", ".meta", ".mtl", ".json"):
            path.write_bytes(resave(path.read_bytes()))
    (project / "assets/prefabs/Shop.prefab").rename(project / "assets/prefabs/SHOP.PREFAB")
    assert seen(project, "SHOP.PREFAB") == clean


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield value, key
        yield from places(inner)


@pytest.fixture(scope="module")
def victims(tmp_path_factory, repository):
    folder = tmp_path_factory.mktemp("mutated")
    copy_demo(folder / "demo")
    shutil.copytree(repository / "fixtures/reports", folder / "reports")
    (folder / "demo/.dclint.yaml").write_text(
        '{"tier": "low", "rules": {"slot-cap": {"max-slots": 2}}, "copies": {"*Item*": 3}}'
    )
    suffixes = (".scene", ".prefab", ".meta", ".mtl", ".json")
    files = [
        path for path in sorted(folder.rglob("*")) if path.suffix in suffixes or path == folder / "demo/.dclint.yaml"
    ]
    return {path: folder / path.relative_to(folder).parts[0] for path in files}


ODD_VALUES = [
    None,
    True,
    -1,
    0,
    7,
    1e308,
    10**30,
    float("nan"),
    "",
    "x",
    [],
    [None],
    {},
    {"__id__": 0},
    {"__id__": 2},
    {"__uuid__": 1},
]


@settings(max_examples=120, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(st.randoms(use_true_random=False), st.sampled_from(["check", "check", "explain", "fix", "budget"]))
def test_mutated_files_never_crash_and_never_pass_unread(victims, chance, command):
    path = chance.choice(list(victims))
    saved = path.read_bytes()
    document, truncate = json.loads(saved), chance.random() < 0.15
    for _ in range(chance.randint(1, 3)):
        owner, key = chance.choice(list(places(document)) or [({0: 0}, 0)])
        if chance.random() < 0.25:
            del owner[key]
        else:
            owner[key] = json.loads(json.dumps(chance.choice(ODD_VALUES)))
    try:
        path.write_bytes(saved[: chance.randrange(len(saved.rstrip()))] if truncate else json.dumps(document).encode())
        status = main([command, str(victims[path]), "--no-cache", *["--diff"] * (command == "fix")])
    finally:
        path.write_bytes(saved)
    assert status == 2 if truncate and path.suffix in (".scene", ".prefab") else status in (0, 1, 2)
