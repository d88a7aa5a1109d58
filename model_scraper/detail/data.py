"""Facts from the JSON that a page carries about its subject: JSON-LD, and a framework's state."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

from model_scraper.detail.facts import Fact
from model_scraper.detail.words import PLAIN_KEYS
from model_scraper.document import Document
from model_scraper.document.cells import Cell, attribute_cell
from model_scraper.document.embedded import as_list
from model_scraper.document.labels import Label
from model_scraper.document.metadata import Thing, plain_text, without_tags
from model_scraper.document.titles import likeness, title_key
from model_scraper.words import split_words

_NAME_KEYS = ("name", "title", "headline", "productName", "displayName")
# These say nothing of their own: in brand.name and price.amount the first key is the name.
_BLANK_KEYS = frozenset(
    ("name", "title", "value", "@value", "amount", "text", "url", "src", "contenturl", "label")
)
# These hold more of the subject's own properties.
_OPEN_KEYS = re.compile(
    "offers?|aggregaterating|nutrition|address|(?:job)?location|attributes|details|pric.*|value"
)
_OTHER_THINGS = re.compile(
    "reviews?$|comments?$|.*(?:related|similar|recommend|accessor|upsell|breadcrumb|shipping|returnpolicy)"
    "|itemlist|potentialaction|mainentityofpage|ispartof|@(?!value)|__"
)
_FRAME_TYPES = re.compile(
    "Organization|Web[sS]ite|Page$|List$|ImageObject|Person|Navigation|Action$|^Review|^brand"
)
_FORMER_PRICE = re.compile("(?:StrikethroughPrice|ListPrice|MSRP|SRP)$")
_ADDRESS_KEYS = ("streetAddress", "postalCode", "addressLocality")
_ENUMERATED = re.compile(r"https?://schema\.org/(\w+)")
_MOST_LEVELS = 4
_MOST_ENTRIES = 200
_MOST_OBJECTS = 100_000


def main_things(things: Sequence[Thing]) -> list[Thing]:
    """The JSON-LD objects that describe more than the site and the page themselves."""
    inner = [entity for thing in things if isinstance(entity := thing.get("mainEntity"), dict)]
    return [
        thing for thing in (*things, *inner) if "@type" in thing and not _FRAME_TYPES.search(_type_of(thing))
    ]


def name_of_thing(thing: Thing) -> str:
    return next((_plain(name) for key in _NAME_KEYS if isinstance(name := thing.get(key), str)), "")


def linked_facts(document: Document, title: str) -> list[Fact]:
    """The facts of the objects named like the title, or else of the only one that could be the subject."""
    things = document.metadata.things
    key, main = title_key(title), main_things(things)
    by_type: dict[str, Thing] = {}
    for thing in sorted(main, key=lambda thing: -likeness(key, title_key(name_of_thing(thing)))):
        if len(main) == 1 or likeness(key, title_key(name_of_thing(thing))) > 0.25:
            by_type.setdefault(_type_of(thing), thing)
    subjects = [*by_type.values()] or [
        thing for thing in things if key and title_key(name_of_thing(thing)) == key
    ][:1]
    reader = _Reader(document, "key")
    return [fact for thing in subjects for fact in reader.facts(_with_offers(thing), ())]


def _with_offers(thing: Thing) -> Thing:
    """A group of variants is offered as its first variant is."""
    variant = next(iter(as_list(thing.get("hasVariant"))), None)
    return (
        {"offers": variant["offers"]} | thing if isinstance(variant, dict) and "offers" in variant else thing
    )


def state_facts(document: Document, title: str) -> list[Fact]:
    """The facts of the fullest object in a framework's state that bears the title."""
    key = title_key(title)
    pending = list(document.metadata.state) if key else []
    named = []
    for value in islice(pending, _MOST_OBJECTS):
        if isinstance(value, dict) and title_key(name_of_thing(value)[:300]) == key:
            named.append(value)
        inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        pending += (item for item in inner if isinstance(item, dict | list))
    return list(_Reader(document, "state").facts(max(named, key=len), ())) if named else []


@lru_cache(maxsize=4096)
def key_cues(path: tuple[str, ...], source: str = "key") -> tuple[Label, ...]:
    """What a path of keys says of its value. A part's keys, such as a seller's, count for less."""
    while len(path) > 1 and path[-1].lower() in _BLANK_KEYS:
        path = path[:-1]
    *outer, last = (key.lower() for key in path)
    names = PLAIN_KEYS.get(last.replace("_", ""), path[-1])
    if not names:
        return ()
    strength = 1.0 if not outer else 0.9 if all(map(_OPEN_KEYS.fullmatch, outer)) else 0.35
    cues = [Label(name, source, strength) for name in names.split(", ")]
    if parents := [key for key in path[:-1] if key.lower() not in _BLANK_KEYS]:
        parent = PLAIN_KEYS.get(parents[-1].lower(), parents[-1]).partition(",")[0]
        cues.append(Label(f"{parent} {cues[0].text}", f"nested {source}"))
    return tuple(cues)


class _Reader:
    def __init__(self, document: Document, source: str) -> None:
        self._root = document.root
        self._source = source
        self._resolved = document.metadata.resolved
        self._budget = 20 * _MOST_ENTRIES

    def facts(self, thing: Thing, path: tuple[str, ...], level: int = 0) -> Iterator[Fact]:
        label, value = thing.get("name", thing.get("label")), thing.get("value")
        if path and isinstance(label, str) and (cell := self._cell(value)):
            yield Fact(cell, [Label(label, self._source)], declared=True)
            return
        for key, value in thing.items():
            self._budget -= 1
            if self._budget > 0 and level < _MOST_LEVELS and not _OTHER_THINGS.match(key.lower()):
                yield from self._of_key((*path, key), value if isinstance(value, list) else [value], level)

    def _of_key(self, path: tuple[str, ...], values: list[Any], level: int) -> Iterator[Fact]:
        values = [self._resolved(value) for value in _without_sections(values[:_MOST_ENTRIES])]
        things = [value for value in values if isinstance(value, dict)]
        things = [thing for thing in things if not _FORMER_PRICE.search(str(thing.get("priceType")))]
        items = [cell for value in values if (cell := self._cell(value))]
        members = [list(self.facts(thing, (), level + 1)) for thing in things]
        cell = items[0] if items else attribute_cell(self._root, "object", "-") if things else None
        if cell:
            cues = list(key_cues(path, self._source))
            yield Fact(cell, cues, True, items if len(values) > 1 else None, members)
        for position, thing in enumerate(things):
            # Of several offers the first stands for the subject; labelled properties all do.
            if (
                len(things) == 1
                or "value" in thing
                or (position == 0 and _OPEN_KEYS.fullmatch(path[-1].lower()))
            ):
                yield from self.facts(thing, path, level + 1)

    def _cell(self, value: Any) -> Cell | None:
        if isinstance(value, dict):
            address = ", ".join(str(value[key]) for key in _ADDRESS_KEYS if value.get(key))
            keys = ("contentUrl", "url") if "Image" in _type_of(value) else ("text", *_NAME_KEYS, "src")
            value = next((value[key] for key in keys if isinstance(value.get(key), str)), address)
        if isinstance(value, bool):
            value = "yes" if value else "no"
        if not isinstance(value, str | int | float):
            return None
        return attribute_cell(self._root, "content", _plain(str(value)))


def _without_sections(values: list[Any]) -> Iterator[Any]:
    for value in values:
        inner = value.get("itemListElement") if isinstance(value, dict) else None
        yield from inner[:_MOST_ENTRIES] if isinstance(inner, list) else [value]


def _type_of(thing: Thing) -> str:
    return str(thing.get("@type", ""))


def _plain(text: str) -> str:
    if term := _ENUMERATED.fullmatch(text):
        return " ".join(split_words(term[1]))
    return " ".join(without_tags(plain_text(text)).split())
