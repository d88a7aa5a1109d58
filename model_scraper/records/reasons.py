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
        return "no_text", "the page has next to no text"
    if inference.winner is not None:
        return "no_match", "no record of the list holds the nested records that the spec requires"
    if not inference.lists:
        pins = [name for name in ("within", "record") if getattr(spec, name)]
        if pins:
            return "no_list", f"the site's `{pins[-1]}` selector finds no list"
        required = ", ".join(f"`{a.name}`" for a in spec.attributes if not a.optional)
        return "no_list", f"nothing on the page repeats, so no list holds {required}"
    best = inference.lists[0]
    unmet = [plan for plan in best.assignment.unmet if not best.assignment.ranked[plan]]
    if unmet:
        return (
            "no_match",
            f"no text fits {', '.join(f'`{plan.key}`' for plan in unmet)} in the page's likeliest list",
        )
    entries = f"{len(best.record_set.records)} × {class_kind(best.record_set.records[0]).replace('#', '')}"
    why = rejection_reason(best, inference.lists) or "no entry is whole"
    return "no_list", f"the page's likeliest list ({entries}) was refused: {why}"


def why_these(reading: Reading) -> str:
    count = f"{len(reading.rows)} record{'s' * (len(reading.rows) != 1)}"
    assert reading.signature is not None
    where = " in the page's JSON" if reading.signature.embedded else ""
    way = "inferred" if reading.inference else "as the spec has learnt them"
    parts = [f"{count}{where}, {'by the known signature' if reading.reused else way}"]
    parts += [reading.origin] * bool(reading.origin)
    parts += [f"{number} left out for lack of `{name}`" for name, number in reading.left_out.items()]
    if reading.change:
        parts.append(f"the known signature no longer fits: {reading.change}")
    profiles = reading.signature.profiles
    doubtful = [f"`{one.name}`" for one in profiles if one.confidence == "doubtful"]
    if not doubtful and reading.signature.confidence == "doubtful":
        doubtful = [f"`{one.name}`" for one in profiles if one.confidence == "likely"]
    if doubtful and not reading.reused:
        parts.append(f"nothing settles {', '.join(doubtful)}")
    return "; ".join(parts)
