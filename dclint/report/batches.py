"""What `dclint explain` prints: a table of the batches of each file and screen."""

from dclint.catalogue import reason, words
from dclint.model.result import BatchResult, Report
from dclint.report.style import Style
from dclint.report.text import Writer

_COLUMNS = ("number", "calls", "reason", "draws", "nodes")
_FEW_NODES = 3


def render(report: Report, verbose: bool, style: Style) -> str:
    lang = report.lang
    lines: list[str] = []
    writer = Writer(report, verbose=True, style=style)
    header = [words(lang, f"text.column-{name}") for name in _COLUMNS]
    for result in (*report.files, *report.screens):
        lines += writer.heading(result)
        if result.batches:
            rows = [_row(number, batch, lang, verbose) for number, batch in enumerate(result.batches, 1)]
            lines += style.table(header, rows)
        lines.append("")
    return "\n".join(lines)


def _row(number: int, batch: BatchResult, lang: str, verbose: bool) -> list[object]:
    nodes = list(dict.fromkeys(item.node for item in batch.items))
    named = ", ".join(nodes)
    if not verbose and len(nodes) > _FEW_NODES + 1:
        named = words(lang, "list.many", first=", ".join(nodes[:_FEW_NODES]), more=len(nodes) - _FEW_NODES)
    _, _, asset = (batch.texture or batch.material).rpartition("/")
    return [number, batch.draw_calls, f"{batch.reason}: {reason(batch.reason, lang)}", asset, named]
