"""One file: from its frame to its findings, in words."""

import os
from collections import Counter

from dclint import catalogue
from dclint.checks import RULE_ORDER, check_of
from dclint.checks.shared.inspection import Inspection
from dclint.checks.shared.pricing import Priced, achievable, one_for_each_break, price
from dclint.files.cache import digest
from dclint.files.disk import shown
from dclint.model.batching import Batch, count
from dclint.model.change import Move
from dclint.model.draw_list import DrawList
from dclint.model.geometry import EVERYWHERE
from dclint.model.globs import matches
from dclint.model.resorting import resort
from dclint.model.result import BatchResult, Drawn, FileResult, Finding
from dclint.model.settings import Settings
from dclint.model.text import Text


def analyse(draw_list: DrawList, settings: Settings, root: str, with_batches: bool) -> FileResult:
    resort(draw_list, settings.resorted)
    inspection = Inspection(draw_list, settings)
    found = draw_list.batcher.batches(draw_list.items)
    calls = count(found) | draw_list.extra_counts(found)
    elsewhere = {
        name: count(each.batches(each.settle(draw_list.items)))["total"] for name, each in draw_list.elsewhere.items()
    }

    kept, exemptions_used = [], set()
    for each in priced_findings(inspection):
        lines = _exemptions_of(each, settings)
        exemptions_used.update(lines)
        kept += [] if lines else [each]
    wording = _Wording(draw_list, settings, root)
    findings = [wording.finding(each) for each in sorted(kept, key=lambda each: each.suggestion.node.written_as)]
    return FileResult(
        path=wording.path(draw_list.path),
        engine=draw_list.traits.name,
        platform=settings.platform,
        draw_calls=calls,
        achievable=achievable(kept, inspection.recount),
        assumptions=list(dict.fromkeys(catalogue.say(text, settings.lang) for text in draw_list.assumptions)),
        findings=sorted(findings, key=lambda finding: -finding.extra_draw_calls),
        elsewhere={
            name: total for name, total in elsewhere.items() if total != calls["total"] and name != settings.platform
        },
        budget=catalogue.budget(settings),
        exemptions_used=sorted(exemptions_used),
        batches=[_batch(batch) for batch in found if batch.calls] if with_batches else None,
    )


def priced_findings(inspection: Inspection) -> list[Priced]:
    engine, enabled = inspection.draw_list.traits.name, inspection.settings.rules
    rules = [rule for rule in RULE_ORDER if rule in enabled and engine in catalogue.rules()[rule]["engines"]]
    return one_for_each_break(
        [each for rule in rules for each in price(rule, check_of(rule)(inspection), inspection.recount)]
    )


def _exemptions_of(priced: Priced, settings: Settings) -> list[int]:
    applicable = (each for each in settings.exemptions if each.rule in ("", priced.rule))
    return [each.line for each in applicable if matches(each.node, priced.suggestion.node.path)]


def _batch(batch: Batch) -> BatchResult:
    head = batch.items[0]
    texture = f"dynamic atlas {head.page}" if head.page else head.texture.name if head.texture else ""
    drawn = [
        Drawn(item.id, item.node.path, item.kind, None if item.box is EVERYWHERE else item.box, item.node.identity)
        for item in batch.items
    ]
    return BatchResult(batch.calls, batch.reason, head.stage, head.material.name, texture, drawn)


class _Wording:
    def __init__(self, draw_list: DrawList, settings: Settings, root: str) -> None:
        self._draw_list = draw_list
        self._settings = settings
        self._root = root
        self._identities: Counter[str] = Counter()

    def path(self, path: str) -> str:
        return shown(os.path.join(self._root, path))

    def finding(self, priced: Priced) -> Finding:
        draw_list, lang, suggestion = self._draw_list, self._settings.lang, priced.suggestion
        node, crossing, source = suggestion.node, priced.outcome.crossing if priced.cost else None, suggestion.source
        message, advice = suggestion.message, priced.remedy.advice
        if (
            source is None
            and node.file != draw_list.path
            and all(each.node.file == node.file for each in suggestion.items)
        ):
            source = draw_list.locate(node.file, node.entry)
            if message.values.get("prefab") != node.file:
                message = Text("finding.in-prefab", message=message, prefab=node.file)
        if crossing:
            message = Text("finding.crossing", message=message, first=crossing[0].node, second=crossing[1].node)
        elif any(isinstance(step, Move) for step in priced.remedy.changes):
            advice = Text("move.harmless", advice=advice)
        if suggestion.aside:
            advice = Text("finding.aside", advice=advice, aside=suggestion.aside)
        place, identity = draw_list.locate(draw_list.path, node.written_as), self._identity(priced)
        voice = catalogue.Voice(lang, draw_list.traits.name)
        return Finding(
            rule=priced.rule,
            severity=self._settings.rules[priced.rule]["severity"] if priced.cost and not crossing else "info",
            extra_draw_calls=priced.cost,
            node=node.path,
            related=[other.path for other in suggestion.related],
            line=place.line,
            column=place.column,
            message=voice.say(message),
            remedy=voice.say(advice),
            fingerprint=_hashed(f"{draw_list.path} {identity}"),
            identity=identity,
            likely=suggestion.likely,
            fix=draw_list.fixable(priced.remedy) if priced.cost and not crossing else None,
            source=source._replace(path=self.path(source.path)) if source else None,
            node_id="" if draw_list.is_prefab or node.file != draw_list.path else node.key,
            items=[item.id for item in suggestion.items],
            path=self.path(draw_list.path),
            mends=sorted(priced.outcome.healed),
        )

    def _identity(self, priced: Priced) -> str:
        subject = priced.suggestion.about or priced.suggestion.node.identity
        subject = f"{priced.rule} {priced.suggestion.likely} {subject}"
        self._identities[subject] += 1
        return f"{priced.rule}:{_hashed(f'{subject} {self._identities[subject]}')[:12]}"


def _hashed(text: str) -> str:
    return digest(text.encode(errors="replace"))
