"""One element of a page that may be clicked, and what it says of itself."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, Literal

from model_scraper.document.furniture import parts_named
from model_scraper.document.tree import HIDDEN_MARK
from model_scraper.pagination.clues import PAGER_NAME, WIDGET_NAME, is_disabled
from model_scraper.pagination.labels import read_label, role_of
from model_scraper.pagination.links import names_of

Role = Literal["more", "next", "number"]

BACKWARD = ("previous", "newer")
# Parts of a page with buttons of their own. A list's pager may well stand in a footer or a navigation.
_OTHER_PARTS = {"menu", "sidebar", "related", "popular", "advert", "filter", "dialog", "consent", "widget"}
_NAMED_NEXT = re.compile(r"(?<![a-z])next(?!\S)")
_TEXT = f".//text()[not(ancestor::*[@{HIDDEN_MARK} or self::script or self::style or self::svg])]"


@dataclass
class Control:
    """An element that may be clicked. ``own`` is itself and those of its ancestors that hold no record."""

    own: list[Any]
    is_below: bool

    @cached_property
    def text(self) -> str:
        return shown_text(self.own[0])

    @cached_property
    def is_in_pager(self) -> bool:
        return any(PAGER_NAME.search(all_names(element)) for element in self.own)

    @property
    def labels(self) -> list[str]:
        element = self.own[0]
        text = element.get("value") if element.tag == "input" else self.text
        names = (element.get("aria-label"), element.get("title"), *element.xpath(".//img/@alt")[:1])
        return [" ".join(label.split()) for label in (text, *names) if label]

    @property
    def submits(self) -> bool:
        element = self.own[0]
        is_submit = element.get("type", "submit" if element.tag == "button" else "") == "submit"
        form = next(element.iterancestors("form"), None)
        return form is not None and (is_submit or form in self.own)

    @property
    def is_apart(self) -> bool:
        """Whether it belongs to something else: a menu, a carousel, a side bar."""
        names = " ".join(map(all_names, self.own))
        parts = parts_named(names)
        if (
            "carousel" in parts
            or WIDGET_NAME.search(names)
            or (parts & _OTHER_PARTS and not self.is_in_pager)
        ):
            return True
        return any(map(_opens_something, self.own))

    @property
    def role(self) -> Role | None:
        # Words overrule an arrow: "›" may be titled "Next slide".
        worded = [label for label in self.labels if any(map(str.isalpha, label))]
        roles = {role_of(label) for label in worded or self.labels}
        if roles & {*BACKWARD, "end"} or any(read_label(label).other_thing for label in worded):
            return None
        if "more" in roles and self.is_below:
            return "more"
        is_icon = self.is_in_pager and not any(map(str.isalnum, "".join(self.labels)))
        is_next = roles & {"next", "older"} or (
            is_icon and any(_NAMED_NEXT.search(all_names(e)) for e in self.own[:2])
        )
        # "Next" also leads through checkouts and questionnaires, and those submit a form.
        return "next" if is_next and (self.is_in_pager or (self.is_below and not self.submits)) else None


def _opens_something(element: Any) -> bool:
    unfolds = element.get("aria-expanded") or element.get("aria-haspopup") or element.get("role") == "tab"
    return bool(unfolds) or element.tag in ("aside", "label", "summary")


def is_control(element: Any) -> bool:
    if element.tag == "input":
        return element.get("type") in ("button", "submit")
    is_scripted = element.get("role") in ("button", "link") or element.get("onclick") is not None
    return element.tag in ("a", "button") or is_scripted


def works(element: Any) -> bool:
    """Whether a click on it does something within the page."""
    return not any(map(leads_away, (element, *element.iterancestors("a")))) and not is_switched_off(element)


def leads_away(element: Any) -> bool:
    href = element.get("href", "").strip().lower()
    return bool(href) and not href.startswith(("#", "javascript:"))


def is_switched_off(element: Any) -> bool:
    return any(map(is_disabled, (element, *islice(element.iterancestors(), 1))))


def is_hidden(element: Any) -> bool:
    return bool(element.xpath(f"ancestor-or-self::*[@{HIDDEN_MARK}]"))


def shown_text(element: Any) -> str:
    return " ".join("".join(element.xpath(_TEXT)).split())


def all_names(element: Any) -> str:
    spoken = (element.get(name, "").lower() for name in ("aria-label", "aria-roledescription"))
    return " ".join([names_of(element), *spoken])
