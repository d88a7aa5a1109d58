"""Runs of page numbers: which one is the current page, and so which link is the next."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from model_scraper.document import Element
from model_scraper.document.tree import text_in
from model_scraper.pagination.addresses import Address
from model_scraper.pagination.labels import read_label
from model_scraper.pagination.links import POSITION, Link, has_more_children, names_of, wrappers

_CURRENT = re.compile(r"(?<!in)(?<!not.)(?<!un)(?:active|current|selected)(?![a-z])|\b(?:cur|on|now|this)\b")
_SPARE_ELEMENTS = 80
_LEVELS = 4


@dataclass(frozen=True)
class Run:
    """Numbered links that stand together."""

    container: Element
    links: Sequence[Link]
    current: int | None  # the last number of the current page's label

    def offset(self, link: Link) -> int | None:
        """How far the link's number is past the current page's."""
        return (
            None if self.current is None or not link.label.numbers else link.label.numbers[0] - self.current
        )


def find_runs(links: Sequence[Link], here: Address) -> Iterator[Run]:
    groups: dict[Element, list[Link]] = defaultdict(list)
    for link in links:
        if link.label.numbers and (container := _container(link.element)) is not None:
            groups[container].append(link)
    for container, members in groups.items():
        most = _SPARE_ELEMENTS + 6 * len(members)  # a pager holds little besides its numbers
        if next(islice(container.iter(), most, None), None) is not None:
            continue
        plain = _plain_numbers(container, {link.element for link in members})
        spans = sorted({link.label.numbers for link in members if link.label.numbers} | set(plain))
        if any(after[0] == before[1] + 1 for before, after in pairwise(spans)) and not _is_calendar(
            container
        ):
            yield Run(container, members, _current(members, plain, here))


def _container(element: Element) -> Element | None:
    """The nearest ancestor that holds another number."""
    own = text_in(element)
    for ancestor in islice(element.iterancestors(), _LEVELS):
        if has_more_children(ancestor, 2) or any(map(str.isdigit, text_in(ancestor).replace(own, "", 1))):
            return ancestor
    return None


def _is_calendar(container: Element) -> bool:
    return container.tag == "tr" and len(container) == 7 and len(list(container.iterfind("../tr"))) > 3


def _plain_numbers(container: Element, linked: set[Element]) -> list[tuple[int, int]]:
    """The numbers in a run that lead nowhere."""
    texts = []
    pending = [container]
    while pending:
        element = pending.pop()
        texts.append(element.text)
        texts.extend(child.tail for child in element)
        pending.extend(child for child in element if child not in linked)
    texts += [field.get("value") for field in container.iter("input") if field.get("type") != "hidden"]
    found = []
    for text in texts:
        if text and (text := text.strip()) and len(text) < 30:
            if numbers := read_label(text).numbers:
                found.append(numbers)
            elif position := POSITION.search(text):
                found.append((int(position[1]),) * 2)
    return found


def _current(links: Sequence[Link], plain: Sequence[tuple[int, int]], here: Address) -> int | None:
    """By the first that gives one answer: no link, a link to this page, a mark, the gap in the numbers."""
    spans = {link: link.label.numbers for link in links if link.label.numbers}
    firsts, lasts = {span[0] for span in spans.values()}, {span[1] for span in spans.values()}
    unlinked = {last for first, last in plain if last + 1 in firsts or first - 1 in lasts}
    tests: tuple[Callable[[], set[int]], ...] = (
        lambda: unlinked - lasts,
        lambda: {span[1] for link, span in spans.items() if link.address == here},
        lambda: {span[1] for link, span in spans.items() if _is_marked(link.element)},
        lambda: unlinked,
        lambda: {last + 1 for last in lasts if last + 2 in firsts} - firsts,
    )
    for test in tests:
        if len(found := test()) == 1:
            return found.pop()
    return None


def _is_marked(element: Element) -> bool:
    return any(
        near.get("aria-current", "false") != "false"
        or near.get("selected") is not None
        or near.tag in ("b", "strong")
        or _CURRENT.search(names_of(near))
        for near in (element, *wrappers(element), *element)
    )
