"""The values that an attribute could take on a page."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from model_scraper.detail.entries import entries_of, entry_text
from model_scraper.detail.facts import Fact, is_inside
from model_scraper.detail.figures import figure_facts, figures_in
from model_scraper.detail.markup import labels_around
from model_scraper.detail.pointers import galleries, pointer_facts, pointers_in
from model_scraper.detail.survey import Survey
from model_scraper.detail.texts import picked, text_facts_for
from model_scraper.document.cells import Cell, cell_of
from model_scraper.document.flags import HIDDEN
from model_scraper.document.pairs import pairs_in
from model_scraper.signature.reading import read_cells
from model_scraper.spec.plan import AttributePlan
from model_scraper.values.links import ADDRESS

_MOST = 32
_MOST_TRIED = 400
_MOST_OF_ONE_VALUE = 4
_MOST_ITEMS = 500
_NAMED = 0.12
_WELL_NAMED = 0.8
_LONGEST_REST = 1_500
_AROUND = 10
_AND = re.compile(r" (?:and|&|und|et) ")


@dataclass(eq=False, slots=True)
class Candidate:
    fact: Fact
    value: Any
    cells: list[Cell]  # the one that it was read from, or a list's
    key: str  # the same for equal values

    @property
    def cell(self) -> Cell:
        return self.fact.cell


def candidates_for(survey: Survey, plan: AttributePlan) -> list[Candidate]:
    """The best named and nearest readings of the attribute's type that meet its conditions."""
    named = named_facts(survey, plan)
    facts = dict.fromkeys(_facts_for(survey, plan, named))
    found: list[Candidate] = []
    counts: Counter[str] = Counter()
    for fact in sorted(facts, key=lambda fact: -_promise(survey, plan, fact))[:_MOST_TRIED]:
        if plan.attribute.label_detection and _is_template(survey, fact):
            continue
        if candidate := _read(survey, plan, fact):
            counts[candidate.key] += 1
            if counts[candidate.key] <= _MOST_OF_ONE_VALUE * (1 + (plan.attribute.type == "bool")):
                found.append(candidate)
            if len(found) == _MOST:
                break
    return _without_openings(plan, found) if plan.plays("long_text") and not plan.many else found


def _without_openings(plan: AttributePlan, found: list[Candidate]) -> list[Candidate]:
    """The first paragraph of a well named text is not that text."""
    wholes = [one.cell for one in found if not one.cell.attribute and naming_of(plan, one.fact) > _WELL_NAMED]

    def is_opening(cell: Cell) -> bool:
        return any(
            cell[:2] == whole[:2] and cell.end < whole.end < cell.end + _LONGEST_REST for whole in wholes
        )

    return [one for one in found if not is_opening(one.cell)]


def named_facts(survey: Survey, plan: AttributePlan) -> list[Fact]:
    match = plan.name.match
    named = (fact for text, facts in survey.by_label.items() if match(text) > _NAMED for fact in facts)
    return list(dict.fromkeys(named))


def naming_of(plan: AttributePlan, fact: Fact) -> float:
    """How well the best of its labels names the attribute."""
    match = plan.name.match
    return max([match(text) * strength for text, _, strength in fact.labels], default=0.0)


def _promise(survey: Survey, plan: AttributePlan, fact: Fact) -> float:
    """It only decides which candidates the model gets to see."""
    cell = fact.cell
    is_money = plan.plays("price") and getattr(cell.found, "is_amount", False)
    is_unseen = cell.node.flags & HIDDEN or cell.attribute.startswith("data-")
    nearness = survey.nearness(fact) + survey.titles.get(cell, 0) + bool(fact.datum) / 3
    return naming_of(plan, fact) + nearness / 2 + is_money / 2 - bool(is_unseen) / 5


def _facts_for(survey: Survey, plan: AttributePlan, named: list[Fact]) -> Iterable[Fact]:
    if plan.many:
        lists = [fact for fact in named if not fact.is_label]
        return [*lists, *galleries(survey)] if plan.kind == "image" else lists
    if plan.kind in ("link", "image"):
        return pointer_facts(survey, plan, named)
    if plan.kind == "map":
        return _maps(survey, named)
    if plan.kind == "text":
        return text_facts_for(survey, plan, named)
    if plan.picks:
        pieces = (Fact(picked(survey, plan, f.cell), f.labels, None, f.datum) for f in survey.facts)
        return figure_facts(survey.document, list(pieces), plan.kind)
    figures = survey.numbers if plan.kind == "number" else survey.dates
    return (f for f in figures if not _is_for_machines(f) or naming_of(plan, f) > 2 * _NAMED)


def _is_for_machines(fact: Fact) -> bool:
    return fact.datum is not None or fact.cell.attribute.startswith(("data-", "value"))


def _maps(survey: Survey, named: list[Fact]) -> Iterator[Fact]:
    """Each element with several pairs, named by the facts that hold it or that it fills."""
    named = [fact for fact in named if not fact.cell.attribute and not fact.is_label]
    yield from named
    holders = (n for n in survey.nodes if n.children and len(pairs_in(survey.document, n)) > 1)
    for cell in dict.fromkeys(filter(None, map(cell_of, holders))):
        around = (label.faded(0.9) for fact in named if is_inside(cell, fact.cell) for label in fact.labels)
        yield Fact(cell, [*labels_around(cell.node), *around])


def _read(survey: Survey, plan: AttributePlan, fact: Fact) -> Candidate | None:
    if (fact.datum and not fact.datum.texts) or (not plan.many and _is_passed_over(fact)):
        return None
    cells = _items(survey, plan, fact)[:_MOST_ITEMS] if plan.many else [fact.cell]
    read = zip(cells, read_cells(survey.document, plan, cells), strict=True)
    pairs = [(cell, value) for cell, value in read if value is not None]
    if not pairs:
        return None
    cells, values = [cell for cell, _ in pairs], [value for _, value in pairs]
    if plan.attribute.count is None:
        return Candidate(fact, values[0], cells, key_of(values[0]))
    values = list(dict.fromkeys(values)) if plan.kind in ("link", "image") else values
    return Candidate(fact, values, cells, key_of(values)) if len(values) in plan.attribute.count else None


def _is_passed_over(fact: Fact) -> bool:
    """A drop-down's list of options, which stands for its first, where the drop-down shows another."""
    if fact.cell.attribute != "option" or not fact.items:
        return False
    options = list(fact.cell.node.element.iter("option"))
    shown = next((option for option in options if option.get("selected") is not None), options[0])
    return " ".join((shown.text or "").split()) != fact.cell.text


def key_of(value: Any) -> str:
    """The value in a form that ignores case, white space and the zeros of a decimal."""
    if isinstance(value, list):
        return "\n".join(map(key_of, value))
    is_number = hasattr(value, "as_integer_ratio") and not isinstance(value, int)
    return repr(float(value)) if is_number else "".join(str(value).casefold().split())


def _items(survey: Survey, plan: AttributePlan, fact: Fact) -> list[Cell]:
    document, cell = survey.document, fact.cell
    if plan.kind in ("link", "image"):
        if cell.attribute:
            return [item for item in fact.items or [cell] if not fact.datum or ADDRESS.fullmatch(item.text)]
        return [pointer for _, pointer in pointers_in(survey, cell, plan)]
    is_one_name = fact.datum and plan.means("person") > 0.7  # "Rook, Ada"
    found = fact.items or ([cell] if is_one_name else entries_of(document, cell))
    entries = [entry_text(document, entry) for entry in found]
    if entries and plan.means("person") > 0.7 and (joint := _AND.search(last := entries[-1].raw)):
        entry, start = entries.pop(), len(last) - joint.start()
        entries += [
            entry.part(entry.start, entry.end - start),
            entry.part(entry.start + joint.end(), entry.end),
        ]
    entries = [picked(survey, plan, entry) for entry in entries]
    if plan.kind == "text":
        return entries
    return [figure for entry in entries for figure in figures_in(document, entry, plan.kind)[:1]]


def _is_template(survey: Survey, fact: Fact) -> bool:
    """Far from the title, neither it nor anything around it changes from page to page."""
    node = fact.cell.node
    if fact.cell.attribute or node.text not in survey.template or survey.nearness(fact) > 0.5:
        return False
    place = survey.regions.place_of(node)
    around = survey.regions.texts[max(0, place - _AROUND) : place + _AROUND]
    return all(text.text in survey.template for text in around)
