"""The plan as text, JSON and Markdown."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from dclint.catalogue import Voice, say, words
from dclint.model.plan import BY_HAND, HandChange, Leg, Plan, PlanOption, PlanScreen, PlanStep
from dclint.model.text import Text
from dclint.report.json import VERSION, dumps
from dclint.report.markup import as_text, table_row
from dclint.report.style import Style

# What keeps the text short.
_FEW_STEPS = 7
_FEW_SCREENS = 5
_FEW_FILES = 3
_FEW_CHANGES = 3
_INDENT = " " * 8


def render_text(plan: Plan, verbose: bool, style: Style) -> str:
    blocks = [
        [style(headline(plan), "bold"), *_route_lines(plan, verbose, style)],
        list(_step_lines(plan, verbose, style)),
        list(_hand_lines(plan, verbose, style)),
        [style(note, "dim") for note in plan.notes if verbose],
        [style(note, "warning") for note in plan.left_out],
        list(_option_lines(plan, style)),
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def headline(plan: Plan) -> str:
    if not plan.screens:
        return _of_the_files(plan)
    over = [screen for screen in plan.screens if screen.draw_calls > screen.budget]
    if not over:
        return words(plan.lang, "plan.headline-within", screens=len(plan.screens))
    reached = [screen for screen in over if screen.end <= screen.budget]
    line = words(plan.lang, "plan.headline-screens", over=len(over), screens=len(plan.screens), reached=len(reached))
    with_plug_in = sum(screen.without_plug_in is not None for screen in reached)
    return words(plan.lang, "plan.headline-plug-in", headline=line, number=with_plug_in) if with_plug_in else line


def _of_the_files(plan: Plan) -> str:
    key, share = "plan.headline" if plan.steps else "plan.no-steps", _share(plan.draw_calls, plan.after)
    line = words(plan.lang, key, total=plan.draw_calls, files=plan.files, after=plan.after, share=share)
    is_lower = plan.achievable < plan.after
    return words(plan.lang, "plan.headline-achievable", headline=line, achievable=plan.achievable) if is_lower else line


def _share(before: int, after: int) -> int:
    return round(100 * (before - after) / (before or 1))


def _routed(plan: Plan) -> Sequence[PlanScreen]:
    return plan.screens or [file for file in plan.costliest if file.route]


def _route_lines(plan: Plan, verbose: bool, style: Style) -> Iterator[str]:
    routed = _routed(plan)
    shown = routed if verbose else routed[: _FEW_SCREENS if plan.screens else _FEW_FILES]
    for screen in shown:
        yield style(_course(screen, plan.lang), "error" if screen.end > screen.budget else "")
        yield from _leg_lines(screen.route, plan.lang, verbose, style)
        if verbose and screen.route_without_plug_in:
            yield style(words(plan.lang, "plan.with-no-plug-in"), "dim")
            yield from _leg_lines(screen.route_without_plug_in, plan.lang, verbose, style)
    if more := len(routed) - len(shown):
        yield style(words(plan.lang, "plan.more-screens" if plan.screens else "plan.more-files", more=more), "dim")
    if advice := pointer(plan):
        yield style(advice, "dim")


def _leg_lines(legs: Iterable[Leg], lang: str, verbose: bool, style: Style) -> Iterator[str]:
    for leg in legs:
        who = words(lang, f"plan.by-{leg.by}")
        yield "  ".join([style(f"{leg.after:>6}", "good"), who, style(_leg_name(leg, lang), "bold")])
        if leg.by == BY_HAND:  # the others are described once, further down
            yield _INDENT + style(leg.summary)
            yield from _caution_lines(leg.cautions if verbose else (), lang, style)


def pointer(plan: Plan) -> str:
    if plan.screens or not plan.files:
        return ""
    return words(plan.lang, "plan.use-capture" if plan.can_capture else "plan.use-init")


def _course(screen: PlanScreen, lang: str) -> str:
    key = "plan.screen" if screen.route else "plan.screen-as-it-is"
    line = Text(key, name=screen.name, draw_calls=screen.draw_calls, end=screen.end, budget=screen.budget)
    if screen.end > screen.budget:
        line = Text("plan.falls-short", screen=line)
    elif screen.without_plug_in is not None:
        line = Text("plan.without-plug-in", screen=line, least=screen.without_plug_in)
    return say(line, lang)


def _leg_name(leg: Leg, lang: str) -> str:
    return words(lang, "plan.leg-memory", id=leg.id, megabytes=leg.memory_mb) if leg.memory_mb else leg.id


def _caution_lines(cautions: Iterable[str], lang: str, style: Style) -> Iterator[str]:
    return (_INDENT + style(words(lang, "fix.check", caution=caution), "warning") for caution in cautions)


def _step_lines(plan: Plan, verbose: bool, style: Style) -> Iterator[str]:
    if not plan.steps:
        return
    voice = Voice(plan.lang, whole_lists=verbose)
    on_routes = {leg.id for screen in plan.screens[:_FEW_SCREENS] for leg in screen.route}
    shown = [step for place, step in enumerate(plan.steps) if verbose or place < _FEW_STEPS or step.id in on_routes]
    cautioned: set[str] = set()
    yield style(voice.say(Text("plan.steps")), "bold")
    for step in shown:
        yield _title(step.saves, step.id, voice.say(_reach(step, verbose)), style)
        yield _INDENT + style(step.summary)
        if price := _price(step, voice):
            yield _INDENT + style(price, "dim")
        yield from _caution_lines((each for each in step.cautions if each not in cautioned), plan.lang, style)
        cautioned.update(step.cautions)
    if more := len(plan.steps) - len(shown):
        yield _INDENT + style(voice.say(Text("plan.more-steps", more=more)), "dim")
    if plan.screens and plan.files:
        yield style(_of_the_files(plan))
    yield style(voice.say(Text("plan.how")))


def _hand_lines(plan: Plan, verbose: bool, style: Style) -> Iterator[str]:
    if not plan.by_hand:
        return
    voice = Voice(plan.lang, whole_lists=verbose)
    shown = plan.by_hand if verbose else plan.by_hand[:_FEW_CHANGES]
    yield style(voice.say(Text("plan.hand-changes")), "bold")
    for change in shown:
        yield _title(change.saves, change.id, voice.say(_helps(change, verbose)), style)
        yield _INDENT + style(change.summary)
        yield from _caution_lines(change.cautions, plan.lang, style)
    if more := len(plan.by_hand) - len(shown):
        yield _INDENT + style(voice.say(Text("plan.more-changes", more=more)), "dim")


def _title(saves: int, id: str, remark: str, style: Style) -> str:
    return "  ".join([style(f"{-saves:>6}", "good"), style(id, "bold"), style(remark, "dim")])


def _helps(change: PlanStep | HandChange, whole_paths: bool) -> Text:
    screens = [Text("plan.saving", name=name, saves=saves) for name, saves in change.screens.items()]
    files = [path if whole_paths else path.rpartition("/")[2] for path in change.helps]
    return Text("plan.helps", names=[*screens, *files]) if screens or files else Text("plan.helps-none")


def _reach(step: PlanStep, whole_paths: bool) -> Text:
    """The screens and files that it helps, its memory, and the steps that it needs."""
    helps = _helps(step, whole_paths)
    if step.memory_mb:
        helps = Text("plan.with-memory", helps=helps, megabytes=step.memory_mb)
    return Text("plan.after", helps=helps, steps=list(step.needs)) if step.needs else helps


def _price(step: PlanStep, voice: Voice) -> str:
    """What the screens' textures and the bundles grow by, and what happens on the other platforms."""
    parts = []
    for key, growth in (("textures", step.textures_mb), ("download", step.download_mb)):
        if sizes := [Text("plan.grows", name=name, megabytes=megabytes) for name, megabytes in growth.items()]:
            parts.append(Text(f"plan.price-{key}", sizes=sizes))
    for platform, (saves, screens) in step.elsewhere.items():
        change = Text("plan.price-elsewhere", platform=platform, change=-saves)
        rises = [Text("plan.rises", name=name, calls=-saving) for name, saving in screens.items() if saving < 0]
        parts.append(Text("plan.price-rises", change=change, rises=rises[::-1]) if rises else change)
    return words(voice.lang, "plan.then").join(map(voice.say, parts))


def _option_lines(plan: Plan, style: Style) -> Iterator[str]:
    if plan.options:
        yield style(words(plan.lang, "plan.options"), "bold")
    for option in plan.options:
        before, after = counts_of(option, plan)
        yield _title(before - after, option.id, _outcome(option, plan), style)
        yield _INDENT + style(option.summary)
        yield from (_INDENT + style(words(plan.lang, "plan.costs", cost=cost), "warning") for cost in option.cautions)


def counts_of(option: PlanOption, plan: Plan) -> tuple[int, int]:
    """Before and after: over the screens, or with none, over the files."""
    if plan.screens:
        return sum(screen.draw_calls for screen in plan.screens), sum(option.screens.values())
    return plan.draw_calls, option.after


def _outcome(option: PlanOption, plan: Plan) -> str:
    before, after = counts_of(option, plan)
    key = "plan.leaves" if option.after_worn is None else "plan.leaves-until-worn"
    outcome = Text(key, after=after, share=_share(before, after), worn=before)
    helped = [screen for screen in plan.screens if option.screens[screen.name] < screen.draw_calls]
    helped.sort(key=lambda screen: option.screens[screen.name] - screen.draw_calls)
    if helped:
        names = [
            Text("plan.goes-to", name=screen.name, before=screen.draw_calls, after=option.screens[screen.name])
            for screen in helped
        ]
        outcome = Text("plan.on-screens", outcome=outcome, screens=len(plan.screens), names=names)
    return say(outcome, plan.lang)


def render_json(plan: Plan) -> str:
    return dumps(
        {
            "version": VERSION,
            "draw_calls": plan.draw_calls,
            "after": plan.after,
            "achievable": plan.achievable,
            "steps": [_step(step) for step in plan.steps],
            "options": [_given(option._asdict()) for option in plan.options],
            "by_hand": [change._asdict() for change in plan.by_hand],
            "screens": list(map(_screen, plan.screens)),
            "costliest_files": list(map(_screen, plan.costliest)),
            "notes": [*plan.left_out, *plan.notes],
            "errors": [error._asdict() for error in plan.errors],
        }
    )


def _step(step: PlanStep) -> dict[str, Any]:
    fields = step._asdict()
    fields["safe"] = fields.pop("is_safe")
    fields["elsewhere"] = {platform: savings._asdict() for platform, savings in step.elsewhere.items()}
    return fields | {"files": len(step.helps)}


def _screen(screen: PlanScreen) -> dict[str, Any]:
    other = [leg._asdict() for leg in screen.route_without_plug_in] or None
    return _given(screen._asdict() | {"route": [leg._asdict() for leg in screen.route], "route_without_plug_in": other})


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def render_markdown(plan: Plan) -> str:
    lang = plan.lang
    screens = [
        [screen.name, screen.draw_calls, screen.end, screen.budget, [_leg_line(leg, lang) for leg in screen.route]]
        for screen in _routed(plan)
    ]
    by_hand = [[change.id, change.saves, change.summary, " · ".join(change.cautions)] for change in plan.by_hand]
    steps = [
        [step.id, step.saves, len(step.helps), f"{step.memory_mb:g}", step.summary, " · ".join(checks_of(step, lang))]
        for step in plan.steps
    ]
    options = [
        [option.id, _outcome(option, plan), option.summary, " · ".join(option.cautions)] for option in plan.options
    ]
    blocks = [
        f"### {as_text(headline(plan))}",
        _table(("screen" if plan.screens else "file", "now", "after", "budget", "route"), screens, lang),
        as_text(_of_the_files(plan) if plan.screens and plan.files else pointer(plan)),
        _table(("step", "saves", "files", "memory", "change", "check"), steps, lang),
        _table(("by-hand", "saves", "change", "check"), by_hand, lang),
        _table(("option", "after", "change", "cost"), options, lang),
        "\n".join(f"- {as_text(note)}" for note in (*plan.left_out, *plan.notes)),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def checks_of(step: PlanStep, lang: str) -> list[str]:
    """Its price, and its cautions."""
    return list(filter(None, [_price(step, Voice(lang)), *step.cautions]))


def _leg_line(leg: Leg, lang: str) -> str:
    who = Text(f"plan.by-{leg.by}")
    return words(lang, "plan.leg", who=who, id=_leg_name(leg, lang), summary=leg.summary, after=leg.after)


def _cell(value: object) -> str:
    return "<br>".join(map(as_text, value)) if isinstance(value, list) else as_text(str(value))


def _table(columns: Sequence[str], rows: Sequence[Sequence[object]], lang: str) -> str:
    if not rows:
        return ""
    header = [words(lang, f"plan.column-{column}") for column in columns]
    cells = [list(map(_cell, row)) for row in rows]
    return "\n".join(map(table_row, [header, ["---"] * len(columns), *cells]))
