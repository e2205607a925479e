"""What a run found, in the reader's language and ready for any format. Paths are relative to the working folder."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from dclint.model.geometry import Box
from dclint.model.place import Place
from dclint.model.settings import SEVERITIES

if TYPE_CHECKING:
    from dclint.model.picture import Picture

BUDGET = "draw-call-budget"  # the rule


class Spot(NamedTuple):
    """Where a node is in the picture. Draw items are given by `Drawn.id`."""

    items: Sequence[int]  # its own or, if it draws nothing, those under it that the remedy is about
    target: Sequence[int] = ()  # those of the node that it is drawn next to after a move


class NamedNode(NamedTuple):
    path: str  # in the step's file
    spots: Sequence[Spot]  # one for each copy that is drawn


class StepResult(NamedTuple):
    """One thing to do in the editor."""

    action: str
    file: str
    nodes: Sequence[str]  # by their paths in `file`
    text: str
    anchor: str | None = None  # where moved nodes go
    assets: Sequence[str] = ()
    items: Sequence[int] = ()  # the draw items that its recount changes or moves, by `Drawn.id`
    named: Sequence[NamedNode] = ()  # the nodes of `text`; only for the HTML page


class Finding(NamedTuple):
    rule: str
    severity: str
    extra_draw_calls: int
    node: str
    related: Sequence[str]
    line: int
    column: int
    message: str
    remedy: str
    fingerprint: str  # of the rule, the file and the node's identity: no line, array index or cost
    identity: str  # the same without the file, so that it survives a rename
    likely: bool = False  # True when it rests on a script's source and not on the saved file
    fix: str | None = None  # "safe" or "unsafe" when `dclint fix` can carry the remedy out
    source: Place | None = None  # the script or nested prefab to edit, when that is another file
    node_id: str = ""  # the editor's id of the node, where it has one
    was: int | None = None  # its cost at the revision or baseline compared with, if it was there
    items: Sequence[int] = ()  # the draw items concerned, by `Drawn.id`
    mends: Sequence[int] = ()  # those that begin a batch now, and would not after the remedy
    path: str = ""  # the file that `line` and `column` are in
    effort: str = "setting"
    steps: Sequence[StepResult] = ()
    refusal: str | None = None  # why `dclint fix` will not carry the remedy out
    aside: str | None = None  # what `remedy` says beyond its steps
    guessed: int = 0  # how many of its calls rest on a guess of atlas pages
    atlas: str | None = None  # the one whose pages it is about, from the project's root
    lightens: Sequence[int] = ()  # the draw items that the remedy has drawn fewer times
    images: Sequence[str] = ()  # those that it is about
    # By these an editor finds the node: its `Node.key`, and the way down to it. That has each node's name, and its
    # place from 0 among the siblings of that name.
    node_key: str = ""
    way: Sequence[tuple[str, int]] = ()

    @property
    def sure_calls(self) -> int:
        return self.extra_draw_calls - self.guessed

    @property
    def is_guess(self) -> bool:
        return self.guessed > 0 and not self.sure_calls

    @property
    def is_over_budget(self) -> bool:
        return self.rule == BUDGET

    def fails(self, fail_on: str) -> bool:
        return self.reaches(fail_on) and not self.is_guess

    def reaches(self, severity: str) -> bool:
        return SEVERITIES.index(self.severity) >= SEVERITIES.index(severity)


class Drawn(NamedTuple):
    """A draw item."""

    id: int
    node: str
    kind: str
    box: Box | None  # world space, y up; None in 3D
    identity: str = ""  # of the node, across saves


class BatchResult(NamedTuple):
    draw_calls: int
    reason: str  # an id from rules/text/reason.yaml
    stage: str
    material: str
    texture: str
    items: Sequence[Drawn]


class PartResult(NamedTuple):
    """A prefab that a screen adds."""

    prefab: str
    under: str | None  # None at the top of the tree
    copies: int
    draw_calls: int  # of the batches that begin in its copies
    template: str | None = None  # the node of that file that is copied, when it is not the whole prefab


class CaptureResult(NamedTuple):
    draw_calls: int  # as the engine counted them
    platform: str
    unresolved: Sequence[str]  # what today's files no longer have


class FileResult(NamedTuple):
    """The count of a file, or of a screen."""

    path: str  # for a screen, that of its base
    engine: str
    platform: str
    draw_calls: dict[str, int]  # total, ui, mesh, shadow, and for Unity set_pass
    achievable: int
    assumptions: Sequence[str]
    findings: Sequence[Finding]  # costliest first
    elsewhere: dict[str, int]  # the total on other platforms, where it differs
    budget: int  # the one set for the file, or else its tier's
    exemptions_used: Sequence[int] = ()  # by their lines in the config
    batches: Sequence[BatchResult] | None = None  # only for `explain` and the HTML page
    before: int | None = None  # the total at the revision or baseline compared with, if the file was there
    screen: str | None = None  # the screen's name
    parts: Sequence[PartResult] = ()
    captured: CaptureResult | None = None
    empty_renderers: int = 0  # Sprites and Labels that are saved empty, and so are not in the count
    picture: "Picture | None" = None  # only for the HTML page
    has_budget: bool = False  # whether the config sets `budget`, so that a count over it is a finding
    causes: Sequence[str] = ()  # of a rise since the revision compared with, such as "added Shop/Badge"
    guessed: int = 0  # how many of its calls rest on a guess of atlas pages
    has_unmeasured_images: bool = False
    scripts_add: Sequence[str] = ()  # to a scene, and so not counted: prefabs, templates, and places in scripts
    kinds_of_assumptions: Mapping[str, str] = {}  # equal for those that differ only in what they name
    ships: bool = True  # False when nothing that a build starts from can reach the file
    is_left_out: bool = False  # such a file, in a run over the whole project: only JSON has it, and it fails nothing

    @property
    def name(self) -> str:
        return self.path if self.screen is None else self.screen

    @property
    def total(self) -> int:
        return self.draw_calls["total"]

    @property
    def sure_total(self) -> int:
        return self.total - self.guessed

    @property
    def exact(self) -> bool:
        return not self.assumptions


class Failure(NamedTuple):
    """An input that could not be read."""

    path: str
    message: str


Outcome = FileResult | Failure


class Report(NamedTuple):
    files: Sequence[FileResult]
    errors: Sequence[Failure] = ()
    notes: Sequence[str] = ()  # remarks on the run, such as unused exceptions
    lang: str = "en"
    fail_on: str = "warning"
    compared_with: str | None = None  # the revision or baseline; `findings` then holds only what got worse
    accepted: int = 0  # how many findings that comparison left out
    screens: Sequence[FileResult] = ()  # in the config's order
    roots: Sequence[str] = ()  # the absolute paths of the projects

    @property
    def results(self) -> list[FileResult]:
        """The screens, then the files."""
        return [*self.screens, *self.files]

    @property
    def over_budget(self) -> list[FileResult]:
        """Those that fail the run by their count."""
        return [
            result
            for result in self.results
            if any(finding.is_over_budget and finding.fails(self.fail_on) for finding in result.findings)
        ]

    @property
    def failed(self) -> bool:
        return any(finding.fails(self.fail_on) for result in self.shown().results for finding in result.findings)

    def shown(self) -> "Report":
        """Without the files that are left out."""
        return self._replace(files=[file for file in self.files if not file.is_left_out])
