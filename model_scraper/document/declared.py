"""What a page's data says of the one thing that the page is about: in JSON-LD, state and meta tags."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any, Literal, NamedTuple, TypeAlias

from model_scraper.document.document import Document
from model_scraper.document.embedded import as_list
from model_scraper.document.metadata import Thing, plain_text, types_of, without_tags
from model_scraper.document.titles import (
    LONGEST_TITLE,
    declared_titles,
    likeness,
    main_part,
    site_keys,
    title_key,
)
from model_scraper.document.variants import chosen_variant
from model_scraper.values.booleans import read_stock
from model_scraper.words import split_words

DataSource: TypeAlias = Literal["JSON-LD", "state", "meta"]
SOURCES: tuple[DataSource, ...] = ("JSON-LD", "state", "meta")

_NAME_KEYS = ("name", "title", "headline", "productName", "displayName")
_VARIANT_KEYS = ("offers", "hasVariant", "variants")
_OTHER_THINGS = re.compile(
    "reviews?$|comments?$|.*(?:related|similar|recommend|accessor|upsell|breadcrumb|shipping|returnpolicy)"
    "|itemlist|potentialaction|mainentityofpage|ispartof|video|@(?!value)|__"
)
_FRAME_TYPES = re.compile(
    "Organization|Corporation|Web[sS]ite|Page$|List$|ImageObject|Person|Navigation|Action$|^Review|^[Bb]rand"
)
_OWNER_TYPES = re.compile("Business|Store|Service|Place|Video|Question|HowTo")  # a site's, on all its pages
_FORMER_PRICE = re.compile("(?:StrikethroughPrice|ListPrice|MSRP|SRP)$")
_META_PREFIX = re.compile(
    r"^(?:(?:og|twitter|product|article|book|video|music|profile|dc|dcterms|citation)[:._])+"
)
_ADDRESS_KEYS = ("streetAddress", "postalCode", "addressLocality")
_ENUMERATED = re.compile(r"https?://schema\.org/(\w+)")
_ALIKE = 0.25
_MOST_SUBJECTS = 4
_MOST_LEVELS = 5
_MOST_ENTRIES = 200
_MOST_KEYS = 4_000
_MOST_OBJECTS = 100_000


class Datum(NamedTuple):
    """The value at one path of keys."""

    source: DataSource
    path: tuple[str, ...]
    texts: tuple[str, ...]
    things: tuple[Thing, ...] = ()  # the objects that stand there
    label: str = ""  # of a property that gives its own name
    likeness: float = 1.0  # of its object's name to the page's
    variant: Literal["", "chosen", "first"] = ""  # how one of several variants was taken


def subject_data(document: Document, source: DataSource) -> list[Datum]:
    found: list[Datum] | None = document.figures.get(("data", source))
    if found is None:
        read = {"JSON-LD": _linked_data, "state": _state_data, "meta": _meta_data}[source]
        found = document.figures["data", source] = list(read(document))
    return found


def data_of(document: Document, thing: Thing, source: DataSource) -> list[Datum]:
    """The data of one of a datum's ``things``, with paths that begin there."""
    return list(_Reader(document, source).data(thing))


def main_things(document: Document) -> list[Thing]:
    """The JSON-LD objects that describe more than the site and the page themselves."""
    things = document.metadata.things
    inner = [entity for thing in things if isinstance(entity := thing.get("mainEntity"), dict)]
    return [t for t in (*things, *inner) if "@type" in t and not all(map(_FRAME_TYPES.search, types_of(t)))]


def name_of_thing(thing: Thing) -> str:
    names = (name for key in _NAME_KEYS if isinstance(name := thing.get(key), str))
    return _plain(next(names, "")[:LONGEST_TITLE])


def head_titles(document: Document) -> list[str]:
    """The titles that the head gives, each followed by its main part."""
    titles = declared_titles(document, site_keys(document))
    return list(dict.fromkeys(form for title in titles for form in (title, main_part(title, 3))))


def _page_names(document: Document) -> set[str]:
    headings = ("".join(map(str, h1.itertext())) for h1 in islice(document.tree.iter("h1"), 5))
    return {title_key(text[: 2 * LONGEST_TITLE]) for text in (*head_titles(document), *headings)} - {""}


def _linked_data(document: Document) -> Iterator[Datum]:
    """Of the objects that are named like the page, or are the only one of their type."""
    names, things = _page_names(document), document.metadata.things

    def alike(thing: Thing) -> float:
        key = title_key(name_of_thing(thing))
        return max((likeness(key, name) for name in names), default=0.0)

    main = main_things(document) or [thing for thing in things if alike(thing) == 1][:1]
    by_type = defaultdict(list)
    for thing in main[:_MOST_ENTRIES]:
        by_type[str(thing.get("@type"))].append((alike(thing), thing))
    subjects = []
    for kind, own in by_type.items():
        best = max(share for share, _ in own)
        if best > _ALIKE or (len(own) == 1 and (len(main) == 1 or not _OWNER_TYPES.search(kind))):
            # A shop's reviews often come in a second object, and so may each of its variants.
            tied = [thing for share, thing in own if share == best]
            first = chosen_variant(document, tied)[0]
            subjects += [(best, thing) for thing in sorted(tied, key=lambda thing: thing is not first)]
    seen: set[tuple[str, ...]] = set()
    for share, thing in sorted(subjects, key=lambda pair: -pair[0])[:_MOST_SUBJECTS]:
        data = data_of(document, thing, "JSON-LD")
        yield from (datum._replace(likeness=share) for datum in data if datum.path not in seen)
        seen.update(datum.path for datum in data if datum.path[0] not in ("author", *_NAME_KEYS))
    yield from _breadcrumbs(document)


def _breadcrumbs(document: Document) -> Iterator[Datum]:
    lists = (thing for thing in document.metadata.things if "BreadcrumbList" in types_of(thing))
    entries = as_list(next(lists, {}).get("itemListElement"))[:_MOST_ENTRIES]
    names = [
        name_of_thing(entry) or (name_of_thing(item) if isinstance(item := entry.get("item"), dict) else "")
        for entry in entries
        if isinstance(entry, dict)
    ]
    if names and all(names):
        yield Datum("JSON-LD", ("BreadcrumbList",), tuple(names))
        own = _page_names(document)
        above = [n for n in names[1:] if all(likeness(title_key(n), name) < 0.7 for name in own)]
        yield from (Datum("JSON-LD", ("BreadcrumbList", "last"), (name,)) for name in above[-1:])


def _state_data(document: Document) -> list[Datum]:
    """Of the fullest object in a framework's state that is named as the page is."""
    names = _page_names(document)
    pending = list(document.metadata.state) if names else []
    named = []
    for value in islice(pending, _MOST_OBJECTS):
        if isinstance(value, dict):
            if not value.keys().isdisjoint(_NAME_KEYS) and title_key(name_of_thing(value)) in names:
                named.append(value)
            value = value.values()
        elif not isinstance(value, list):
            continue
        pending += [item for item in value if isinstance(item, dict | list)]
    return data_of(document, max(named, key=len), "state") if named else []


def _meta_data(document: Document) -> Iterator[Datum]:
    contents = defaultdict(list)
    for meta in document.tree.iter("meta"):
        name, content = meta.get("property") or meta.get("name"), meta.get("content")
        if name and content and (text := _plain(content)):
            contents[name.lower()].append(text)
    for name, texts in contents.items():
        path = tuple(_META_PREFIX.sub("", name).split(":"))
        if name.startswith("twitter:data") and (labels := contents.get(name.replace("data", "label"))):
            yield Datum("meta", (labels[0],), (texts[0],), label=labels[0])
        elif path != ("title",):
            yield Datum("meta", path, tuple(dict.fromkeys(texts)))
    for place, title in enumerate(head_titles(document)):
        yield Datum("meta", ("title", str(place)), (title,))
    if name := _site_in_title(document):
        yield Datum("meta", ("site",), (name,))


def _site_in_title(document: Document) -> str:
    """The longest words of the window's title with which the host's name begins."""
    hosts, words = site_keys(document), document.metadata.window_title.split()[:40]
    runs = (" ".join(words[at : at + size]).strip("®™:,| ") for size in (3, 2, 1) for at in range(len(words)))
    keyed = ((run, title_key(run)) for run in runs if all(map(title_key, run.split())))
    return next((run for run, key in keyed if len(key) > 3 and any(h.startswith(key) for h in hosts)), "")


class _Reader:
    def __init__(self, document: Document, source: DataSource) -> None:
        self._document, self._source = document, source
        self._budget = _MOST_KEYS

    def data(self, thing: Thing, path: tuple[str, ...] = ()) -> Iterator[Datum]:
        label = thing.get("name", thing.get("label"))
        if path and isinstance(label, str) and (text := _text_of(thing.get("value"))):
            unit = thing.get("unitText")
            text = f"{text} {_plain(unit)}" if isinstance(unit, str) else text
            yield Datum(self._source, (*path, _plain(label)), (text,), label=_plain(label))
            return
        for key, value in thing.items():
            self._budget -= 1
            if self._budget > 0 and len(path) < _MOST_LEVELS and not _OTHER_THINGS.match(key.lower()):
                is_former = key == "price" and _FORMER_PRICE.search(str(thing.get("priceType")))
                yield from self._of_key((*path, "listPrice" if is_former else key), as_list(value))

    def _of_key(self, path: tuple[str, ...], values: list[Any]) -> Iterator[Datum]:
        resolved = self._document.metadata.resolved
        values = [resolved(value) for value in _without_sections(values[:_MOST_ENTRIES])]
        things = tuple(value for value in values if isinstance(value, dict))
        texts = tuple(filter(None, map(_text_of, values)))
        if texts in (("yes",), ("no",)) and (stock := read_stock(" ".join(split_words(path[-1])))):
            texts = ("InStock" if stock.available == (texts == ("yes",)) else "OutOfStock",)
        if texts or things:
            yield Datum(self._source, path, texts, things)
        if len(things) > 1 and path[-1] in _VARIANT_KEYS:
            variant, is_chosen = chosen_variant(self._document, things)
            data = self.data(variant, path)
            yield from (datum._replace(variant="chosen" if is_chosen else "first") for datum in data)
            return
        kinds = Counter(str(thing.get("priceType")) for thing in things)
        for place, thing in enumerate(things):
            # A price for members or by the kilogram is not the price.
            is_aside = "validForMemberTier" in thing or ("referenceQuantity" in thing and len(things) > 1)
            is_own = len(things) == 1 or "value" in thing or kinds[str(thing.get("priceType"))] == 1
            if not is_aside and (
                is_own or (place == 0 and path[-1] in ("priceSpecification", "jobLocation"))
            ):
                yield from self.data(thing, path)


def _text_of(value: Any) -> str:
    if isinstance(value, dict):
        is_picture = "Image" in str(value.get("@type"))
        keys = ("contentUrl", "url") if is_picture else ("text", *_NAME_KEYS, "src")
        address = (str(value[key]) for key in _ADDRESS_KEYS if value.get(key))
        value = next((value[key] for key in keys if isinstance(value.get(key), str)), None) or ", ".join(
            address
        )
    if isinstance(value, bool):
        return "yes" if value else "no"
    return _plain(str(value)) if isinstance(value, str | int | float) else ""


def _without_sections(values: list[Any]) -> Iterator[Any]:
    for value in values:
        inner = value.get("itemListElement") if isinstance(value, dict) else None
        yield from inner[:_MOST_ENTRIES] if isinstance(inner, list) else [value]


def _plain(text: str) -> str:
    if term := _ENUMERATED.fullmatch(text):
        return term[1]
    text = plain_text(text)
    return " ".join(without_tags(text).split()) if "<" in text else text
