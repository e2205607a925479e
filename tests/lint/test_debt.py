"""The comparisons by numbers alone, on hand-made results."""

import pytest

from dclint.lint.gate.debt import Debt, worse_findings
from dclint.lint.gate.version_1 import worse_than_version_1
from tests.support.sample_report import file, finding

RULE = "uncached-label"


@pytest.mark.parametrize(("cost", "worse"), [(2, 0), (3, 1)])
def test_a_script_s_finding_under_a_new_identity_is_worse_only_if_its_rule_is(cost, worse):
    result = file(finding(cost, likely=True, identity=f"{RULE}:new"), total=5)
    assert len(worse_findings(result, Debt(5, 0, {f"{RULE}:old": 2}))) == worse


@pytest.mark.parametrize(
    ("rule", "cost", "total", "worse"),
    [
        (RULE, 3, 6, 1),
        (RULE, 3, 5, 0),  # priced differently
        (RULE, 2, 6, 0),  # under another identity, beside a call that nothing saves
        ("stray-z", 3, 6, 0),  # a rule that 0.1 did not have
    ],
)
def test_against_version_1(rule, cost, total, worse):
    result = file(finding(cost, rule=rule, identity=f"{rule}:new"), total=total)
    assert len(worse_than_version_1(result, Debt(5, 2, {f"{RULE}:old": 2}))) == worse
