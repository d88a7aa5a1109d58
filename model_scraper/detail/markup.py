"""What the markup calls a text: classes, test ids, microdata, icons and the paths of links."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from model_scraper.detail.facts import Fact, Facts, span_of
from model_scraper.detail.keys import key_labels
from model_scraper.document.cells import attribute_cell, cell_of
from model_scraper.document.grid import value_in
from model_scraper.document.labels import LONGEST_LABEL, TOOLTIPS, Label, icon_of
from model_scraper.document.nodes import TEXT, Node, class_kind
from model_scraper.signature.value_selectors import LINK, read_source

_NAMING = ("data-testid", "data-test", "data-qa", "data-cy", "data-label", "data-th", "data-field", "rel")
_SCHEMES = {"mailto": "email", "tel": "phone"}
_VALUE_ATTRIBUTES = ("content", "datetime")
_FIGURE = re.compile(r"(?<![\w-])\d")
_PLAIN_VALUE = re.compile(r"[^{\[/]{1,60}")
_UTILITY = re.compile(r"[:\[/!]|^-?[mpwhz][xytblr]?-(?:\d|auto|full)|^(?:col|gap|css|sc|jsx|svelte)-")
_TERM = re.compile(r"https?://schema\.org/\w+")
_LEVELS = 4


def read_markup(nodes: list[Node], facts: Facts) -> Iterator[Fact]:
    """Name the texts in ``facts``, and give the facts that stand in attributes."""
    for node in nodes:
        labels = own_labels(node)
        if (labels or not node.children) and (cell := cell_of(node)):
            facts.at(cell).labels += labels
            # A class on a small block also names its parts, the less the smaller they are.
            for leaf in node.leaves[:6] if 1 < len(node.children) <= 6 else ():
                if (share := leaf.size / node.size) < 1:
                    facts.name(cell_of(leaf), *(label.faded(0.4 + 0.3 * share) for label in labels))
        if len(node.children) > 1:
            _read_children(node, facts)
        if node.tag != TEXT and (node.tag == "select" or len(node.element.keys()) > bool(node.classes)):
            yield from _in_attributes(node, labels)


def own_labels(node: Node) -> list[Label]:
    if not node.is_element:
        return []
    labels = [*_class_labels(node.classes[:8])]
    if node.tag in ("time", "address"):
        labels.append(Label("date" if node.tag == "time" else node.tag, "class"))
    for name, value in node.element.items():
        if name == "id" or name in _NAMING:
            labels.append(Label(str(value[:80]), "class"))
        elif name in TOOLTIPS and value != node.text:
            labels.append(Label(str(value[:80]), "icon"))
        elif name in ("itemprop", "property"):
            paths = ((*_scopes(node), prop.rpartition(":")[2]) for prop in str(value).split())
            labels += (label for path in paths for label in key_labels(path, "property"))
        elif name == "href":
            labels += _link_labels(str(value[:120]))
    return labels


@lru_cache(maxsize=4096)
def _class_labels(classes: tuple[str, ...]) -> tuple[Label, ...]:
    return tuple(Label(name, "class") for name in classes if not _UTILITY.search(name))


def labels_around(node: Node) -> Iterator[Label]:
    """Its own labels, and more faintly those of its small ancestors."""
    for level, holder in enumerate(islice(node.lineage(), _LEVELS)):
        if level and holder.leaf_count > 4:
            return
        yield from (label.faded(0.85**level) for label in own_labels(holder))


def _scopes(node: Node) -> list[str]:
    scopes = (n for n in node.ancestors() if n.get("itemscope") is not None)
    return [prop for scope in scopes if (prop := scope.get("itemprop")) and prop != "mainEntity"][::-1]


def _link_labels(href: str) -> list[Label]:
    scheme, _, _ = href.partition(":")
    if scheme in _SCHEMES:
        return [Label(_SCHEMES[scheme], "property")]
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
                names = dict.fromkeys((icon, *icon.split()[:8]))
                facts.name(cell_of(child), *(Label(name, "icon") for name in names))
            icon = ""
            if child.tag != TEXT:
                groups[class_kind(child)].append(child)
    for group in groups.values():
        if len(group) > 1 and (cell := span_of(group[0], group[-1])):
            shared = sorted(set.intersection(*map(_entry_labels, group[:3])))
            if shared:
                fact = facts.at(cell)
                fact.labels += (
                    Label(label.text, "entries", 0.9 if label.source == "path" else 1.0) for label in shared
                )
                fact.items = [item for member in group if (item := cell_of(member))]


def _entry_labels(node: Node) -> set[Label]:
    labels = set(own_labels(node))
    while len(node.children) == 1:
        node = node.children[0]
        labels.update(own_labels(node))
    return labels


def _choices(select: Node, labels: list[Label]) -> Iterator[Fact]:
    """A drop-down's options are a list, such as a product's sizes. One with no value is its prompt."""
    options = (option for option in select.element.iter("option") if option.get("value") != "")
    items = [cell for option in options if (cell := attribute_cell(select, "option", option.text))]
    before = select.flow.leaves[select.first - 1].text if select.first else ""
    if len(items) > 1:
        named = [*labels, Label(select.get("name") or "", "class"), Label(before[:LONGEST_LABEL], "pair")]
        yield Fact(items[0], [Label(label.text, "entries") for label in named], items)
    if selected := value_in(select):
        yield Fact(selected, [*labels, Label(before[:LONGEST_LABEL], "pair")])


def _in_attributes(node: Node, labels: list[Label]) -> Iterator[Fact]:
    if node.tag == "link" and node.get("itemprop") and (link := read_source(node, LINK)):
        term = link.source.rfind("/") + 1 if "schema.org/" in link.source else 0
        yield Fact(link.part(term, link.end), labels)
    elif node.tag == "select":
        yield from _choices(node, labels)
    elif node.tag == "input" and (field := _field(node)):
        yield field
    elif node.tag == "img" and (alt := attribute_cell(node, "alt", node.get("alt"))):
        yield Fact(alt, list(labels_around(node)))
    for name, value in ((str(name), str(value)) for name, value in node.element.items()):
        if name.startswith("data-") and name not in (*_NAMING, *TOOLTIPS) and _PLAIN_VALUE.fullmatch(value):
            told = [Label(name[5:], "data attribute")]
        elif name in TOOLTIPS and _FIGURE.search(value) and not _FIGURE.search(node.text[:80]):
            told = [label for label in labels_around(node) if label.source == "class"]
        elif name in _VALUE_ATTRIBUTES and not (node.tag == "meta" and node.get("itemprop") is None):
            told = labels
        else:
            continue
        if cell := attribute_cell(node, name, value):
            yield Fact(cell.part(value.rfind("/") + 1, cell.end) if _TERM.fullmatch(value) else cell, told)


def _field(node: Node) -> Fact | None:
    """A hidden or a ticked field says by its name what it holds, such as the chosen colour."""
    if node.get("type") != "hidden" and node.get("checked") is None and not node.get("itemprop"):
        return None
    cell = attribute_cell(node, "value", node.get("value"))
    named = Label((node.get("name") or "")[:LONGEST_LABEL], "data attribute")
    return Fact(cell, [named, *own_labels(node)]) if cell and _PLAIN_VALUE.fullmatch(cell.source) else None
