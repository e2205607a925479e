"""The plan as the page's scripts read it."""

import re
import shlex
from collections.abc import Mapping

from dclint.catalogue import words
from dclint.model.plan import Plan, PlanOption, PlanStep
from dclint.report.escape import printable
from dclint.report.html.content import asset_of
from dclint.report.html.gallery import Gallery
from dclint.report.html.looks import Json


def plan_content(plan: Plan, gallery: Gallery) -> Json:
    unit = "html.plan-unit" if plan.steps else "html.plan-unit-no-steps"
    return {
        "total": plan.draw_calls,
        "after": plan.after,
        "unit": words(plan.lang, unit, total=plan.draw_calls),
        "steps": [_step(step, gallery, plan.lang) for step in plan.steps],
        "options": [_option(option, plan.lang) for option in plan.options],
        "screens": [{"name": printable(screen.name), "after": screen.after} for screen in plan.screens],
        "notes": [printable(note) for note in plan.notes],
    }


def _step(step: PlanStep, gallery: Gallery, lang: str) -> Json:
    facts = [words(lang, "html.step-files", count=len(step.helps))]
    if step.memory_mb:
        facts.append(words(lang, "html.step-memory", megabytes=step.memory_mb))
    if step.cautions:
        facts.append(words(lang, "html.step-cautions", count=len(step.cautions)))
    return {
        "saves": step.saves,
        "summary": printable(step.summary),
        "command": printable(_command(step.id)),
        "facts": facts,
        "cautions": [printable(caution) for caution in step.cautions],
        "assets": [asset_of(path, gallery) for path in step.assets],
        "screens": _counts(step.screens),
        "files": _counts(step.helps),
        "edits": [printable(path) for path in step.edits],
    }


def _command(step_id: str) -> str:
    """An id may hold the name of a folder, which a shell must take as text."""
    if re.fullmatch(r"[\w:/.@-]+", step_id):
        return f"dclint fix --step {step_id}"
    if re.fullmatch(r"[\w:/.@ ()-]+", step_id):
        return f'dclint fix --step "{step_id}"'  # cmd.exe knows no other quotes
    return f"dclint fix --step {shlex.quote(step_id)}"


def _option(option: PlanOption, lang: str) -> Json:
    cautions = [printable(caution) for caution in option.cautions]
    if option.after_worn is not None:
        cautions.append(words(lang, "html.option-worn", total=option.after_worn))
    return {
        "after": option.after,
        "summary": printable(option.summary),
        "cautions": cautions,
        "screens": _counts(option.screens),
    }


def _counts(by_name: Mapping[str, int]) -> list[Json]:
    return [{"name": printable(name), "count": count} for name, count in by_name.items()]
