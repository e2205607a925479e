"""The plan as the page's scripts read it."""

from collections.abc import Mapping, Sequence

from dclint.catalogue import Voice, words
from dclint.lint.shell import as_argument
from dclint.model.plan import BY_FIX, BY_HAND, HandChange, Leg, Plan, PlanOption, PlanScreen, PlanStep
from dclint.model.text import Text
from dclint.report.html.content import Json, foldable, tiles_of
from dclint.report.html.gallery import Gallery
from dclint.report.plan import checks_of, counts_of, headline, pointer
from dclint.report.style import printable


def plan_content(plan: Plan, gallery: Gallery) -> Json:
    unit = "html.plan-unit" if plan.steps else "html.plan-unit-no-steps"
    return {
        "total": plan.draw_calls,
        "after": plan.after,
        "unit": words(plan.lang, unit, total=plan.draw_calls, files=plan.files),
        "facts": _memory(sum(step.memory_mb for step in plan.steps), plan.lang),
        "steps": [_step(step, plan, gallery) for step in plan.steps],
        "byHand": [_hand_change(change, plan.lang) for change in plan.by_hand],
        "options": [_option(option, plan) for option in plan.options],
        "headline": headline(plan) if plan.screens else pointer(plan),
        "screens": [_route(screen, plan.lang) for screen in plan.screens],
        "costliest": [_route(file, plan.lang) for file in plan.costliest if file.route],
        "notes": [foldable(note) for note in plan.notes],
    }


def _memory(megabytes: float, lang: str) -> list[str]:
    return [words(lang, "html.memory", megabytes=megabytes)] if round(megabytes, 1) else []


def _route(screen: PlanScreen, lang: str) -> Json:
    remark = ""
    if screen.end > screen.budget:
        remark = words(lang, "html.falls-short")
    elif screen.without_plug_in is not None:
        remark = words(lang, "html.without-plug-in", least=screen.without_plug_in)
    legs = [_leg(leg, lang) for leg in screen.route]
    return {"name": printable(screen.name), "end": screen.end, "legs": legs, "remark": remark}


def _leg(leg: Leg, lang: str) -> Json:
    return {
        "after": leg.after,
        "facts": [words(lang, f"plan.by-{leg.by}"), *_memory(leg.memory_mb, lang), *_to_check(leg.cautions, lang)],
        "summary": foldable(leg.summary),
        "file": printable(_file_in(leg.id)) if leg.by == BY_HAND else "",
        "command": _command(leg.id) if leg.by == BY_FIX else "",
        "cautions": list(map(foldable, leg.cautions)),
    }


def _to_check(cautions: Sequence[str], lang: str) -> list[str]:
    return [words(lang, "html.step-cautions", count=len(cautions))] if cautions else []


def _change(change: PlanStep | HandChange, facts: list[str], lang: str) -> Json:
    files = [words(lang, "html.step-files", count=len(change.helps))] if change.helps else []
    return {
        "saves": change.saves,
        "summary": foldable(change.summary),
        "facts": [*files, *facts, *_to_check(change.cautions, lang)],
        "cautions": list(map(foldable, change.cautions)),
        "screens": _counts(change.screens),
        "files": _counts(change.helps),
    }


def _hand_change(change: HandChange, lang: str) -> Json:
    return _change(change, [words(lang, f"html.effort-{change.effort}")], lang) | {
        "file": printable(_file_in(change.id))
    }


def _file_in(id_of_hand_change: str) -> str:
    return id_of_hand_change.partition(":")[2]


def _step(step: PlanStep, plan: Plan, gallery: Gallery) -> Json:
    lang = plan.lang
    facts = _memory(step.memory_mb, lang)
    if earlier := [number for number, other in enumerate(plan.steps, 1) if other.id in step.needs]:
        facts.append(Voice(lang, whole_lists=True).say(Text("html.step-needs", numbers=earlier)))
    return _change(step, facts, lang) | {
        "cautions": list(map(foldable, checks_of(step, lang))),
        "command": _command(step.id),
        "images": tiles_of(step.assets, gallery),
        "edits": [printable(path) for path in step.edits],
    }


def _command(step_id: str) -> str:
    """An id may hold the name of a folder, which a shell must take as text."""
    return f"dclint fix --step {as_argument(step_id)}"


def _option(option: PlanOption, plan: Plan) -> Json:
    before, after = counts_of(option, plan)
    outcome = "html.option-on-screens" if plan.screens else "html.option-on-files"
    costs = [words(plan.lang, "plan.costs", cost=caution) for caution in option.cautions]
    if option.after_worn is not None:
        costs.append(words(plan.lang, "html.option-worn", total=before))
    return {
        "saves": before - after,
        "outcome": words(plan.lang, outcome, total=before, after=after),
        "summary": foldable(option.summary),
        "cautions": list(map(foldable, costs)),
        "screens": _counts(option.screens),
    }


def _counts(by_name: Mapping[str, int]) -> list[Json]:
    return [{"name": printable(name), "count": count} for name, count in by_name.items()]
