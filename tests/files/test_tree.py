"""A survey reads a file once for each version of it."""

import pytest

from dclint.files.cache import Cache
from dclint.files.tree import Tree
from dclint.model.text import InputError


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setattr(Tree, "is_settled", lambda self, stamp: True)
    (tmp_path / "assets/inner").mkdir(parents=True)
    for name, text in {"a.ts": "a", "inner/B.TS": "b", "c.its": "c", "d.png": "d"}.items():
        (tmp_path / "assets" / name).write_text(text)
    return tmp_path


def tree_at(root, folders=("assets",)):
    return Tree(str(root), folders, Cache(str(root)))


def surveyed(tree):
    """The facts, and the contents that were read for them."""
    read = []

    def extract(data):
        read.append(data.decode())
        if data == b"broken":
            raise InputError("error.empty")
        return data.decode()

    facts = tree.survey("texts", (".ts",), extract)
    return sorted(facts.values()), sorted(read)


def test_a_later_run_reads_only_what_changed(root):
    assert surveyed(tree_at(root)) == (["a", "b"], ["a", "b"])
    assert surveyed(tree_at(root)) == (["a", "b"], [])
    (root / "assets/a.ts").write_text("longer")
    assert surveyed(tree_at(root)) == (["b", "longer"], ["longer"])
    (root / "assets/a.ts").unlink()
    assert surveyed(tree_at(root)) == (["b"], [])


def test_a_file_that_gave_no_fact_is_tried_again(root):
    (root / "assets/a.ts").write_text("broken")
    surveyed(tree_at(root))
    assert surveyed(tree_at(root)) == (["b"], ["broken"])


def test_a_file_that_was_just_written_is_read_each_time(root, monkeypatch):
    monkeypatch.setattr(Tree, "is_settled", lambda self, stamp: False)
    tree = tree_at(root)
    assert surveyed(tree) == surveyed(tree) == (["a", "b"], ["a", "b"])


def test_each_replacement_is_read_once_and_never_stored(root):
    on_disk = tree_at(root)
    surveyed(on_disk)
    first = on_disk.replacing({"assets/a.ts": lambda: b"x"})
    assert surveyed(first) == (["b", "x"], ["x"])
    assert surveyed(first.replacing({"assets/new.ts": lambda: b"n"})) == (["b", "n", "x"], ["n"])
    assert surveyed(first.replacing({"assets/a.ts": lambda: b"y"})) == (["b", "y"], ["y"])
    assert surveyed(tree_at(root)) == (["a", "b"], [])


def test_a_folder_inside_another_is_listed_once(root):
    assert tree_at(root, ("assets", "assets/inner")).listing == tree_at(root).listing
