"""All that a page says of its subject, gathered once for every attribute."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from model_scraper.detail.breadcrumbs import trail_facts
from model_scraper.detail.facts import Fact, Facts, span_of
from model_scraper.detail.figures import figure_facts
from model_scraper.detail.keys import data_facts
from model_scraper.detail.labels import read_labels
from model_scraper.detail.markup import labels_around, read_markup
from model_scraper.detail.regions import Regions
from model_scraper.detail.stock import buttons_in, notices_in
from model_scraper.detail.titles import TitleOffer
from model_scraper.document import Document
from model_scraper.document.cells import Cell, cell_of
from model_scraper.document.declared import SOURCES, Datum, subject_data
from model_scraper.document.figures import roles_of
from model_scraper.document.flags import HIDDEN
from model_scraper.document.labels import Label
from model_scraper.document.nodes import Node
from model_scraper.document.titles import site_keys, title_key
from model_scraper.scoring import Features, Ranker
from model_scraper.shortcuts import lazy

MAX_NODES = 10_000  # read around the title, once menus and other records are set aside
_SHORTEST_PARAGRAPH = 60
_LEAST_TITLE = 0.02  # the probability of a title that is worth offering as a value
_MOST_NOTICES = 30
_NEAR = 120  # texts


@dataclass(eq=False)
class Survey:
    document: Document
    regions: Regions
    nodes: list[Node]  # those that speak of the subject
    titles: dict[Cell, float]  # with their probabilities, the likeliest first
    shown: Facts  # those that are spans of text
    others: list[Fact]  # those in attributes and data
    template: Container[str] = ()
    nested: bool = False  # it covers one nested record, not the page
    features: dict[object, Features] = field(default_factory=dict)  # of the candidates so far

    @property
    def title(self) -> Cell | None:
        return next(iter(self.titles), None)

    @lazy
    def title_key(self) -> str:
        heads = (fact.cell for fact in self.others if fact.datum and fact.datum.path[0] in ("name", "title"))
        title = self.title or next(heads, None)
        return title_key(title.text) if title else ""

    @lazy
    def site_keys(self) -> set[str]:
        return site_keys(self.document)

    @lazy
    def facts(self) -> list[Fact]:
        return [*self.shown.by_span.values(), *self.others]

    @lazy
    def by_label(self) -> dict[str, list[Fact]]:
        found = defaultdict(list)
        for fact in self.facts:
            for label in fact.labels:
                found[label.text].append(fact)
        return found

    @lazy
    def numbers(self) -> list[Fact]:
        return figure_facts(self.document, self.facts, "number")

    @lazy
    def dates(self) -> list[Fact]:
        return figure_facts(self.document, self.facts, "date")

    @lazy
    def amounts(self) -> list[Cell]:
        """The shown amounts of money, in the page's order."""
        cells = (fact.cell for fact in self.numbers if not fact.cell.attribute and fact.cell.found.is_amount)
        return sorted((cell for cell in cells if not cell.node.flags & HIDDEN), key=lambda cell: cell.start)

    @lazy
    def near_amounts(self) -> list[Cell]:
        """Those that stand in no sentence, from just before the title to some way after it."""
        return [c for c in self.amounts if -3 < self.regions.distance(c.node) < _NEAR and c.node.size < 40]

    @lazy
    def plain_amounts(self) -> list[Cell]:
        """The first few of those that are simply a price."""
        return list(islice((cell for cell in self.near_amounts if not roles_of(cell)), 4))

    @lazy
    def amounts_alike(self) -> Counter[tuple[int, tuple[str, ...]]]:
        return Counter((cell.node.path, cell.node.classes) for cell in self.amounts)

    @lazy
    def first_picture(self) -> Node | None:
        return next((node for node in self.nodes if node.tag == "img"), None)

    @lazy
    def buttons(self) -> list[Cell]:
        """Those that buy, or say that one cannot: the shown ones first, and of those the nearest."""
        return self._nearest(buttons_in(self.nodes))

    @lazy
    def notices(self) -> list[Cell]:
        return self._nearest(notices_in(self.nodes))

    def _nearest(self, cells: Iterator[Cell]) -> list[Cell]:
        def order(cell: Cell) -> tuple[int, float]:
            return cell.node.flags & HIDDEN, -self.regions.nearness(cell.node)

        return sorted(dict.fromkeys(cells), key=order)[:_MOST_NOTICES]

    def fact_at(self, cell: Cell) -> Fact:
        """The cell with whatever names it."""
        if cell.attribute:
            return Fact(cell, list(labels_around(cell.node)))
        return self.shown.by_span.get((id(cell.source), cell.start, cell.end)) or Fact(cell)

    def nearness(self, fact: Fact) -> float:
        return 0.6 if fact.datum else self.regions.nearness(fact.cell.node)

    def untitled(self) -> Survey:
        """The whole page for a nested record, which is not its subject."""
        others = [fact for fact in self.others if not fact.datum]
        return Survey(self.document, self.regions, self.nodes, {}, self.shown, others, nested=True)

    def texts(self) -> Iterator[str]:
        """The shown texts, and those that stand in attributes or data."""
        yield from (fact.cell.text for fact in self.others)
        yield from (node.text for node in self.nodes if not node.children)


def survey_of(
    document: Document,
    ranker: Ranker,
    scope: Node | None = None,
    given: Sequence[str] = (),
    template: Container[str] = (),
) -> Survey:
    """``scope`` is the element that a user pinned as the record, and ``ranker`` chooses the title."""
    nodes = document.subtree(scope or document.root)
    offer = TitleOffer(document, nodes, given, template)
    *chances, none = ranker.probabilities(offer.candidates).tolist()
    ranked = sorted(zip(chances, offer.titles, strict=True), key=lambda pair: -pair[0])
    ranked = [pair for pair in ranked if pair[0] >= _LEAST_TITLE] if none < 0.8 else []
    titles: dict[Cell, float] = {}
    for chance, title in ranked:
        titles.setdefault(title.cell, chance)
        titles.setdefault(cell_of(title.node) or title.cell, chance / 2)
    survey = _surveyed(document, Regions(document, ranked[0][1].node if ranked else None, nodes), titles)
    survey.template = template
    if scope is None:
        data = (datum for source in SOURCES for datum in subject_data(document, source))
        survey.others += data_facts(document, data)
        survey.others += trail_facts(document, survey.title)
    return survey


def survey_within(document: Document, part: Cell) -> Survey:
    """The survey of a nested record, whose first text that is no label stands for its title."""
    nodes = document.subtree(part.node)
    regions = Regions(document, next(iter(part.leaves()), None), nodes)
    regions.own[1:] = [node for node in regions.own[1:] if part.start - 1 <= node.start <= part.end]
    survey = _surveyed(document, regions, {})
    texts = (survey.fact_at(cell) for leaf in part.leaves() if (cell := cell_of(leaf)))
    survey.titles = {fact.cell: 1.0 for fact in islice((fact for fact in texts if not fact.is_label), 1)}
    survey.nested = True
    return survey


def survey_of_data(document: Document, data: list[Datum]) -> Survey:
    """The survey of a nested record that only the page's data holds."""
    regions = Regions(document, None, [document.root])
    return Survey(document, regions, [], {}, Facts(), data_facts(document, data), nested=True)


def _surveyed(document: Document, regions: Regions, titles: dict[Cell, float]) -> Survey:
    nodes = regions.own
    if len(nodes) > MAX_NODES:
        first = max(0, sum(regions.distance(node) < 0 for node in nodes) - MAX_NODES // 5)
        nodes = [nodes[0], *nodes[first + 1 : first + MAX_NODES]]
    facts = Facts()
    in_attributes = list(read_markup(nodes, facts))
    read_labels(document, regions, nodes, facts)
    facts.name(_main_prose(nodes), Label("description", "prose"), Label("text", "prose"))
    for fact in in_attributes:
        # A label names the value that the element gives to machines, too.
        if fact.cell.attribute in ("content", "datetime") and (shown := cell_of(fact.cell.node)):
            fact.labels = facts.at(shown).labels
    return Survey(document, regions, nodes, titles, facts, in_attributes)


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
