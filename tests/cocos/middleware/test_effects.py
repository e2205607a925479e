import pytest

PARTICLES = {"__type__": "cc.ParticleSystem2D", "_custom": True, "_spriteFrame": {"__uuid__": "a.png@f9941"}}
STREAK = {"__type__": "cc.MotionStreak", "_texture": {"__uuid__": "a.png@6c48a"}}


@pytest.mark.parametrize(("effect", "word"), [(PARTICLES, "particles alive"), (STREAK, "trail")])
def test_twins_do_not_merge(stage, effect, word):
    assert stage.draw(effect, effect) == 2
    assert word in stage.assumed


@pytest.mark.parametrize(
    "idle", [{**PARTICLES, "playOnLoad": False}, {**PARTICLES, "emissionRate": 0}, {**STREAK, "_texture": None}]
)
def test_an_idle_effect_costs_nothing_but_splits_its_neighbours(stage, idle):
    assert stage.draw(idle) == 0
    assert stage.draw(stage.sprite(), idle, stage.sprite()) == 2


@pytest.mark.parametrize("change", [{"_spriteFrame": None}, {"_custom": False}, {"_enabled": False}])
def test_particles_that_never_render_split_nothing(stage, change):
    assert stage.draw(stage.sprite(), {**PARTICLES, **change}, stage.sprite()) == 1
    assert stage.assumed == ""


def test_a_particle_file_brings_its_own_texture_and_rate(stage):
    assert stage.draw({"__type__": "cc.ParticleSystem2D", "_file": {"__uuid__": "fire"}, "emissionRate": 0}) == 1
