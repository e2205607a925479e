"""What got worse, against a file's earlier count and findings."""

from collections import Counter
from typing import NamedTuple

from dclint.model.result import FileResult, Finding

# Their costs can grow while the saved file's count stays as it was.
_APART_FROM_THE_COUNT = ("slot-cap", "repeated-item", "static-batch", "draw-call-budget")


class Debt(NamedTuple):
    total: int
    costs: dict[str, int]  # by `Finding.identity`

    @classmethod
    def of(cls, result: FileResult) -> "Debt":
        return cls(result.total, {finding.identity: finding.extra_draw_calls for finding in result.findings})


def worsened(result: FileResult, debt: Debt) -> FileResult:
    """Keeps the findings that are new or dearer, where their rule and the file both cost more than before.

    Mending one break often uncovers the next, and moving a node can make an old break mendable. Neither is worse.
    """
    before, now = _by_rule(debt.costs), _by_rule(Debt.of(result).costs)

    def is_worse(finding: Finding) -> bool:
        counts = result.total > debt.total or finding.likely or finding.rule in _APART_FROM_THE_COUNT
        dearer = finding.extra_draw_calls > debt.costs.get(finding.identity, -1)
        return counts and dearer and now[finding.rule] > before[finding.rule]

    findings = [each._replace(was=debt.costs.get(each.identity)) for each in result.findings if is_worse(each)]
    return result._replace(findings=findings, before=debt.total)


def _by_rule(costs: dict[str, int]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for identity, cost in costs.items():
        totals[identity.partition(":")[0]] += cost
    return totals
