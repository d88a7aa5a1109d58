"""What the markup calls a text: classes, test ids, microdata, icons and the paths of links."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from model_scraper.detail.data import key_cues
from model_scraper.detail.facts import Fact, Facts, span_of
from model_scraper.document.cells import attribute_cell, cell_of
from model_scraper.document.labels import LONGEST_LABEL, TOOLTIPS, Label, icon_of
from model_scraper.document.nodes import TEXT, Node, class_kind
from model_scraper.signature.value_selectors import LINK, read_source

_NAMING = ("data-testid", "data-test", "data-qa", "data-cy", "data-label", "data-th", "data-field", "rel")
_SCHEMES = {"mailto": "email", "tel": "phone"}
_VALUE_ATTRIBUTES = ("content", "datetime")
_META_PREFIX = re.compile(
    r"^(?:og|twitter|product|article|book|video|music|profile|dc|dcterms|citation)[:._]"
)
_FIGURE = re.compile(r"(?<![\w-])\d")
_PLAIN_VALUE = re.compile(r"[^{\[/]{1,60}")
_LEVELS = 4


def read_markup(nodes: list[Node], facts: Facts) -> Iterator[Fact]:
    """Name the texts in ``facts``, and give the facts that stand in attributes."""
    for node in nodes:
        cues = own_cues(node)
        cell = cell_of(node)
        facts.name(cell, *cues)
        if cell and cues and 1 < len(node.children) <= 6:
            # A class on a small block also names its parts, the less the smaller they are.
            for leaf in node.leaves[:6]:
                share = (leaf.size) / (node.size)
                if share < 1:
                    facts.name(cell_of(leaf), *(cue.faded(0.4 + 0.3 * share) for cue in cues))
        if len(node.children) > 1:
            _read_children(node, facts)
        if node.tag != TEXT:
            yield from _in_attributes(node, cues)


def own_cues(node: Node) -> list[Label]:
    if not node.is_element or not (node.element.attrib or node.tag in ("time", "address")):
        return []
    cues = [Label(name, "class") for name in node.classes[:8]]
    if node.tag in ("time", "address"):
        cues.append(Label("date" if node.tag == "time" else node.tag, "class"))
    for name, value in ((str(name), str(value)[:80]) for name, value in node.element.items()):
        if name == "id" or name in _NAMING:
            cues.append(Label(value, "class"))
        elif name in TOOLTIPS and value != node.text:
            cues.append(Label(value, "icon"))
        elif name == "itemprop":
            cues += (cue for prop in value.split() for cue in key_cues((*_scopes(node), prop)))
        elif name == "href":
            cues += _link_cues(value)
    return cues


def cues_around(node: Node) -> Iterator[Label]:
    """For a picture, a link or an attribute: its own cues, and more faintly those of its small ancestors."""
    for level, holder in enumerate(islice((node, *node.ancestors()), _LEVELS)):
        if level and holder.leaf_count > 4:
            return
        yield from (cue.faded(0.85**level) for cue in own_cues(holder))


def _scopes(node: Node) -> list[str]:
    scopes = (n for n in node.ancestors() if n.get("itemscope") is not None)
    return [prop for scope in scopes if (prop := scope.get("itemprop")) and prop != "mainEntity"][::-1]


def _link_cues(href: str) -> list[Label]:
    scheme, _, _ = href.partition(":")
    if scheme in _SCHEMES:
        return [Label(_SCHEMES[scheme], "key")]
    folders = re.findall(r"(?<=[/?&])[a-z_-]{3,20}(?=[/=].)", href)
    return [Label(folder, "path") for folder in folders[-2:]]


def _read_children(parent: Node, facts: Facts) -> None:
    """An icon or a screen reader's label names the text after it. Siblings of one kind are a list."""
    groups = defaultdict(list)
    icon = ""
    for child in parent.children:
        if child.flow is not parent.flow:
            icon = child.text if 0 < child.size <= LONGEST_LABEL else icon
        elif not child.has_text:
            name = icon_of(child)
            icon = "" if _FIGURE.search(name) else name or icon  # "4 of 5 stars" is a value of its own
        else:
            if icon:
                facts.name(cell_of(child), *(Label(name, "icon") for name in {icon, *icon.split()[:8]}))
            icon = ""
            if child.tag != TEXT:
                groups[class_kind(child)].append(child)
    for group in groups.values():
        if len(group) > 1 and (cell := span_of(group[0], group[-1])):
            shared = set.intersection(*(_entry_cues(member) for member in group[:3]))
            if shared:
                fact = facts.at(cell)
                fact.cues += (
                    Label(cue.text, "entries", 0.9 if cue.source == "path" else 1.0) for cue in shared
                )
                fact.items = [item for member in group if (item := cell_of(member))]


def _entry_cues(node: Node) -> set[Label]:
    cues = set(own_cues(node))
    while len(node.children) == 1:
        node = node.children[0]
        cues.update(own_cues(node))
    return cues


def _choices(select: Node, cues: list[Label]) -> Iterator[Fact]:
    """A drop-down's options are a list, such as a product's sizes. One with no value is its prompt."""
    options = (option for option in select.element.iter("option") if option.get("value") != "")
    items = [cell for option in options if (cell := attribute_cell(select, "option", option.text))]
    before = select.flow.leaves[select.first - 1].text if select.first else ""
    if len(items) > 1:
        named = [*cues, Label(select.get("name") or "", "class"), Label(before[:LONGEST_LABEL], "pair")]
        yield Fact(items[0], [Label(cue.text, "entries") for cue in named], items=items)


def _in_attributes(node: Node, cues: list[Label]) -> Iterator[Fact]:
    if node.tag == "meta" and (name := node.get("property") or node.get("name")):
        keys = _META_PREFIX.sub("", name.lower()).split(":")
        cues = [Label(cue.text, "meta", cue.strength) for cue in key_cues(tuple(keys))]
    elif node.tag == "link" and node.get("itemprop") and (link := read_source(node, LINK)):
        yield Fact(link, cues)
    elif node.tag == "select":
        yield from _choices(node, cues)
    for name, value in ((str(name), str(value)) for name, value in node.element.items()):
        if name.startswith("data-") and name not in (*_NAMING, *TOOLTIPS) and _PLAIN_VALUE.fullmatch(value):
            told = [Label(name[5:], "data attribute")]
        elif name in TOOLTIPS and not node.has_text and _FIGURE.search(value):
            told = [cue for cue in cues_around(node) if cue.source == "class"]
        else:
            continue
        if cell := attribute_cell(node, name, value):
            yield Fact(cell, told)
    for name in _VALUE_ATTRIBUTES:
        if cell := attribute_cell(node, name, node.get(name)):
            yield Fact(cell, cues, declared=node.tag == "meta")
