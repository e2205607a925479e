"""rules/ is the one source. What is derived from it, or depends on it, must not drift."""

import json
import re
from string import Formatter

from jsonschema import Draft202012Validator

from dclint import catalogue
from dclint.checks import RULE_ORDER, checks_of
from scripts.build_catalogue import generated


def test_generated_files_are_current():
    stale = [path.name for path, text in generated().items() if path.read_text(encoding="utf-8") != text]
    assert stale == [], "run python scripts/build_catalogue.py"


def test_every_rule_has_a_check():
    assert sorted(RULE_ORDER) == sorted(catalogue.rules())
    assert all(checks_of(rule, with_ugui=True) for rule in RULE_ORDER)


def test_schemas_are_valid_and_take_the_defaults():
    for name in ("config", "manifest"):
        Draft202012Validator.check_schema(catalogue.schema(name))
    defaults = {
        id: {"severity": rule["severity"]}
        | {name: each["default"] for name, each in rule["options"].items() if each["default"] is not None}
        for id, rule in catalogue.rules().items()
    }
    assert Draft202012Validator(catalogue.schema("config")).is_valid({"rules": defaults})


def texts(repository, lang):
    return json.loads((repository / f"dclint/catalogue/{lang}.json").read_bytes())


def test_chinese_uses_no_value_that_english_lacks(repository):
    def values(template):
        return {name for _, name, _, _ in Formatter().parse(template) if name}

    english = texts(repository, "en")
    assert [key for key, text in texts(repository, "zh").items() if not values(text) <= values(english[key])] == []


def test_every_key_in_the_source_exists(repository):
    source = "".join(path.read_text(encoding="utf-8") for path in (repository / "dclint").rglob("*.py"))
    used = re.findall(r'(?:Text\(|InputError\(|assume\(|words\([\w.]+, )\s*"([\w-]+\.[\w.-]+)"', source)
    assert len(used) > 100
    assert set(used) - texts(repository, "en").keys() == set()
