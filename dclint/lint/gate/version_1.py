"""Baselines of version 1, which dclint 0.1 wrote.

That version counted less, counted some things wrongly, priced findings differently, and left out the files that had
no findings. So a larger number today need not mean that the file got worse. A finding fails only if it is of a kind
that 0.1 knew, is worse by 0.1's own test, and its file may have changed since the baseline was written.
"""

from collections.abc import Iterable

from dclint.lint.gate.debt import BUDGET, NO_DEBT, Debt, grown_findings, is_about_the_count
from dclint.lint.project import Project
from dclint.lint.target import Target
from dclint.model.result import FileResult, Finding

# A record of 0.1, which no later engine or rule changes: the engines that it read, and the stages that it counted.
_STAGES = {"cocos": ("ui", "mesh", "shadow"), "unity": ("mesh", "shadow")}
_RULES = frozenset(
    {
        *("draw-call-budget", "drawn-twice", "duplicate-material", "dynamic-batching", "material-instance"),
        *("interleaved-graphics", "interleaved-layer", "interleaved-mask", "interleaved-material"),
        *("interleaved-renderer", "interleaved-texture", "missing-atlas", "missing-instancing", "repeated-item"),
        *("slot-cap", "static-batch", "static-batching", "uncached-label", "vertex-buffer-overflow"),
    }
)
# These find things today in files where they found nothing in 0.1.
_WIDER_RULES = ("missing-atlas",)


def calls_it_left_out(result: FileResult) -> int:
    return result.total - sum(result.draw_calls[stage] for stage in _STAGES.get(result.engine, ()))


def worse_than_version_1(result: FileResult, debt: Debt | None) -> list[Finding]:
    if result.screen is not None:
        return [finding for finding in result.findings if finding.rule == BUDGET]
    then, now = debt or NO_DEBT, Debt.of(result)
    total = result.total - calls_it_left_out(result)

    def is_worse(finding: Finding) -> bool:
        if finding.rule == BUDGET:
            return total > max(result.budget, then.total)
        if finding.rule not in _RULES or now.cost_of_rule(finding.rule) <= then.cost_of_rule(finding.rule):
            return False
        return not is_about_the_count(finding) or total > then.total

    return list(filter(is_worse, grown_findings(result, then)))


def without_wider_rules(findings: Iterable[Finding]) -> list[Finding]:
    """For a file that had no findings, when nothing tells whether it has changed since."""
    return [finding for finding in findings if finding.rule not in _WIDER_RULES]


def in_counted_stages(findings: list[Finding], result: FileResult, project: Project, target: Target) -> list[Finding]:
    """A rule that 0.1 had may now be about items that it never saw."""
    if not findings or not calls_it_left_out(result):
        return findings
    stages = _STAGES.get(result.engine, ())
    counted = {item.id for item in target.draw(project.engine).items if item.stage in stages}
    return [finding for finding in findings if finding.rule == BUDGET or not counted.isdisjoint(finding.items)]
