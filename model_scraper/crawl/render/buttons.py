"""The pager that only a script works, in a plain page or in a browser's snapshot."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from model_scraper.crawl.render.contract import FIXED_MARK, RecordKeys
from model_scraper.crawl.render.controls import (
    BACKWARD,
    Control,
    Role,
    all_names,
    is_control,
    is_hidden,
    is_switched_off,
    leads_away,
    shown_text,
    works,
)
from model_scraper.document import Document
from model_scraper.document.tree import BASE_MARK, HIDDEN_MARK
from model_scraper.pagination.clues import PAGER_NAME
from model_scraper.pagination.labels import role_of

_ROLES: tuple[Role, ...] = ("more", "next", "number")  # in the order in which they are tried
_MOST_LETTERS_BETWEEN = 120
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6", "legend")
_UNSEEN = ("script", "style", "noscript", "template", "head", "select")
_CURRENT = re.compile(r"(?<![a-z])(?:active|current|selected)")
_SCALE = re.compile("rat(?:e|ing)|star|vote|size|quantity")


@dataclass(frozen=True)
class Button:
    element: Any
    role: Role
    beside: Any = None  # a record in whose column it must stand


def record_elements(document: Document, found: RecordKeys) -> list[Any]:
    """The elements of the first two and the last two records; none for records in JSON."""
    places = found.places()
    matches: Iterable[Any] = (
        document.tree.xpath(place) for place in dict.fromkeys([*places[:2], *places[-2:]])
    )
    return [match[0] for match in matches if match and match[0].tag != "script"]


def pager_buttons(document: Document, records: list[Any], pinned: str, page: int) -> list[Button]:
    """What to click in a snapshot of the list's ``page``, best first."""
    if pinned:
        return [Button(element, "next") for element in _pinned(document, pinned)]
    if not records:
        return [
            Button(control.own[0], "more") for control in _anywhere(document, []) if control.role == "more"
        ]
    last = _last_entry(records)
    below = list(_neighbours(last, is_below=True))
    above = list(_neighbours(records[0], is_below=False))
    roles = {id(control): control.role for control in (*below, *above)}
    if number := _next_number(below, page):
        roles[id(number)] = "number"
    # What every record has, such as its own "Show more", is not the pager.
    repeated = {shown_text(element) for element in records[0].iter("*") if is_control(element)} - {""}
    usable = [c for c in (*below, *above) if works(c.own[0]) and not (c.text in repeated and len(c.own) > 2)]
    return [Button(c.own[0], role, records[0]) for role in _ROLES for c in usable if roles[id(c)] == role]


def has_pager_button(document: Document, records: list[Any], pinned: str) -> bool:
    """Whether a plain page has a control, wherever its styles will put it, that may bring more of a list."""
    if pinned:
        return bool(_pinned(document, pinned))
    controls = _anywhere(document, records)
    numbers = {control.text for control in controls}
    return any(control.role for control in controls) or ("2" in numbers and bool(numbers & {"1", "3"}))


def links_back(document: Document) -> bool:
    links = (Control([link], True) for link in document.tree.iter("a") if link.get("href"))
    return any(role_of(label) in BACKWARD for link in links for label in link.labels)


def _pinned(document: Document, xpath: str) -> list[Any]:
    found: Any = document.tree.xpath(xpath)
    nodes: list[Any] = found[:1] if isinstance(found, list) else []
    elements = [node if hasattr(node, "tag") else node.getparent() for node in nodes]
    return [e for e in elements if e is not None and not is_switched_off(e) and not is_hidden(e)]


def _anywhere(document: Document, records: list[Any]) -> list[Control]:
    """The controls with a pager's label, outside the page's furniture. A repeated one is the records'."""
    marked: Any = document.tree.xpath("//@*[name() = 'onclick' or . = 'button']")
    elements = dict.fromkeys([*document.tree.iter("a", "button", "input"), *(m.getparent() for m in marked)])
    controls, around = [], {holder for record in records for holder in record.iterancestors()}
    for element in filter(works, filter(is_control, elements)):
        line = [
            e
            for e in (element, *element.iterancestors())
            if e.tag not in ("body", "html") and e not in around
        ]
        control = Control(line[:4] or [element], is_below=True)
        if not (control.text in ("1", "2", "3") or control.role) or is_hidden(element):
            continue
        is_framed = any(e.tag in ("header", "aside", "dialog") for e in line)
        if not is_framed and not control.is_apart and not _is_among_links(element):
            controls.append(control)
    counts = Counter(tuple(control.labels) for control in controls)
    return [control for control in controls if counts[tuple(control.labels)] <= 2 or control.text.isdigit()]


def _is_among_links(element: Any) -> bool:
    """Such is the dead "Next" on the last page of a pager of links."""
    near = list(islice(element.iterancestors(), 2)) or [element]
    around = near[-1] if near[0].tag in ("li", "span") else near[0]
    links = (Control([link], True) for link in around.xpath("(a | */a)[@href]") if leads_away(link))
    return any(label.isdigit() or role_of(label) in BACKWARD for link in links for label in link.labels)


def _last_entry(records: list[Any]) -> Any:
    """The list's last element: a record may be a run of siblings, and like entries may be left out."""
    last, before = records[-1], records[max(len(records) - 2, 0)]
    parent = last.getparent()
    rest = list(last.itersiblings("*"))
    if parent is not None and before.getparent() is parent:
        run = (
            list(before.itersiblings("*"))[: parent.index(last) - parent.index(before) - 1]
            if before is not last
            else []
        )
        for model in run:
            if rest and _shape(rest[0]) == _shape(model):
                last = rest.pop(0)
    like = [e for e in rest if _shape(e)[:2] == _shape(records[-1])[:2] and not _has_pager_label(e)]
    return like[-1] if like and (like[-1].get("class") or _shape(like[-1]) == _shape(records[-1])) else last


def _has_pager_label(entry: Any) -> bool:
    return any(role_of(text) for text in (shown_text(entry), *entry.xpath(".//@aria-label"))) or not any(
        map(str.isalpha, shown_text(entry))
    )


def _neighbours(entry: Any, is_below: bool) -> Iterator[Control]:
    """Outwards from the list, within its frame, until a heading or a passage begins something else."""
    letters = 0
    for ancestor in (entry, *entry.iterancestors()):
        if ancestor.get(BASE_MARK):
            return
        for sibling in ancestor.itersiblings("*", preceding=not is_below):
            lines = _shown(sibling)
            for own in lines if is_below else reversed(list(lines)):
                element = own[0]
                if element.tag in _HEADINGS or letters > _MOST_LETTERS_BETWEEN:
                    return
                letters += sum(map(str.isalpha, "".join(element.xpath("text()"))))
                is_label = not len(element) and not any(map(is_control, own))
                if (is_control(element) or is_label) and not Control(own, is_below).is_apart:
                    yield Control(own, is_below)


def _shown(top: Any) -> Iterator[list[Any]]:
    """Each element that is seen in the page's flow, with its ancestors up to ``top``."""
    pending = [[top]]
    while pending:
        element = (own := pending.pop())[0]
        floats = element.get(FIXED_MARK) is not None and not PAGER_NAME.search(all_names(element))
        is_dialog = (
            "dialog" in (element.tag, element.get("role", "")[-6:]) or element.get("aria-modal") == "true"
        )
        if not (element.tag in _UNSEEN or element.get(HIDDEN_MARK) is not None or floats or is_dialog):
            yield own
            if element.get(BASE_MARK) is None:
                pending += ([child, *own] for child in element.iterchildren("*", reversed=True))


def _next_number(controls: list[Control], page: int) -> Control | None:
    """The number that follows the current one, in a row of page numbers."""
    numbers = {int(c.text): c for c in reversed(controls) if re.fullmatch("[0-9]{1,5}", c.text)}
    marked = [n for n, control in numbers.items() if any(map(_is_current, control.own[:2]))]
    now = min(marked, default=page)
    if now not in numbers or now + 1 not in numbers or (page == 1 and 1 not in numbers):
        return None
    following = numbers[now + 1]
    is_scale = any(_SCALE.search(all_names(element)) for element in following.own)
    is_pager = marked or following.is_in_pager or not is_control(numbers[now].own[0])
    return following if is_pager and not is_scale else None


def _is_current(element: Any) -> bool:
    is_marked = element.get("disabled") is not None or element.get("aria-current", "false") != "false"
    return len(shown_text(element)) < 6 and (
        is_marked or bool(_CURRENT.search(element.get("class", "").lower()))
    )


def _shape(element: Any) -> tuple[object, ...]:
    return element.tag, element.get("class", "").split()[:1], [child.tag for child in element]
