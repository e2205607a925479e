"""Hand-made reports, for testing the formats apart from the engines."""

from dclint.model.place import Place
from dclint.model.result import Failure, FileResult, Finding, Report

HOSTILE = (
    "</script><script>alert(1)</script> \"'&amp; %0A ::error::x | `a` *b* [c](d) @all\n::error::y\r\x1b[31m\u202e商店"
)
HOSTILE_SHOWN = HOSTILE.replace("\n", r"\n").replace("\r", r"\r").replace("\x1b", r"\x1b").replace("\u202e", r"\u202e")


def finding(cost=11, **changes):
    return Finding(
        rule="uncached-label",
        severity="warning",
        extra_draw_calls=cost,
        node="Shop/Gold",
        related=[],
        line=412,
        column=3,
        message="Shop/Gold draws its own texture",
        remedy="set Cache Mode to CHAR",
        fingerprint=f"print{cost}",
        identity=f"identity{cost}",
    )._replace(**changes)


def file(*findings, path="assets/Shop.prefab", total=19, **changes):
    calls = {"total": total, "ui": total, "mesh": 0, "shadow": 0}
    return FileResult(path, "cocos", "minigame", calls, min(total, 8), [], findings, {}, 50)._replace(**changes)


def everyday(**changes):
    """Two files with findings, one of which saves nothing, a clean file and an unreadable one."""
    lobby = file(finding(1), finding(0, severity="info", rule="static-batch"), path="assets/Lobby.scene", total=9)
    files = [file(path="assets/HUD.prefab", total=2), lobby, file(finding(11))]
    return Report(files, [Failure("assets/Broken.scene", "the file is empty")], ["an unused exception"], **changes)


def comparison(**changes):
    worse = finding(5, was=2, likely=True, fix="unsafe", source=Place("assets/Glow.ts", 11, 9))
    return Report([file(worse, before=14)], compared_with="main", accepted=3, **changes)


def hostile():
    """The same text in every place that a user's own can reach."""
    found = finding(node=HOSTILE, message=HOSTILE, remedy=HOSTILE, source=Place(HOSTILE, 1, 1))
    files = [file(found, path=HOSTILE, before=1, assumptions=[HOSTILE])]
    return Report(files, [Failure(HOSTILE, HOSTILE)], [HOSTILE], compared_with=HOSTILE)
