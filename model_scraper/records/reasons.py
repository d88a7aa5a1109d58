"""Say in a sentence why a page gave these records, or none."""

from __future__ import annotations

from model_scraper.document.nodes import class_kind
from model_scraper.records.infer import Inference
from model_scraper.records.keyed import why_no_keys
from model_scraper.records.reuse import Reading
from model_scraper.records.sets.ranking import rejection_reason
from model_scraper.spec import Spec

_LEAST_TEXT = 20


def why_none(inference: Inference | None, spec: Spec) -> tuple[str, str]:
    """The cause, as a word for stats, and the reason."""
    if (
        inference
        and inference.search.document.data
        and not inference.winner
        and not (spec.within or spec.record)
    ):
        return why_no_keys(inference.lists)
    if inference is None or inference.search.document.root.end < _LEAST_TEXT:
        return "no_text", "the page has almost no text"
    if inference.winner is not None:
        return "no_match", "no entry in the list has the nested records that the spec requires"
    if not inference.lists:
        pins = [name for name in ("within", "record") if getattr(spec, name)]
        if pins:
            return "no_list", f"the site's `{pins[-1]}` selector finds no list"
        required = ", ".join(f"`{a.name}`" for a in spec.attributes if not a.optional)
        return "no_list", f"nothing on the page repeats, so it has no list with {required}"
    best = inference.lists[0]
    unmet = [plan for plan in best.assignment.unmet if not best.assignment.ranked[plan]]
    if unmet:
        names = ", ".join(f"`{plan.key}`" for plan in unmet)
        return "no_match", f"the page's most likely list has no value that fits {names}"
    entries = f"{len(best.record_set.records)} × {class_kind(best.record_set.records[0]).replace('#', '')}"
    why = rejection_reason(best, inference.lists) or "no entry has every required attribute"
    return "no_list", f"the page's most likely list ({entries}) does not match the spec: {why}"


def why_these(reading: Reading) -> str:
    count = f"{len(reading.rows)} record{'s' * (len(reading.rows) != 1)}"
    assert reading.signature is not None
    where = " in the page's JSON" if reading.signature.embedded else ""
    way = "inferred" if reading.inference else "by the selectors in the spec's `learnt`"
    parts = [f"{count}{where}, {'by the saved signature' if reading.reused else way}"]
    parts += [reading.origin] * bool(reading.origin)
    parts += [f"{number} skipped for having no `{name}`" for name, number in reading.left_out.items()]
    if reading.change:
        parts.append(f"the saved signature no longer fits: {reading.change}")
    profiles = reading.signature.profiles
    doubtful = [f"`{one.name}`" for one in profiles if one.confidence == "doubtful"]
    if not doubtful and reading.signature.confidence == "doubtful":
        doubtful = [f"`{one.name}`" for one in profiles if one.confidence == "likely"]
    if doubtful and not reading.reused:
        parts.append(f"{', '.join(doubtful)} may be wrong")
    return "; ".join(parts)
