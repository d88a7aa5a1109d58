"""All that a page says of its subject, gathered once for every attribute."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from model_scraper.detail.data import linked_facts, main_things, name_of_thing, state_facts
from model_scraper.detail.facts import Fact, Facts, is_inside, span_of
from model_scraper.detail.labels import read_labels
from model_scraper.detail.markup import read_markup
from model_scraper.detail.regions import CARD, OWN, Regions, outermost
from model_scraper.detail.subject import announced_titles, find_title
from model_scraper.detail.template import Template
from model_scraper.document import Document
from model_scraper.document.cells import Cell, attribute_cell, cell_of
from model_scraper.document.figures import amounts_in, numbers_in, roles_of
from model_scraper.document.flags import HEADING, HIDDEN
from model_scraper.document.labels import Label
from model_scraper.document.nodes import Node
from model_scraper.document.titles import title_key

MAX_NODES = 10_000  # read around the title, once menus and other records are set aside
_AROUND = 10
_LEAST_ENTRIES = 7
_SHORTEST_PARAGRAPH = 60
_BREADCRUMB = re.compile("crumb", re.IGNORECASE)


@dataclass(frozen=True)
class Survey:
    document: Document
    regions: Regions
    title: Cell | None
    facts: list[Fact]
    nodes: list[Node]  # those that speak of the subject
    known: Mapping[str, object]
    template: Template
    is_article: bool  # its data says that it is a piece of news, where amounts are no prices
    nested: bool = False  # it covers one nested record, not the page

    def is_title(self, cell: Cell) -> bool:
        return self.title is not None and cell[:3] == self.title[:3]

    def nearness(self, cell: Cell, declared: bool) -> float:
        return 1.0 if self.nested else 0.6 if declared else self.regions.nearness(cell.node)

    def is_own(self, node: Node) -> bool:
        return self.nested or self.regions.kinds[node.index] == OWN

    @cached_property
    def first_amount(self) -> Cell | None:
        """The first amount that is simply a price, from just before the title on."""
        start = self.title.node.index if self.title else 0
        for node in self.nodes:
            if node.children or node.flags & HIDDEN or not 0 < node.end - node.start < 40:
                continue
            if (node.index >= start or self._is_beside_title(node)) and (cell := cell_of(node)):
                for number in numbers_in(self.document, cell):
                    if number.found.is_amount and not roles_of(number):
                        return number
        return None

    def is_amid_template(self, node: Node) -> bool:
        """Nothing around it changes from page to page either, as it would among the subject's facts."""
        around = node.flow.leaves[max(0, node.first - _AROUND) : node.stop + _AROUND]
        return all(leaf.text in self.template for leaf in around if self.is_own(leaf))

    def is_in_every_entry(self, node: Node) -> bool:
        """Amounts stand in this place many times, with several texts between them: the page is a list."""
        return (node.path, node.classes) in self._recurring_amounts

    @cached_property
    def _recurring_amounts(self) -> set[tuple[int, tuple[str, ...]]]:
        places = defaultdict(list)
        for leaf in self.document.root.flow.leaves[:MAX_NODES]:
            is_figure = leaf.end - leaf.start < 20 and any(map(str.isdigit, leaf.text))
            if is_figure and amounts_in(self.document, Cell(leaf.flow.text, leaf.start, leaf.end, leaf)):
                places[leaf.path, leaf.classes].append(leaf.first)
        apart = {kind: sum(b - a > 3 for a, b in pairwise(found)) for kind, found in places.items()}
        return {kind for kind, count in apart.items() if count >= _LEAST_ENTRIES}

    def _is_beside_title(self, node: Node) -> bool:
        """Directly before it, in the same block, and a figure that no sentence is about."""
        block = outermost(self.title.node).parent if self.title else None
        bare = sum(map(str.isalpha, node.text)) < 4
        if node.first and node.flow.leaves[node.first - 1].flags & HEADING:
            return False
        return bare and block is not None and block.holds(node) and self.regions.nearness(node) > 0.65

    def texts(self) -> Iterator[str]:
        """The shown texts, and those that stand in attributes or data."""
        yield from (fact.cell.text for fact in self.facts if fact.cell.attribute)
        yield from (node.text for node in self.nodes if not node.children)

    def untitled(self) -> Survey:
        return replace(self, title=None)

    def within(self, part: Cell) -> Survey:
        """The survey of a nested record, whose first text stands for its title."""
        node = part.node
        nodes = [
            n for n in self.document.nodes[node.index : node.last] if part.start - 1 <= n.start <= part.end
        ]
        if self.regions.kinds[node.index] == CARD:
            facts = _shown_facts(self.document, self.regions, nodes)
        else:
            facts = [fact for fact in self.facts if not fact.declared and is_inside(fact.cell, part)]
        texts = [f.cell for f in facts if not (f.is_label or f.cell.attribute or f.cell.node.children)]
        title = min(texts, key=lambda cell: (cell.start, -cell.end), default=None)
        return replace(self, title=title, facts=facts, nodes=nodes, known={}, nested=True)

    def of_data(self, facts: list[Fact]) -> Survey:
        return replace(self, title=None, facts=facts, nodes=[], known={}, nested=True)


def survey(document: Document, known: Mapping[str, object], template: Template, scope: Node | None) -> Survey:
    """``scope`` is the element that a user pinned as the record."""
    things = document.metadata.things
    main = main_things(things)
    announced, in_data = announced_titles(document), name_of_thing(main[0]) if len(main) == 1 else ""
    given = [value for value in known.values() if isinstance(value, str) and "://" not in value]
    nodes = document.nodes[scope.index : scope.last] if scope else document.nodes[1:]
    title = find_title(document, nodes, announced, in_data, given, template)
    regions = Regions(document, title.node if title else None, nodes)
    nodes = [node for node in nodes if regions.kinds[node.index] == OWN]
    if len(nodes) > MAX_NODES:
        first = max(0, sum(node.index < title.node.index for node in nodes) - MAX_NODES // 5) if title else 0
        nodes = [nodes[0], *nodes[first + 1 : first + MAX_NODES]]
    title = title or attribute_cell(document.root, "content", in_data or "".join(announced[1:2]))
    facts = _shown_facts(document, regions, nodes)
    if title:
        facts.append(Fact(title))
    if scope is None:
        name = title.text if title else ""
        facts += [
            *linked_facts(document, name),
            *state_facts(document, name),
            *_category(document, name),
        ]
    is_article = bool(main) and all("Article" in str(thing["@type"]) for thing in main)
    return Survey(document, regions, title, facts, nodes, known, template, is_article)


def _shown_facts(document: Document, regions: Regions, nodes: list[Node]) -> list[Fact]:
    facts = Facts()
    in_attributes = list(read_markup(nodes, facts))
    read_labels(document, regions, nodes, facts)
    facts.name(_main_prose(nodes), Label("description", "prose"), Label("text", "prose"))
    for fact in in_attributes:
        # A label names the value that the element gives to machines, too.
        if fact.cell.attribute in ("content", "datetime") and (shown := cell_of(fact.cell.node)):
            fact.cues = facts.at(shown).cues
    return [*facts.by_span.values(), *in_attributes]


def _main_prose(nodes: list[Node]) -> Cell | None:
    """The longest run of paragraphs."""
    runs: list[list[Node]] = []
    for node in nodes:
        if node.tag == "p" and node.end - node.start > _SHORTEST_PARAGRAPH and not node.flags & HIDDEN:
            if runs and runs[-1][-1].parent is node.parent and runs[-1][-1].stop == node.first:
                runs[-1].append(node)
            else:
                runs.append([node])
    run = max(runs, key=lambda run: run[-1].end - run[0].start, default=None)
    return span_of(run[0], run[-1]) if run else None


def _category(document: Document, title: str) -> Iterator[Fact]:
    """The last link of the breadcrumbs, before the subject itself."""
    for node in document.nodes:
        if node.children and _BREADCRUMB.search(f"{node.classes} {node.get('id')} {node.get('aria-label')}"):
            links = [n for n in document.nodes[node.index : node.last] if n.tag == "a" and n.end > n.start]
            crumbs = [
                cell for n in links[1:] if title_key(n.text) != title_key(title) and (cell := cell_of(n))
            ]
            if crumbs and len(links) < 10:
                yield Fact(crumbs[-1], [Label("category", "breadcrumb")], declared=True, items=crumbs)
                return
