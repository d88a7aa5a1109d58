"""The links and pictures that an attribute could take."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from model_scraper.detail.facts import Fact
from model_scraper.detail.markup import labels_around
from model_scraper.detail.survey import Survey
from model_scraper.detail.words import RECORD_NOUNS
from model_scraper.document.cells import Cell
from model_scraper.document.flags import LINK as IN_LINK
from model_scraper.document.labels import Label
from model_scraper.document.nodes import Node
from model_scraper.signature.sources import IMAGE, LINK, PLAYERS, read_source
from model_scraper.spec.plan import AttributePlan
from model_scraper.values.links import ADDRESS, LINK_NAMES
from model_scraper.values.text import listed
from model_scraper.words import split_words

_RECORD_NOUNS = frozenset(listed(RECORD_NOUNS))


def is_own_link(plan: AttributePlan) -> bool:
    """Whether the attribute asks for the page's own address, as ``url`` and ``job_link`` do."""
    attribute = plan.attribute
    if plan.kind != "link" or plan.many or attribute.hints or attribute.pin or attribute.conditions.regexes:
        return False
    words = set(split_words(plan.key))
    return bool(words & LINK_NAMES) and words - LINK_NAMES <= _RECORD_NOUNS


def pointer_facts(survey: Survey, plan: AttributePlan, named: list[Fact]) -> list[Fact]:
    written = [f for f in named if ADDRESS.fullmatch(f.cell.text) and (f.cell.attribute or _is_bare(f.cell))]
    by_node = {node: Fact(cell, _labels_of(node, cell)) for node, cell in _pointers(survey.nodes, plan)}
    for fact in (fact for fact in named if not fact.cell.attribute):
        first = next(pointers_in(survey, fact.cell, plan), None)
        if first and first[0] in by_node:
            by_node[first[0]].labels += (one for one in fact.labels if one.source not in ("class", "section"))
    return [*written, *by_node.values()]


def pointers_in(survey: Survey, cell: Cell, plan: AttributePlan) -> Iterator[tuple[Node, Cell]]:
    holder = next((node for node in cell.node.ancestors() if node.tag == "a"), cell.node)
    inside = _pointers(survey.document.subtree(holder), plan)
    return (pair for pair in inside if pair[0] is holder or cell.start - 1 <= pair[0].start <= cell.end)


def galleries(survey: Survey) -> Iterator[Fact]:
    """Pictures that stand alike, with no more than a few texts between them."""
    groups: dict[tuple[int, Node], list[Cell]] = defaultdict(list)
    for node, cell in _pictures(survey.nodes):
        holder = node
        while holder.parent and holder.parent.leaf_count <= 3 and holder.parent.parent:
            holder = holder.parent
        groups[node.path, holder if holder is not node else node.parent or node].append(cell)
    for cells in groups.values():
        yield Fact(cells[0], _labels_of(cells[0].node, cells[0]), cells)


def _is_bare(cell: Cell) -> bool:
    return cell.raw[0] != "/" and not cell.node.flags & IN_LINK


def _labels_of(node: Node, cell: Cell) -> list[Label]:
    labels = [*labels_around(node), Label((node.text or node.get("alt") or "")[:60], "itself")]
    if node.tag != "a":
        return [label for label in labels if label.source != "path"]
    ending = cell.source.partition("?")[0].rpartition(".")[2]
    return labels + [Label(ending, "path")] * (len(ending) < 5)


def _pointers(nodes: list[Node], plan: AttributePlan) -> Iterator[tuple[Node, Cell]]:
    if plan.kind == "image":
        return _pictures(nodes)
    links = (node for node in nodes if node.tag == "a" or node.tag in PLAYERS)
    return ((node, cell) for node in links if (cell := read_source(node, LINK)))


def _pictures(nodes: list[Node]) -> Iterator[tuple[Node, Cell]]:
    pictures = (node for node in nodes if node.tag == "img" or "url(" in (node.get("style") or ""))
    return ((node, cell) for node in pictures if (cell := read_source(node, IMAGE)))
