"""The signature of a detail page, and how a known one grows by it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from model_scraper.confidence import Confidence, level_of
from model_scraper.detail.candidates import key_of
from model_scraper.detail.choice import Chosen
from model_scraper.detail.inference import Inference
from model_scraper.detail.reuse import Attempt, attempt, fingerprint_of
from model_scraper.detail.selectors import selector_of, xpath_of
from model_scraper.detail.stock import asks_for_stock
from model_scraper.detail.values import Nested
from model_scraper.document import Document
from model_scraper.signature import Layout, Signature
from model_scraper.signature.learning import newly_proved
from model_scraper.signature.looks import text_look
from model_scraper.signature.model import Profile
from model_scraper.signature.page_selectors import Declared, elements_at
from model_scraper.signature.record_selectors import RecordSelector
from model_scraper.signature.value_selectors import ValueSelector
from model_scraper.spec import Spec
from model_scraper.spec.plan import AttributePlan

Selectors = dict[str, tuple[ValueSelector, ...]]

_MOST_SELECTORS = 8  # for one attribute
_MOST_WORDS = 1_000
_LEAST_TEXTS = 12  # in the subject's block
_LEAST_CHANCE = 0.01  # of a place that is worth a selector


def signature_of(
    inference: Inference, spec: Spec, confidence: Confidence, old: Attempt | None
) -> Signature | None:
    """One that reads this page as inference did, grown from the old one if that can be; else None."""
    document, row = inference.survey.document, inference.row
    selectors: Selectors = {}
    for plan, chosen in inference.chosen.items():
        selectors[plan.key] = tuple(_selectors(document, plan, chosen))
    for plan, nested in inference.nested.items():
        selectors |= _of_nested(document, plan, nested)
    fresh = Signature(
        fingerprint_of(spec),
        (Layout((_block(inference),), tuple((key, some) for key, some in selectors.items() if some)),),
        tuple(_profile(inference, plan) for plan in inference.plans),
        confidence,
        round(inference.probability, 3),
        (),
        embedded=any(fact.datum and fact.datum.source == "state" for fact in inference.survey.others),
    )
    for signature in (*([_grown(old.signature, fresh)] if old and old.row else []), fresh):
        read = attempt(document, spec, signature)
        if read.row and all(key_of(read.row.values[key]) == key_of(row.values[key]) for key in row.values):
            seen = (*signature.markup, *sorted(read.news))[:_MOST_WORDS]
            proved = newly_proved(document, inference.plans, [row], signature.formats)
            return replace(signature, markup=seen).with_formats(proved)
    return None


def _selectors(document: Document, plan: AttributePlan, chosen: Chosen) -> Iterator[ValueSelector]:
    """Of the value's places, the likeliest that is shown and the likeliest in data. They check each other."""
    best = chosen.candidate
    places = [one for chance, one in chosen.ranked if best and one.key == best.key and chance > _LEAST_CHANCE]
    for in_data in (False, True) if best else ():
        own = [one for one in dict.fromkeys([best, *places]) if one and bool(one.fact.datum) == in_data]
        found = (selector_of(document, plan, one) for one in own)
        yield from [selector] if (selector := next(filter(None, found), None)) else []


def _of_nested(document: Document, plan: AttributePlan, nested: Nested) -> Selectors:
    datum = nested.scope and nested.scope.datum
    if not datum:
        return {}
    selectors = {plan.key: {ValueSelector(Declared(datum.source, datum.path)): None}}
    for choices in nested.choices:
        for inner, chosen in choices.items():
            if (best := chosen.candidate) and best.fact.datum:
                found = selector_of(document, inner, best, [best.fact.datum])
                selectors.setdefault(f"{plan.key}.{inner.key}", {}).update({found: None} if found else {})
    return {key: tuple(found) for key, found in selectors.items()}


def _block(inference: Inference) -> RecordSelector:
    """The element around the title, the price and the stock, in which a later page is searched for news."""
    survey = inference.survey
    watched = [plan.key for plan in inference.plans if plan.plays("price") or asks_for_stock(plan)]
    cells = [cell for key in watched for cell in inference.row.cells.get(key, ())]
    if watched:
        cells += [*survey.buttons[:1], *survey.near_amounts[:1]]
    places = [cell.node for cell in cells if cell.node.parent]
    around = survey.title.node.ancestors() if survey.title else ()
    wide = (node for node in around if node.leaf_count >= _LEAST_TEXTS or node.tag in ("main", "body"))
    block = next((node for node in wide if node.is_element and all(map(node.holds, places))), None)
    if block is None:
        return RecordSelector(xpath="/*")
    xpath = xpath_of(block.element)
    return RecordSelector(xpath=f"({xpath})[{elements_at(survey.document, xpath).index(block.element) + 1}]")


def _profile(inference: Inference, plan: AttributePlan) -> Profile:
    cells, probability = inference.row.cells.get(plan.key, []), inference.probability_of(plan)
    chosen = inference.chosen.get(plan)
    is_text = cells and plan.type.name == "string"
    return Profile(
        plan.key,
        level_of(probability),
        float(bool(cells or inference.row.values[plan.key])),
        *text_look(cells[:1]),
        probability=round(probability, 3),
        chooser=chosen.chooser if chosen else "user" if plan.attribute.pin else "model",
        fit=round(plan.name.is_told_by(cells[0].text[:100]), 2) if is_text else 0.0,
    )


def _grown(old: Signature, new: Signature) -> Signature:
    """The new selectors come first, since the old ones did not suffice here."""
    values = dict(new.layouts[0].values)
    for key, earlier in old.layouts[0].values:
        added = [selector for selector in values.get(key, ()) if selector not in earlier]
        shown_first = sorted([*added, *earlier], key=lambda one: isinstance(one.node, Declared))
        values[key] = tuple(shown_first[:_MOST_SELECTORS])
    then = {profile.name: profile for profile in old.profiles}
    return replace(
        old,
        layouts=(replace(old.layouts[0], values=tuple(values.items())),),
        profiles=tuple(_merged(then.get(profile.name, profile), profile) for profile in new.profiles),
        embedded=old.embedded or new.embedded,
    )


def _merged(old: Profile, new: Profile) -> Profile:
    """That of the first page with a value. An attribute that some pages lack is half filled."""
    kept = new if new.filled and not old.filled else old
    return replace(kept, filled=old.filled if old.filled == new.filled else 0.5)
