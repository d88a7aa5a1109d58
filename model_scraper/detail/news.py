"""What a signature did not read on a page, as words that it remembers. A new word means a second look.

Each word is a hash, so a signature holds nothing that a page said.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from zlib import crc32

from model_scraper.detail.keys import key_labels
from model_scraper.detail.stock import asks_for_stock, buttons_in, is_disabled, notices_in
from model_scraper.document import Document, Element
from model_scraper.document.cells import Cell, cell_of
from model_scraper.document.declared import DataSource, subject_data
from model_scraper.document.figures import amounts_in, roles_of
from model_scraper.document.nodes import Node
from model_scraper.signature.markup import kinds_of
from model_scraper.spec.plan import AttributePlan
from model_scraper.values.booleans import read_stock
from model_scraper.values.text import DIGITS

_LABEL_END = re.compile("[:：]")
_MOST_NODES = 1_500  # of the subject's block
_MOST_AMOUNTS = 8
_MOST_PIECES = 12
_LONGEST_LABEL = 40
_NAMED = 0.55
_NAMED_IN_MARKUP = 0.7


def word_of(*parts: object) -> str:
    return f"{crc32(repr(parts).encode(errors='replace')):08x}"


def unread_in(
    document: Document, block: Node, read: Sequence[Cell], plans: Sequence[AttributePlan], has_gaps: bool
) -> Iterator[str]:
    """Amounts and notices of stock in the subject's block; with gaps, any kind of element too."""
    taken = {inner for cell in read for inner in (cell.node, *cell.leaves())}
    nodes = document.subtree(block)[:_MOST_NODES]
    texts = [n for n in nodes if not n.children and (n.end > n.start or n.tag == "img") and n not in taken]
    if has_gaps:
        yield from map(word_of, kinds_of(texts))
    if any(plan.plays("price") for plan in plans):
        yield from _amounts(document, texts)
    if any(map(asks_for_stock, plans)):
        for cell in (*notices_in(nodes), *buttons_in(nodes)):
            stock, is_off = read_stock(cell.text), is_disabled(cell.node)
            if is_off or cell.node not in taken:
                yield word_of(_look(cell.node), stock and stock.available, is_off, cell.node in taken)
    yield from (word_of("read", _look(cell.node)) for cell in read if not cell.attribute)


def _amounts(document: Document, texts: list[Node]) -> Iterator[str]:
    figures = (text for text in texts if text.size < _LONGEST_LABEL and DIGITS.search(text.text))
    found = 0
    for cell in filter(None, map(cell_of, figures)):
        for amount in amounts_in(document, cell):
            found += 1
            yield word_of(_look(cell.node), sorted(roles_of(amount)))
        if found >= _MOST_AMOUNTS:
            return


def _look(node: Node) -> tuple[str, ...]:
    holders = [node, node.parent] if node.parent else [node]
    return (*sorted(kinds_of(holders)), str(node.flags))


def mentions_in(
    page: Document, lacking: Sequence[AttributePlan], sources: Sequence[DataSource]
) -> dict[str, set[str]]:
    """For each attribute without a value, the labels, classes and keys anywhere in the page that name it.

    A place that was blank on an earlier page may be filled on this one, so each goes with what it holds.
    """
    texts: dict[str, Element] = {}
    classes: dict[str, Element] = {}
    skipped = ("script", "style", "option", *["a"] * all(plan.kind != "link" for plan in lacking))
    for element in page.tree.iter("*"):
        texts[element.tail or ""] = element
        if element.tag not in skipped:
            texts[element.text or ""] = element
            classes[element.get("itemprop") or element.get("class") or ""] = element
    labels = {_label_in(text): element for text, element in texts.items()}
    names = {name: element for some, element in classes.items() for name in some.split()}
    data = (datum for source in sources for datum in subject_data(page, source))
    keys = {label.text for datum in data for label in key_labels(datum.path, datum.source)}
    found = {}
    for plan in lacking:
        match, patterns = plan.name.match, plan.attribute.conditions.regexes
        named = [label for label in labels if match(label) > _NAMED]
        marked = [name for name in names if match(name) > _NAMED_IN_MARKUP]
        places = [(label, labels[label].getnext()) for label in named] + [(n, names[n]) for n in marked]
        named += marked + [key for key in keys if match(key) > _NAMED_IN_MARKUP]
        named += [_label_in(text) for pattern in patterns for text in texts if pattern.find(text.strip())]
        found[plan.key] = {word_of(plan.key, name) for name in named}
        found[plan.key].update(word_of(plan.key, n, _holding(at)) for n, at in places if at is not None)
    return found


def _holding(element: Element) -> tuple[int, bool]:
    """Whether it has no words, one text or more, and whether it has a figure."""
    pieces = map(str, islice(element.itertext(), _MOST_PIECES))
    worded = [text for text in pieces if any(map(str.isalnum, text))][:2]
    return len(worded), any(map(DIGITS.search, worded))


@lru_cache(maxsize=8192)
def _label_in(text: str) -> str:
    """The words before a colon, or a short text with a 1 for each of its figures."""
    label = _LABEL_END.split(text.strip()[: _LONGEST_LABEL + 1], 1)[0]
    return DIGITS.sub("1", label) if len(label) <= _LONGEST_LABEL else ""
