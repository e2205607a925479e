"""What `dclint fix` did, or would do."""

from dclint.catalogue import words
from dclint.fix.run import Fixes
from dclint.report.json import VERSION, dumps
from dclint.report.patch import unified_diff
from dclint.report.style import Style

_LOOKS = {"+": "good", "-": "error", "@": "info"}


def render_text(fixes: Fixes, written: bool, style: Style) -> str:
    lang = fixes.lang
    lines = [
        style(each.path, "bold") + style(f" {each.before} -> {each.after} ({each.after - each.before:+})", "good")
        for each in fixes.counts
        if each.before != each.after
    ]
    counted = {each.path for each in fixes.counts if each.before != each.after}
    lines += [
        style(words(lang, "fix.created" if change.old is None else "fix.edited", path=change.path))
        for change in fixes.changes
        if change.path not in counted
    ]
    before, after = sum(each.before for each in fixes.counts), sum(each.after for each in fixes.counts)
    key = "fix.nothing" if not fixes.changes else "fix.written" if written else "fix.not-written"
    lines.append(style(words(lang, key, files=len(fixes.changes), before=before, after=after), "bold"))
    lines += [style(note, "warning") for note in fixes.notes]
    lines += [style(words(lang, "fix.held-back", saving=each.saving, message=each.message)) for each in fixes.held_back]
    return "".join(f"{line}\n" for line in lines)


def render_json(fixes: Fixes, written: bool) -> str:
    document = {
        "version": VERSION,
        "written": written,
        "files": [each._asdict() for each in fixes.counts],
        "changed": [change.path for change in fixes.changes],
        "held_back": [each._asdict() for each in fixes.held_back],
        "notes": fixes.notes,
        "errors": [error._asdict() for error in fixes.errors],
    }
    return dumps(document)


def render_diff(fixes: Fixes, style: Style) -> str:
    """In a pipe, a patch that `git apply` takes."""
    lines = [line for change in fixes.changes for line in unified_diff(*change)]
    if not style.terminal and not style.colour:
        return "".join(lines)
    return "".join(style(line.rstrip("\r\n"), _LOOKS.get(line[0], "")) + "\n" for line in lines)
