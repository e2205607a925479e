import random

from dclint.model.globs import Globs, matches

PIECES = ("ui", "P1", "P12", "商店", "a_b", ".", "-", "/", "/", "prefab")


def test_the_index_finds_what_trying_every_pattern_finds():
    chance = random.Random(1)
    patterns = ["".join(chance.choices((*PIECES, "*", "**", "**/", "?"), k=chance.randint(1, 4))) for _ in range(400)]
    globs, hits = Globs(patterns), 0
    for _ in range(400):
        path = "".join(chance.choices(PIECES, k=chance.randint(1, 6)))
        expected = [number for number, pattern in enumerate(patterns) if matches(pattern, path)]
        assert globs.matching(path) == expected, path
        hits += len(expected)
    assert hits > 1000


def test_a_path_is_tried_only_on_the_patterns_that_share_its_rare_word(monkeypatch):
    tried = []
    monkeypatch.setattr("dclint.model.globs.matches", lambda pattern, path: tried.append(pattern))
    Globs([f"assets/panels/P{number}.*" for number in range(100)]).matching("assets/panels/P7.prefab")
    assert tried == ["assets/panels/P7.*"]
