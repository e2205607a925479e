"""What `dclint fix` did, or would do."""

from dclint.catalogue import words
from dclint.fix.run import Count, Fixes
from dclint.report.escape import printable
from dclint.report.json import VERSION, dumps
from dclint.report.patch import unified_diff
from dclint.report.style import Style

_LOOKS = {"+": "good", "-": "error", "@": "info"}


def render_text(fixes: Fixes, written: bool, style: Style) -> str:
    return "".join(file_lines(fixes, style).values()) + summary(fixes, written, style)


def file_lines(fixes: Fixes, style: Style) -> dict[str, str]:
    """One for each file that is changed, or whose count is."""
    lines = {count.path: _count(count, style) for count in fixes.counts if count.before != count.after}
    for change in fixes.changes:
        key = "fix.created" if change.old is None else "fix.edited"
        lines.setdefault(change.path, style(words(fixes.lang, key, path=change.path)))
    return {path: f"{line}\n" for path, line in lines.items()}


def _count(count: Count, style: Style) -> str:
    path, before, after = count
    return style(path, "bold") + style(f" {before} -> {after} ({after - before:+})", "good")


def summary(fixes: Fixes, written: bool, style: Style) -> str:
    lang = fixes.lang
    counts = fixes.counts or fixes.screens
    before = sum(count.before for count in counts)
    after = sum(count.after for count in counts)
    key = "fix.written" if written else "fix.not-written"
    total = words(lang, key if fixes.changes else "fix.nothing", files=len(fixes.changes), before=before, after=after)
    lines = [_count(screen, style) for screen in fixes.screens if screen.before != screen.after]
    lines.append(style(total, "bold"))
    lines += [style(note, "warning") for note in fixes.notes]
    lines += [style(words(lang, "fix.held-back", saving=held.saving, message=held.message)) for held in fixes.held_back]
    return "".join(f"{line}\n" for line in lines)


def render_json(fixes: Fixes, written: bool) -> str:
    document = {
        "version": VERSION,
        "written": written,
        "files": [count._asdict() for count in fixes.counts],
        "screens": [{"name": name, "before": before, "after": after} for name, before, after in fixes.screens],
        "changed": [change.path for change in fixes.changes],
        "nodes": {change.path: change.nodes for change in fixes.changes if change.nodes},
        "held_back": [held._asdict() for held in fixes.held_back],
        "notes": fixes.notes,
        "errors": [error._asdict() for error in fixes.errors],
    }
    return dumps(document)


def render_diff(fixes: Fixes, style: Style) -> str:
    """In a pipe, a patch that `git apply` takes."""
    lines = []
    for change in fixes.changes:
        # Each on a line of its own, which `git apply` passes over.
        lines += [f"# {printable(node)}\n" for node in change.nodes]
        lines += unified_diff(change.path, change.old, change.new)
    if not style.terminal and not style.colour:
        return "".join(lines)
    return "".join(style(line.rstrip("\r\n"), _LOOKS.get(line[0], "")) + "\n" for line in lines)
