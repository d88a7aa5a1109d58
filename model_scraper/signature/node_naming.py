"""All the selectors that would find each node of a record."""

from __future__ import annotations

from collections.abc import Iterator

from model_scraper.document import Document
from model_scraper.document.flags import HEADINGS, HIDDEN
from model_scraper.document.labels import LONGEST_LABEL, NAMING_ATTRIBUTES
from model_scraper.document.nodes import COLUMN, TEXT, Node, class_kind
from model_scraper.signature.node_selectors import (
    ANY_TAG,
    MOST_CHILDREN,
    ClassPath,
    LinkText,
    Mark,
    NodeSelector,
    TagPath,
    TitleLink,
    is_title_link,
    may_hold_value,
    neighbours,
    step_tag,
)

_TELLING_TAGS = frozenset((*HEADINGS, "time", "del", "ins", "address", "img", "a", "p"))
_MOST_NODES = 600


def name_nodes(document: Document, record: Node) -> Iterator[tuple[NodeSelector, Node]]:
    """Every selector of every node that may hold a value, in document order."""
    yield TagPath(""), record
    pending = [(record, "", "")]
    budget = _MOST_NODES
    named: list[tuple[int, NodeSelector, Node]] = []
    while pending and budget > 0:
        parent, path, classes = pending.pop(0)
        children = document.parts(record) if parent is record else parent.children
        counts: dict[str, int] = {}
        class_counts: dict[str, int] = {}
        for child in children[: MOST_CHILDREN if parent is not record else None]:
            tag, kind = step_tag(child), class_kind(child)
            counts[tag] = nth = counts.get(tag, 0) + 1
            class_counts[kind] = class_nth = class_counts.get(kind, 0) + 1
            own_path, own_classes = f"{path}{tag}[{nth}]", f"{classes}{kind}[{class_nth}]"
            if child.children:
                pending.append((child, own_path + " > ", own_classes + " > "))
            if not may_hold_value(child):
                continue
            budget -= 1
            yield TagPath(own_path), child
            if own_classes != own_path:
                yield ClassPath(own_classes), child
            if record.holds(child) and record.tag != COLUMN:
                named += [(child.index, mark, child) for mark in marks_of(child)]
        if len(children) > 1:
            named += [(node.index, selector, node) for selector, node in neighbours(children)]
            if (last := children[-1]).has_text and counts.get(step_tag(last), 0) > 1:
                yield TagPath(f"{path}{step_tag(last)}[-1]"), last
    named.sort(key=lambda entry: entry[0])
    for _, selector, node in named:
        yield selector, node


def marks_of(node: Node) -> Iterator[NodeSelector]:
    tag = node.tag
    if tag == TEXT:
        return
    hidden = bool(node.flags & HIDDEN)
    if tag in _TELLING_TAGS:
        yield Mark(tag, "", "", hidden)
    classes = node.classes
    for name in classes if len(classes) < 5 else (*classes[:3], classes[-1]):
        yield Mark(tag, "class", name, hidden)
    if classes and tag in HEADINGS:  # a lead story has a greater heading of the same class
        yield Mark(ANY_TAG, "class", classes[0], hidden)
    for attribute, value in node.element.items():
        if attribute in NAMING_ATTRIBUTES:
            yield Mark(tag, str(attribute), str(value), hidden)
    if tag == "a" and 0 < node.size <= LONGEST_LABEL:
        yield LinkText(node.text)
    if is_title_link(node):
        yield TitleLink()
