"""The texts that an attribute could take: named, near the title, or saying what they are."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from model_scraper.detail.breadcrumbs import TRAIL
from model_scraper.detail.facts import Fact
from model_scraper.detail.regions import outermost
from model_scraper.detail.stock import asks_for_stock, is_offer_to_buy, names_stock
from model_scraper.detail.survey import Survey
from model_scraper.document.cells import Cell, attribute_cell, cell_of, tidy
from model_scraper.document.flags import CONTROL, PREFORMATTED, STRUCK
from model_scraper.document.labels import Label
from model_scraper.document.nodes import Node
from model_scraper.document.titles import likeness, title_key
from model_scraper.signature.text_ops import SEPARATORS, Matching, Piece
from model_scraper.spec.plan import AttributePlan
from model_scraper.values.dates import find_dates, find_times
from model_scraper.values.forms import EMAIL, PHONE, POSTCODE

_FORMS = {"email": EMAIL, "phone": PHONE, "postcode": POSTCODE}
_CROSS = re.compile(r"(?<![a-z])(?:times|cross|xmark|close|no|unavailable|disabled)(?![a-z]|-gut|-wrap)")
_CODE = re.compile(r"(?<![^\s#:(])[A-Za-z./-]*\d[\w./-]{2,}(?<![./-])")
_QUANTITY_END = re.compile(r"[^\S\n]?[^\s\d,;|·•()]{1,12}(?<![.:])")
_LONGEST_SEARCHED = 2000
_LONGEST_TELLING = 60
_NEAR = 4, 14  # texts before and after the title
_WITHIN_REACH = 10, 200
_OWN_LABELS = ("label", "header")
_MOST_TELLING = 6


def text_facts_for(survey: Survey, plan: AttributePlan, named: list[Fact]) -> Iterator[Fact]:
    attribute = plan.attribute
    if own := [fact for fact in named if plan.plays("title") and _replaces_title(survey, plan, fact)]:
        yield from own
        return
    facts = [fact for fact in named if fact.labels[0] != TRAIL]
    if asks_for_stock(plan):
        cells = (*survey.notices, *survey.buttons) if attribute.type == "bool" else survey.notices
        facts += (survey.fact_at(c) for c in cells if attribute.type == "bool" or c.attribute != "class")
        facts += (fact for text, own in survey.by_label.items() if names_stock(text) > 0.7 for fact in own)
    elif attribute.type == "bool":
        facts += _listed_features(survey, plan)
    elif attribute.type == "currency":
        facts += (survey.fact_at(whole) for cell in survey.plain_amounts if (whole := _with_sign(cell)))
    elif not any(
        plan.name.match(one.text) > 0.95 for f in named for one in f.labels if one.source == "label"
    ):
        facts += _unnamed(survey, plan, named)
    if attribute.type == "string":
        facts += map(survey.fact_at, survey.titles)
    if attribute.conditions.regexes or attribute.type == "hex" or attribute.example:
        facts += _fitting(survey, plan)
    if asks_for_stock(plan) and attribute.type == "string":
        facts = [fact for fact in facts if not is_offer_to_buy(fact.cell)]
    is_plain = attribute.type == "string" and not plan.picks
    for fact in dict.fromkeys(facts):
        cell = picked(survey, plan, fact.cell)
        yield fact if cell is fact.cell else Fact(cell, fact.labels, None, fact.datum, fact.is_label)
        if is_plain and (form := _form_in(plan, fact.cell)) and form[:3] != cell[:3]:
            yield Fact(form, [label.faded(0.9) for label in fact.labels], None, fact.datum)


def picked(survey: Survey, plan: AttributePlan, cell: Cell) -> Cell:
    """What a pattern's group picks; or, where no pattern fits the whole cell, a piece that fits."""
    patterns = plan.attribute.conditions.regexes
    if not patterns or plan.attribute.type == "bool" or cell.end - cell.start > _LONGEST_SEARCHED:
        return cell
    for pattern in patterns:
        if pattern.find(cell.text):
            pieces = Matching(pattern.source, False).apply(survey.document, cell) if pattern.picks else []
            return next(iter(pieces), cell)
    loose = (piece for p in patterns for piece in Matching(p.source, True).apply(survey.document, cell))
    return next(loose, cell) if plan.kind == "text" else cell


def _replaces_title(survey: Survey, plan: AttributePlan, fact: Fact) -> bool:
    """Under a heading such as "View product", the record's name is a field like any other."""
    if not any(
        text.casefold() == plan.key.casefold() and source in _OWN_LABELS for text, source, _ in fact.labels
    ):
        return False
    node, regions = fact.cell.node, survey.regions
    is_below = 0 < regions.distance(node) <= _NEAR[1] and not regions.headings_between(node)
    is_field = is_below and not node.flags & PREFORMATTED and not plan.picks
    return is_field and not likeness(title_key(fact.cell.text), survey.title_key)


def _unnamed(survey: Survey, plan: AttributePlan, named: list[Fact]) -> Iterator[Fact]:
    """What no label names may stand near the title, say what it is, or be the site's own name."""
    for fact in _facts_of(survey, survey.regions.around_title(*_NEAR)):
        if not fact.cell.node.flags & CONTROL:
            yield fact
            yield from _pieces(survey, fact)
    texts = survey.regions.around_title(*_WITHIN_REACH)
    short = [text for text in texts if text.size < _LONGEST_TELLING]
    if any(plan.means(kind) > 0.8 for kind in _FORMS):
        yield from (fact for fact in _facts_of(survey, texts) if _form_in(plan, fact.cell))
    told = (text for text in short if plan.name.is_told_by(text.text) > 0.45)
    yield from _facts_of(survey, list(islice(told, _MOST_TELLING)))
    if plan.means("measure") > 0.7:
        whole = [f.cell for f in named if _is_labelled(plan, f) and len(f.cell.raw) < _LONGEST_TELLING]
        quantities = _quantities(survey, plan)
        yield from islice((f for f in quantities if not any(map(f.cell.overlaps, whole))), _MOST_TELLING)
    yield from (
        f for f in survey.others if f.datum and f.datum.path in (("name",), ("site_name",), ("site",))
    )


def _is_labelled(plan: AttributePlan, fact: Fact) -> bool:
    return any(plan.name.match(text) > 0.8 for text, source, _ in fact.labels if source in ("label", "pair"))


def _facts_of(survey: Survey, texts: list[Node]) -> Iterator[Fact]:
    return (survey.fact_at(cell) for text in texts if (cell := cell_of(text)))


def _pieces(survey: Survey, fact: Fact) -> Iterator[Fact]:
    """The parts of a line such as "Acme · Berlin · Full time"."""
    cell = fact.cell
    for separator in ("bar", "dash") if cell.end - cell.start < 2 * _LONGEST_TELLING else ():
        if SEPARATORS[separator].search(cell.source, cell.start, cell.end):
            spans = Piece(separator, 0).spans(survey.document, cell)[:5]
            labels = [label.faded(0.6) for label in fact.labels]
            yield from (Fact(piece, labels) for span in spans if (piece := tidy(cell, *span)))
            return


def _quantities(survey: Survey, plan: AttributePlan) -> Iterator[Fact]:
    """Each figure with its unit, where the words beside it name the attribute: "1200 W"."""
    for fact in survey.numbers:
        cell = fact.cell
        beside = [label for label in fact.labels if label.source in ("unit", "words before")]
        if not cell.attribute and any(plan.name.match(label.text) > 0.4 for label in beside):
            unit = _QUANTITY_END.match(cell.source, cell.end)
            yield Fact(cell.part(cell.start, unit.end() if unit else cell.end), beside)


def _fitting(survey: Survey, plan: AttributePlan) -> Iterator[Fact]:
    """The texts that a pattern fits, and those that are the example itself."""
    patterns, example = plan.attribute.conditions.regexes, plan.attribute.example
    for fact in survey.facts:
        cell = fact.cell
        if (cell.attribute or not cell.node.children) and cell.end - cell.start <= _LONGEST_SEARCHED:
            text = picked(survey, plan, cell).text
            if plan.attribute.type == "hex" or text in example or any(p.find(text) for p in patterns):
                yield fact


def _listed_features(survey: Survey, plan: AttributePlan) -> Iterator[Fact]:
    """A text that is the attribute's name says yes, unless it is struck through or has a cross beside it."""
    for fact in _facts_of(survey, [text for text in survey.regions.texts if text.size < _LONGEST_TELLING]):
        name = fact.cell.text.partition("(")[0]
        if not fact.is_label and plan.name.match(name) > 0.4:
            yield Fact(_crossed_out(fact.cell) or fact.cell, [*fact.labels, Label(name, "itself")])


def _crossed_out(cell: Cell) -> Cell | None:
    row = outermost(cell.node)
    icons = (node for node in row.element.iter() if not node.text and not len(node))
    names = " ".join(f"{icon.get('class', '')} {icon.get('alt', '')}" for icon in islice(icons, 12))
    return (
        attribute_cell(cell.node, "icon", "no") if cell.node.flags & STRUCK or _CROSS.search(names) else None
    )


def _with_sign(amount: Cell) -> Cell | None:
    """The smallest element that shows the amount's currency."""
    holders = islice(amount.node.lineage(), 3)
    return next((cell_of(node) for node in holders if amount.found.currency in node.text), None)


def _form_in(plan: AttributePlan, cell: Cell) -> Cell | None:
    """The one e-mail address, phone number, postcode, time or code in a longer text."""
    spans: Sequence[tuple[int, int]] = ()
    if form := next((pattern for kind, pattern in _FORMS.items() if plan.means(kind) > 0.8), None):
        spans = [found.span() for found in form.finditer(cell.text[:_LONGEST_SEARCHED])]
    elif plan.means("time") > 0.7 and len(cell.raw) < 80 and find_dates(cell.text):
        spans = find_times(cell.text)
    elif plan.means("code") > 0.7 and len(cell.raw) < _LONGEST_TELLING:
        spans = [found.span() for found in _CODE.finditer(cell.text)][:1]
    if len(spans) != 1:
        return None
    return cell.part(cell.start + spans[0][0], cell.start + spans[0][1])
