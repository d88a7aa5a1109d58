"""Each record of a site comes once, though its lists show it with other fields, links and spelling."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import parse_qsl, unquote, urlsplit

from model_scraper.crawl.identity import Identity, Record, digest, without_tracking
from model_scraper.crawl.list_reading import ListReading
from model_scraper.crawl.state.store import Store
from model_scraper.document import Document, Element
from model_scraper.document.tree import text_in
from model_scraper.spec import Spec
from model_scraper.words import split_words

# Parameters that name a record, and not the list that it was reached from.
_ID_KEY = re.compile(
    r"(?!cat|coll|parent|section|list|brand|manuf|tag|sess)(?:.*id|sku|variant|item|product|p)"
)
_SCRIPT = re.compile(r"\.(?:php|aspx?|jsp|cfm|cgi)$")


@dataclass(frozen=True)
class Marks:
    """What a record is known by. It has been given if another list has taken one of these."""

    exact: tuple[str, ...]
    # These count only against a list that is built otherwise, which may shorten a name or lack a field.
    loose: tuple[str, ...] = ()
    # Of its values. It counts where one of the two has a link and the other has none.
    values: str = ""
    link: str = ""
    name: str = ""


class Once:
    def __init__(self, spec: Spec, store: Store) -> None:
        self._spec, self._store, self._identity = spec, store, Identity(spec)
        single = [a for a in spec.attributes if not a.dont_extract and a.count is None]
        self._link = next((a.name for a in single if a.read_as.name == "url"), "")
        self._name = next((a.name for a in single if a.read_as.name == "string" and not a.optional), "")
        shown = [a for a in single if a.read_as.name not in ("url", "image")]
        self._required = [a.name for a in shown if not a.optional] or [a.name for a in shown]

    def marks(self, reading: ListReading) -> list[Marks]:
        records = [found.record for found in reading.found]
        links = list(self._links(reading))
        # A link that rows with other names share is their author's or their seller's.
        names = Counter(link for link, _ in set(zip(links, map(self._name_of, records), strict=True)))
        times: Counter[str] = Counter()
        marks = []
        for record, link in zip(records, links, strict=True):
            name, values = self._name_of(record), self._identity.of_values(record, self._required)
            named = f"name {digest(name)}" if name else ""
            if self._spec.key and any(record.get(name) is not None for name in self._spec.key):
                marks.append(Marks((f"key {self._identity.of_key(record)}",), link=link))
            elif link:
                exact = digest([link, name]), digest([_identifying(link), name or link])
                marks.append(Marks(exact, (_link_mark(link),) * (names[link] == 1), values, link, named))
            else:  # two equal rows of a page are two records
                whole = self._identity.of_values(record)
                times.update((whole, f"loose {values}"))
                loose = f"loose {values} {times[f'loose {values}']}"
                marks.append(Marks((f"{whole} {times[whole]}",), (loose,), values, name=named))
        return marks

    def take(self, site: str, list_id: str, page: int, layout: str, marks: Sequence[Marks]) -> list[bool]:
        """Return for each record whether this list is the one to give it."""
        table = f"marks:{site}"
        # The spec's own key holds within a list too.
        owner = f"{list_id}:{page}" if self._spec.key else list_id
        claims = [
            (owner, [key for one in marks for key in one.exact]),
            (layout, [key for one in marks for key in (*one.loose, one.name) if key]),
            ("linked", [one.values for one in marks if one.values and one.link]),
            ("bare", [one.values for one in marks if one.values and not one.link]),
            (True, [f"given {one.link}" for one in marks if one.link]),
        ]
        won = {
            key
            for value, keys in claims
            for key, own in zip(keys, self._store.claim(table, keys, value), strict=True)
            if own
        }
        taken = []
        for one in marks:
            taken.append(won.issuperset(filter(None, (*one.exact, *one.loose, one.values))))
            won.difference_update(one.exact if self._spec.key else ())
        # Where another view of the same rows has no links, a name that is known has only been read otherwise.
        is_view = 2 * sum(taken) <= len(taken)
        is_new = (not (is_view and one.name and not one.link) or one.name in won for one in marks)
        return [own and new for own, new in zip(taken, is_new, strict=True)]

    def is_known(self, site: str, marks: Marks) -> bool:
        return any(self._store.get(f"marks:{site}", key) for key in (*marks.exact, *marks.loose))

    def is_given(self, site: str, link: str) -> bool:
        return bool(self._store.get(f"marks:{site}", f"given {link}"))

    def _name_of(self, record: Record) -> tuple[str, ...]:
        return split_words(str(record.get(self._name) or ""))

    def _links(self, reading: ListReading) -> Iterator[str]:
        """Yield each record's own link. Where the spec asks for none, its name may be one."""
        rows = reading.elements()
        for at, found in enumerate(reading.found):
            link = found.record.get(self._link)
            if reading.is_single and reading.document:
                link = link or reading.document.url
            elif not self._link and reading.document and len(rows) == len(reading.found):
                link = _link_in(reading.document, rows[at], self._name_of(found.record))
            yield without_tracking(link or "")


def _link_in(page: Document, row: Element, name: tuple[str, ...]) -> str | None:
    links = [link for link in row.iter("a") if not link.get("href", "#").startswith(("#", "javascript:"))]
    named = (link for link in links if name and " ".join(name) in " ".join(split_words(text_in(link))))
    own = next(named, None)
    return None if own is None else page.absolute(own.get("href", ""), own)


def _link_mark(link: str) -> str:
    return f"link {link.partition('#')[0].rstrip('/')}"


def _identifying(link: str) -> list[str]:
    """Return what names the record in its link, without the department that it was reached through."""
    parts = urlsplit(link)
    segments = [name for name in unquote(parts.path).split("/") if name] or [""]
    ids = sorted(f"{key}={value}" for key, value in parse_qsl(parts.query) if _ID_KEY.fullmatch(key.lower()))
    if _SCRIPT.search(segments[-1]) or not segments[-1]:
        return [segments[-1], *(ids or [parts.query]), parts.fragment]
    # In `/12/lamp` and `/lamp/12/edit`, the number is the record's.
    return [segments[-1], *filter(str.isdecimal, segments[:-1]), *ids]
