"""The values that an attribute could take from a page's facts, each with the words that name it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from model_scraper.detail.facts import Fact, is_inside
from model_scraper.detail.lists import entries_of, entry_text
from model_scraper.detail.markup import cues_around
from model_scraper.detail.regions import outermost
from model_scraper.detail.survey import Survey
from model_scraper.document.cells import Cell, attribute_cell, cell_of
from model_scraper.document.figures import dates_in, numbers_in
from model_scraper.document.flags import LINK as IN_LINK
from model_scraper.document.flags import STRUCK
from model_scraper.document.labels import Label
from model_scraper.document.nodes import Node
from model_scraper.document.pairs import pairs_in
from model_scraper.signature.reading import read_cells
from model_scraper.signature.text_ops import Matching
from model_scraper.signature.value_selectors import IMAGE, LINK, read_source
from model_scraper.spec.plan import AttributePlan
from model_scraper.values.dates import find_dates, find_times
from model_scraper.values.forms import EMAIL, PHONE, POSTCODE
from model_scraper.values.links import ADDRESS
from model_scraper.values.numbers import may_hold_number

# Kinds of name whose values may be known by their form alone.
SURE_FORMS = ("place", "organisation", "person", "time")
UNMISTAKABLE = ("email", "phone", "version")

_BYLINE = re.compile(r"By [A-Z]")
_LONGEST_WITH_FIGURES = 160
_LONGEST_SEARCHED = 2000
# Up to three words and the marks after them, matched on the reversed text: searching for their start is slow.
_WORDS_BEFORE = re.compile(r"[^\w\n]{0,4}((?:[^\s\d,;|·•]+[^\S\n]?){1,3})")
_WORDS_AFTER = re.compile(r"\+?[^\S\n]?(%|/?[^\W\d][^\s\d,;|·•():：]*[23²³]?(?: [^\W\d]+){0,2})(?![\w:：])")
_FORMS = {"email": EMAIL, "phone": PHONE, "postcode": POSTCODE}
_CROSS = re.compile(r"(?<![a-z])(?:times|cross|xmark|close|no|unavailable|disabled)(?![a-z]|-gut|-wrap)")


@dataclass(eq=False)
class Option:
    cell: Cell
    cues: list[Label]
    declared: bool = False
    is_label: bool = False
    items: list[Cell] | None = None
    unit: str = ""
    value: Any = None
    clues: dict[str, float] = field(default_factory=dict)


def options_for(survey: Survey, plan: AttributePlan) -> list[Option]:
    """Every reading of the attribute's type that meets its conditions."""
    if plan.many:
        return [option for option in _lists(survey, plan) if option.value]
    if plan.kind in ("link", "image"):
        options = _addresses(survey, plan)
    elif plan.kind == "text":
        options = _texts(survey, plan)
    elif plan.kind == "map":
        options = _maps(survey, plan)
    else:
        options = _figures(survey, plan)
    options = [option for option in options if option.declared or survey.is_own(option.cell.node)]
    for option in options:
        option.value = read_cells(survey.document, plan, [option.cell])[0]
    return [option for option in options if option.value is not None]


def is_named(plan: AttributePlan, cues: list[Label]) -> bool:
    return any(plan.name.match(cue.text) for cue in cues)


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


def _texts(survey: Survey, plan: AttributePlan) -> list[Option]:
    attribute = plan.attribute
    speaks_for_itself = attribute.type != "string" or attribute.conditions.regexes or attribute.example
    has_form = plan.means(*SURE_FORMS, *UNMISTAKABLE) > 0.7
    options = []
    for fact in survey.facts:
        cell = fact.cell
        own_text = not cell.node.children and not cell.attribute
        is_title = survey.is_title(cell)
        if cell.attribute == "object" or not (own_text or is_title or is_named(plan, fact.cues)):
            continue
        cues = fact.cues
        if attribute.type == "bool" and cell.end - cell.start < 60 and not fact.is_label:
            cues = [*cues, Label(cell.text.partition("(")[0], "itself")]
            cell = _crossed_out(cell) or cell
        elif own_text and (form := _form_in(plan, cell)):
            options.append(Option(form, [cue.faded(0.9) for cue in cues]))
        elif has_form and _BYLINE.match(cell.raw):
            cell = cell.part(cell.start + len("By "), cell.end)
        near = has_form and survey.nearness(cell, fact.declared) > 0.4
        if speaks_for_itself or is_title or near or is_named(plan, cues):
            options.append(Option(picked(survey, plan, cell), cues, fact.declared, fact.is_label))
    return options


def _maps(survey: Survey, plan: AttributePlan) -> list[Option]:
    """Each element with several pairs, named by the facts that hold it or that it fills."""
    named = [fact for fact in survey.facts if not fact.cell.attribute and is_named(plan, fact.cues)]
    options = [Option(fact.cell, fact.cues) for fact in named if not fact.is_label]
    cells = (
        cell_of(node) for node in survey.nodes if node.children and len(pairs_in(survey.document, node)) > 1
    )
    for cell in dict.fromkeys(filter(None, cells)):
        around = (cue.faded(0.9) for fact in named if is_inside(cell, fact.cell) for cue in fact.cues)
        options.append(Option(cell, [*cues_around(cell.node), *around]))
    return options


def _crossed_out(cell: Cell) -> Cell | None:
    """A feature that is struck through, or has a cross beside it, is one that the subject lacks."""
    row = outermost(cell.node)
    icons = (node for node in row.element.iter() if not node.text and not len(node))
    names = " ".join(f"{icon.get('class', '')} {icon.get('alt', '')}" for icon in islice(icons, 12))
    lacking = cell.node.flags & STRUCK or _CROSS.search(names)
    return attribute_cell(cell.node, "icon", "no") if lacking and not cell.attribute else None


def _form_in(plan: AttributePlan, cell: Cell) -> Cell | None:
    """The one e-mail address, phone number, postcode or time in a text, for an attribute that is such."""
    spans: Sequence[tuple[int, int]] = ()
    if form := next((pattern for kind, pattern in _FORMS.items() if plan.means(kind) > 0.8), None):
        spans = [found.span() for found in form.finditer(cell.text[:_LONGEST_SEARCHED])]
    elif plan.means("time") > 0.7 and len(cell.raw) < 80 and find_dates(cell.text):
        spans = find_times(cell.text)
    return cell.part(cell.start + spans[0][0], cell.start + spans[0][1]) if len(spans) == 1 else None


def _figures(survey: Survey, plan: AttributePlan) -> list[Option]:
    """A figure is named by the words beside it, and by each fact that holds it, the first figure most."""
    options: dict[tuple[int, int], Option] = {}
    for fact in survey.facts:
        size = fact.cell.end - fact.cell.start
        if size > _LONGEST_WITH_FIGURES or (plan.kind == "number" and not may_hold_number(fact.cell.raw)):
            continue
        if not (fact.cell.attribute or not fact.cell.node.children or is_named(plan, fact.cues)):
            continue
        cells = _figures_in(survey, plan, picked(survey, plan, fact.cell))
        for position, cell in enumerate(cells):
            key = (id(fact) if cell.attribute else id(cell.source), cell.start)
            option = options.get(key) or options.setdefault(key, _beside(cell, fact.declared))
            share = (
                (0.8 if position else 1.0) * (1.0 if size < 40 else 0.85) * (1.0 if len(cells) < 4 else 0.7)
            )
            option.cues += (cue.faded(share) for cue in fact.cues)
            if option.unit:
                named = (cue for cue in fact.cues if plan.name.match(cue.text))
                option.cues += (cue._replace(text=f"{cue.text} {option.unit}").faded(share) for cue in named)
    return list(options.values())


def _figures_in(survey: Survey, plan: AttributePlan, cell: Cell) -> list[Cell]:
    if plan.kind == "date":
        return dates_in(survey.document, cell)
    if cell.attribute and ADDRESS.match(cell.text):
        return []
    return numbers_in(survey.document, cell)


def _beside(cell: Cell, declared: bool) -> Option:
    source = cell.source
    if cell.attribute.startswith("data-"):
        return Option(cell, [])
    backwards = source[max(0, cell.start - 60) : cell.start][::-1]
    before = _WORDS_BEFORE.match(backwards)
    after = _WORDS_AFTER.match(source, cell.end)
    cues = []
    if before and (words := before[1][::-1].split()):
        # In "3 beds 2 baths", "beds" is the unit of the 3.
        taken = backwards[before.end() : before.end() + 1].isdigit() and after
        if not taken or ":" in before[0]:
            cues += [Label(" ".join(words), "words before"), Label(words[-1], "words before", 0.9)]
    if getattr(cell.found, "currency", ""):
        after = None
    unit = after[1].partition(" ")[0] if after else ""
    if after:
        cues += [Label(after[1], "unit"), Label(unit, "unit", 0.95)]
    return Option(cell, cues, declared, unit=unit)


def _addresses(survey: Survey, plan: AttributePlan) -> list[Option]:
    source = LINK if plan.kind == "link" else IMAGE
    named = [fact for fact in survey.facts if is_named(plan, fact.cues)]
    options = [
        Option(fact.cell, fact.cues, fact.declared)
        for fact in named
        if ADDRESS.fullmatch(fact.cell.text) and (fact.cell.attribute or _is_bare_url(fact.cell))
    ]
    by_node = {node: Option(cell, _address_cues(node)) for node, cell in _pointers(survey.nodes, source)}
    for fact in named:
        if (
            not fact.cell.attribute
            and (first := next(_pointers_in(survey, fact.cell, source), None)) in by_node
        ):
            by_node[first].cues += (cue for cue in fact.cues if cue.source not in ("class", "section"))
    return [*options, *by_node.values()]


def _is_bare_url(cell: Cell) -> bool:
    return cell.raw[0] != "/" and not cell.node.flags & IN_LINK


def _address_cues(node: Node) -> list[Label]:
    cues = [*cues_around(node), Label((node.text or node.get("alt") or "")[:60], "itself")]
    return [cue for cue in cues if cue.source != "path" or node.tag == "a"]


def _pointers(nodes: list[Node], source: str) -> Iterator[tuple[Node, Cell]]:
    for node in nodes:
        may_point = (
            node.tag == "a" if source == LINK else node.tag == "img" or "url(" in (node.get("style") or "")
        )
        if may_point and (cell := read_source(node, source)):
            yield node, cell


def _pointers_in(survey: Survey, cell: Cell, source: str) -> Iterator[Node]:
    holder = next((n for n in cell.node.ancestors() if n.tag == "a"), cell.node)
    inside = survey.document.nodes[holder.index : holder.last]
    return (n for n, _ in _pointers(inside, source) if n is holder or cell.start - 1 <= n.start <= cell.end)


def _lists(survey: Survey, plan: AttributePlan) -> Iterator[Option]:
    named = [fact for fact in survey.facts if is_named(plan, fact.cues) and not fact.is_label]
    options = [
        Option(fact.cell, fact.cues, fact.declared, items=_items(survey, plan, fact))
        for fact in named
        if fact.cell.attribute != "object"
    ]
    if plan.kind == "image":
        options += _galleries(survey)
    for option in options:
        read = zip(option.items or (), read_cells(survey.document, plan, option.items or []), strict=True)
        values = [value for _, value in read if value is not None]
        values = list(dict.fromkeys(values)) if plan.kind in ("link", "image") else values
        count = plan.attribute.count
        yield replace(option, value=values if count is None or len(values) in count else None)


def _items(survey: Survey, plan: AttributePlan, fact: Fact) -> list[Cell]:
    cell = fact.cell
    if plan.kind in ("link", "image"):
        if cell.attribute:
            return [item for item in fact.items or [cell] if ADDRESS.fullmatch(item.text)]
        source = LINK if plan.kind == "link" else IMAGE
        return [item for node in _pointers_in(survey, cell, source) if (item := read_source(node, source))]
    entries = [picked(survey, plan, entry_text(survey, e)) for e in fact.items or entries_of(survey, cell)]
    if plan.kind == "text":
        return entries
    return [figure for entry in entries for figure in _figures_in(survey, plan, entry)[:1]]


def _galleries(survey: Survey) -> Iterator[Option]:
    """Pictures that stand alike, with no more than a few texts between them."""
    groups: dict[tuple[int, Node], list[Cell]] = defaultdict(list)
    for node, cell in _pointers(survey.nodes, IMAGE):
        holder = node
        while holder.parent and holder.parent.stop - holder.parent.first <= 3 and holder.parent.parent:
            holder = holder.parent
        groups[node.path, holder if holder is not node else node.parent or node].append(cell)
    for cells in groups.values():
        yield Option(cells[0], _address_cues(cells[0].node), items=cells)
