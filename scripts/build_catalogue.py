"""Compiles rules/ into the JSON that runs read, and into docs/rules.md. Run it after any edit to rules/."""

import json
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

ROOT = Path(__file__).resolve().parent.parent
LANGUAGES = ("en", "zh")
HELP = ("summary", "why", "fix")


def load(path: Path) -> Any:
    return YAML(typ="safe").load(path.read_text(encoding="utf-8"))


def wording(rules: dict[str, Any]) -> dict[str, dict[str, str]]:
    """Every text by key. A key begins with the name of the file that holds it, or of the folder in rules/text/."""
    texts: dict[str, dict[str, str]] = {}
    for path in ROOT.glob("rules/text/**/*.yaml"):
        subject = path.relative_to(ROOT / "rules/text").parts[0].removesuffix(".yaml")
        texts |= {f"{subject}.{key}": text for key, text in load(path).items()}
    for path in ROOT.glob("rules/dialects/*.yaml"):
        texts |= {f"{path.stem}:{key}": text for key, text in load(path).items()}
    for id, rule in rules.items():
        texts |= {f"{id}.{part}": rule[part] for part in HELP}
        texts |= {f"{id}.{key}": text for key, text in rule["messages"].items()}
        texts |= {f"{id}.option.{key}": option["help"] for key, option in rule.get("options", {}).items()}
    return dict(sorted(texts.items()))


def options_of(rule: dict[str, Any]) -> dict[str, Any]:
    options = rule.get("options", {}).items()
    return {name: {"schema": option["schema"], "default": option["default"]} for name, option in options}


def schemas(rules: dict[str, Any]) -> dict[str, Any]:
    """The config schema gets each rule's id and options from that rule's own file."""
    found = {path.stem: json.loads(path.read_bytes()) for path in sorted(ROOT.glob("rules/schemas/*.json"))}
    definitions = found["config"]["$defs"]
    definitions["screen"] = found.pop("screen")
    definitions["rule-id"]["enum"] = list(rules)
    for id, rule in rules.items():
        options = {name: option["schema"] for name, option in options_of(rule).items()}
        definitions["rules"]["properties"][id] = {
            "if": {"type": "object"},
            "then": {"additionalProperties": False, "properties": {"severity": definitions["severity"], **options}},
            "else": definitions["severity"],
        }
    return found


def manual(rules: dict[str, Any]) -> str:
    lines = [
        "# Rules",
        "",
        "<!-- Generated from rules/ by scripts/build_catalogue.py. -->",
        "",
        "`dclint rules ID` prints the same help, and in Chinese with `--lang zh`.",
        "[Findings](findings.md) says how a cost is measured.",
        "",
        "| Rule | Engines | Flags |",
        "|---|---|---|",
    ]
    lines += [f"| [{id}](#{id}) | {', '.join(r['engines'])} | {r['summary']['en']} |" for id, r in rules.items()]
    for id, rule in rules.items():
        lines += ["", f"## {id}", "", f"{rule['why']['en']}", "", f"**Fix.** {rule['fix']['en']}"]
        lines += ["", f"Default severity: `{rule['severity']}`."]
        if options := rule.get("options"):
            lines += ["", "| Option | Default | Meaning |", "|---|---|---|"]
            lines += [
                f"| `{key}` | `{json.dumps(o['default'])}` | {o['help']['en'].format()} |" for key, o in options.items()
            ]
    return "\n".join(lines) + "\n"


def generated() -> dict[Path, str]:
    rules = {path.stem: load(path) for path in sorted(ROOT.glob("rules/*.yaml"))}
    index = {
        "rules": {
            id: {"severity": rule["severity"], "engines": rule["engines"], "options": options_of(rule)}
            for id, rule in rules.items()
        },
        "tiers": load(ROOT / "rules/presets/tiers.yaml"),
    }
    texts = wording(rules)
    documents = {"index": index, "schemas": schemas(rules)}
    documents |= {lang: {key: text[lang] for key, text in texts.items()} for lang in LANGUAGES}
    files = {
        ROOT / f"dclint/catalogue/{name}.json": json.dumps(document, ensure_ascii=False, indent=1) + "\n"
        for name, document in documents.items()
    }
    return files | {ROOT / "docs/rules.md": manual(rules)}


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, encoding="utf-8", newline="\n")
