"""A detail page's record and why each value was chosen, for a terminal."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from model_scraper.detail import DetailAnalysis
from model_scraper.detail.candidates import Candidate
from model_scraper.detail.choice import Chosen, value_offer
from model_scraper.detail.inference import Inference
from model_scraper.detail.selectors import selector_of
from model_scraper.explain.reasons import value_reasons
from model_scraper.explain.terminal import STYLES, heading, indented
from model_scraper.redaction import redacted
from model_scraper.scoring import shipped_detail_model
from model_scraper.signature.page_selectors import PagePath
from model_scraper.spec.plan import AttributePlan
from model_scraper.wording import brief, percent, printable

_MOST_VALUES = 3
_LEAST_PROBABILITY = 0.005
_LONGEST_VALUE = 70


def detail_text(url: str, analysis: DetailAnalysis[Any], rendered: bool = False) -> Group:
    """``analysis`` had no known signature."""
    level = analysis.confidence
    verdict = (f"{level.capitalize()}: ", f"bold {STYLES[level]}")
    verdict = ("No record: ", "bold red") if analysis.record is None else verdict
    lines: list[RenderableType] = [
        Text(printable(redacted(url)) + " (rendered)" * rendered, "dim"),
        Text.assemble(verdict, printable(analysis.reason)),
        Text(f"Probability that the page is about one such record: {percent(analysis.probability)}", "dim"),
    ]
    if analysis.values:
        lines.append(
            Text.assemble(
                heading("Why these values"),
                ("  (to use a value, add its line under sites.HOST.attributes)", "dim"),
            )
        )
    inference = analysis.inference
    chosen = {plan.key: (plan, one) for plan, one in inference.chosen.items()} if inference else {}
    for name, value in analysis.values.items():
        own = analysis.attribute_confidence.get(name, "doubtful")
        sureness = f"{own} {percent(analysis.attribute_probability.get(name) or 0)}", STYLES[own]
        shown = "no value" if value in (None, []) else brief(value, _LONGEST_VALUE)
        lines.append(Text.assemble("\n  ", (printable(name), "bold"), "  ", sureness, "  ", shown))
        if inference and name in chosen:
            lines += _choice(inference, *chosen[name])
    return Group(*lines)


def _choice(inference: Inference, plan: AttributePlan, chosen: Chosen) -> Iterator[RenderableType]:
    if chosen.candidate:
        yield indented(_reasons(inference, plan, chosen), 4, "dim")
    values: dict[str, tuple[float, Candidate]] = {}
    for chance, candidate in chosen.ranked:
        so_far, first = values.get(candidate.key, (0.0, candidate))
        values[candidate.key] = so_far + chance, first
    for chance, candidate in sorted(values.values(), key=lambda pair: -pair[0])[:_MOST_VALUES]:
        if chance >= _LEAST_PROBABILITY or not chosen.candidate:
            yield indented(f"{percent(chance):>4}  {brief(candidate.value, _LONGEST_VALUE)}", 4)
            # Never wrapped, since it is there to be copied.
            place = printable(_place(inference, plan, candidate))
            yield Text(" " * 10 + place, "cyan", no_wrap=True, overflow="ignore")


def _reasons(inference: Inference, plan: AttributePlan, chosen: Chosen) -> str:
    """What spoke for this value and against it."""
    candidates = [candidate for _, candidate in chosen.ranked]
    offer = value_offer(inference.survey, inference.plans, {plan: candidates})
    entry = next(at for at, candidate in enumerate(candidates) if candidate is chosen.candidate)
    return value_reasons(shipped_detail_model().values.reasons(offer, entry))


def _place(inference: Inference, plan: AttributePlan, candidate: Candidate) -> str:
    """The pin that gives this value, or else where it stands."""
    selector = selector_of(inference.survey.document, plan, candidate)
    if selector is None:
        return f"in a <{candidate.cell.node.element.tag}>"
    node = selector.node
    if not isinstance(node, PagePath) or selector.source or any(op.by_position for op in selector.ops):
        return selector.describe()
    if candidate.cell.text != candidate.cell.node.text and not candidate.cell.found:
        return selector.describe()
    element = candidate.cell.node.element
    alike = element.xpath(node.xpath)
    if not isinstance(alike, list) or element not in alike:
        return selector.describe()
    xpath = node.xpath if plan.many or alike[0] is element else f"({node.xpath})[{alike.index(element) + 1}]"
    return f"{json.dumps(plan.key, ensure_ascii=False)}: {json.dumps({'xpath': xpath}, ensure_ascii=False)}"
