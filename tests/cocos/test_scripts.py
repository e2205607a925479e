"""Material instances that attached scripts make."""

import pytest

from tests.support.cocos import Ref, lint, node, row, sprite


def lint_with(game, body):
    frame = game.sheet("a")
    source = f"export class Fx extends Component {{\n  start() {{\n    {body}\n  }}\n}}\n"
    script = game.script(
        "Fx", source, icon=Ref("Icon", "cc.Sprite"), holder=Ref("Icon"), all=[Ref("Icon", "cc.Sprite")]
    )
    return lint(game.scene("Main", sprite("Panel", frame, script, *row(sprite("Icon", frame), sprite("Badge", frame)))))


@pytest.mark.parametrize(
    ("body", "target", "cost"),
    [
        ("this.icon.material.setProperty('a', 1);", "Panel/Icon", 2),
        ("this.icon!.getMaterialInstance(0);", "Panel/Icon", 2),
        ("const m = this.holder?.getComponent(Sprite)?.materials[0];", "Panel/Icon", 2),
        ("this.getComponent(Sprite).material.setProperty('a', 1);", "Panel", 1),
        ("const sp: Sprite = this.node.getComponent(Sprite)!; use(sp.material);", "Panel", 1),
        ("this.own = this.getComponent(Sprite); this.own.material.x = 1;", "Panel", 1),
        ("(this.getComponent('cc.Sprite') as Sprite).material;", "Panel", 1),
        ("this.node.getChildByName('Badge').getComponent(Sprite).material;", "Panel/Badge", 1),
        ("find('Canvas/Panel/Badge').getComponent(Sprite).material;", "Panel/Badge", 1),
        ("this.node.children[1].getComponent(Sprite).material;", "Panel/Badge", 1),
        ("this.all.forEach((each) => each.material);", "Panel/Icon", 2),
        ("for (const each of this.all) { each.material; }", "Panel/Icon", 2),
        ("this._sprite!.material?.passes[0];", "Panel", 1),
        ("this.getComponent(SpriteComponent).material;", "Panel", 1),
        ("log(`${this.icon.material.name}`);", "Panel/Icon", 2),
    ],
)
def test_a_read_is_priced_on_the_renderer_that_it_reaches(game, body, target, cost):
    result = lint_with(game, body)
    (finding,) = result.findings
    assert (finding.rule, finding.node, finding.extra_draw_calls) == ("material-instance", f"Canvas/{target}", cost)
    assert finding.likely
    assert finding.source[:2] == ("assets/Fx.ts", 3)
    assert (result.total, result.achievable, result.exact) == (1, 1, True)


@pytest.mark.parametrize(
    "body",
    [
        "// this.icon.material",
        "/* this.icon.material */",
        "log('this.icon.material', `this.icon.material`, \"it's\");",
        "text.replace(/'/g, ''); // this.icon.material",
        "this.icon.sharedMaterial; this.icon.customMaterial; this.icon.materialName;",
        "this.icon.material = this.glow;",
        "this.material.setProperty('a', 1);",
        "this.config.material;",
        "this.sprite = make(); this.sprite.material;",
        "this.getComponent(Collider).material;",
    ],
)
def test_these_make_no_instance(game, body):
    assert lint_with(game, body).findings == []


def test_a_script_that_is_on_no_node_is_not_read(game):
    game.script("Fx", "this.getComponent(Sprite).material;")
    assert lint(game.scene("Main", node("Panel", sprite("Icon", game.sheet("a"))))).findings == []


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_line_end_ends_a_comment(game, end):
    script = game.script("Fx", f"// glow{end}this.getComponent(Sprite).material;")
    (finding,) = lint(game.scene("Main", sprite("Panel", game.sheet("a"), script))).findings
    assert finding.source.line == 2


@pytest.mark.parametrize(
    ("base", "method", "custom", "reported"),
    [
        ("UIRenderer", "_flushAssembler", True, False),
        ("UIRenderer", "update", False, False),
        ("UIRenderer", "update", True, True),
        ("Sprite", "onLoad", False, False),
        ("Sprite", "start", False, True),
    ],
)
def test_a_script_that_is_its_own_renderer_needs_a_material_to_copy(game, base, method, custom, reported):
    body = f"{method}(): void {{ if (this.ready) {{ use(this.material); }} }}"
    source = f"import {{ {base} }} from 'cc';\nexport class Fx extends {base} {{ {body} }}"
    material = game.material("glow") if custom else None
    script = game.script("Fx", source, _spriteFrame=game.sheet("a"), _customMaterial=material)
    findings = lint(game.scene("Main", node("A", script), node("B", script))).findings
    assert [finding.rule for finding in findings] == (["material-instance"] if reported else [])


def test_a_read_in_a_base_class_is_reported_there(game):
    game.script("Base", "export class Base {\n  start() { this.getComponent(Sprite).material; }\n}")
    script = game.script("Fx", "import { Base } from './Base';\nexport class Fx extends Base {}")
    (finding,) = lint(game.scene("Main", sprite("Panel", game.sheet("a"), script))).findings
    assert finding.source[:2] == ("assets/Base.ts", 2)
