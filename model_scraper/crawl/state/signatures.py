"""Which signatures to try on a page, and what it means when none of them fits."""

from __future__ import annotations

import logging
import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from model_scraper.crawl.identity import digest
from model_scraper.crawl.list_state import ListState
from model_scraper.crawl.options import check_writable
from model_scraper.crawl.state import signature_file
from model_scraper.crawl.state.signature_file import Sites, Template
from model_scraper.crawl.state.store import Store
from model_scraper.detail.reuse import fingerprint_of
from model_scraper.records import Signature
from model_scraper.redaction import redacted
from model_scraper.signature.model import DETAIL_MARK
from model_scraper.spec import Spec
from model_scraper.urls import site_of

logger = logging.getLogger(__name__)

MAX_TRIED = 6  # on one page
MAX_TEMPLATES = 100  # for one site and spec
MAX_PAGES = 1_000  # start pages named for one template
DETAIL_PAGES = "(detail pages)"  # stands for the start pages of their templates
_DATE = re.compile(r"(?:19|20)\d\d[-/.]?[01]\d[-/.]?[0-3]\d")

Verdict = Literal["reused", "learnt", "changed"]


@dataclass
class _Shelf:
    """One site's templates for one spec, by id, the most recently used last."""

    site: str
    table: str
    templates: dict[str, Template]
    filed: dict[str, set[str]]  # the start pages of each, as the file had them
    used: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    outdated: set[str] = field(default_factory=set)  # start pages that have left their filed templates
    grown: set[str] = field(default_factory=set)  # templates that differ from the file's

    @property
    def has_news(self) -> bool:
        return bool(self.grown) or any(pages - self.filed.get(id_, set()) for id_, pages in self.used.items())


class Signatures:
    def __init__(self, spec: Spec, store: Store, path: Path | None, strict: bool) -> None:
        self._spec, self._store, self._path, self._strict = spec, store, path, strict
        self._filed = signature_file.read(path) if path else {}
        self._shelves: dict[str, _Shelf] = {}
        if path and not path.exists():
            check_writable(path)

    def to_try(self, url: str, state: ListState) -> dict[str, Signature]:
        """By id: the first page's signature and this start page's from the file, else the site's others."""
        shelf, page = self._shelf(url), _page(state)
        if state.signature not in shelf.templates:
            self._fetch_shared(shelf, shelf.table)
        recent = list(reversed(shelf.templates.values()))
        own = [template for template in recent if template.id == state.signature or page in template.pages]
        others = (template for template in recent if not _may_be_a_menu(template.signature))
        return {template.id: template.signature for template in islice(own or others, MAX_TRIED)}

    def note(self, url: str, state: ListState, signature: Signature, fitted: str) -> tuple[str, Verdict]:
        """Remember the signature that gave a page's records, and give its id.

        ``fitted`` is the id of the known signature that it came from, if it was not inferred.
        """
        shelf, page = self._shelf(url), _page(state)
        template = shelf.templates.get(fitted) or Template.of(signature)
        template = shelf.templates.get(template.id, template)
        expected = any(page in pages for pages in shelf.filed.values())
        changed = expected and page not in template.pages
        if changed and self._strict:
            return "", "changed"
        if changed and state.is_first:
            shelf.outdated.add(page)
        if template.id in shelf.templates or len(shelf.templates) < MAX_TEMPLATES:
            self._keep(shelf, template, signature, page)
        return template.id, "changed" if changed else "reused" if fitted else "learnt"

    def for_details(self, url: str, spec: Spec) -> list[Signature]:
        """Those of the site's detail pages, the most recently used first."""
        shelf = self._detail_shelf(url, spec)
        if not shelf.templates:
            self._fetch_shared(shelf, shelf.table)
        return [template.signature for template in islice(reversed(shelf.templates.values()), MAX_TRIED)]

    def note_detail(self, url: str, spec: Spec, signature: Signature) -> None:
        """Keep it in place of its layout's earlier one, unless that would lose a language model's choice."""
        shelf, id_ = (
            self._detail_shelf(url, spec),
            digest([signature.fingerprint, signature.layouts[0].records[0].xpath]),
        )
        template = shelf.templates.get(id_) or Template(id_, signature)
        has_room = id_ in shelf.templates or len(shelf.templates) < MAX_TEMPLATES
        if has_room and (_was_asked(signature) or not _was_asked(template.signature)):
            self._keep(shelf, template, signature, DETAIL_PAGES)

    def save(self) -> None:
        if self._path and any(shelf.has_news for shelf in self._shelves.values()):
            signature_file.update(self._path, self._merge_into)

    def _keep(self, shelf: _Shelf, template: Template, signature: Signature, page: str) -> None:
        is_new = shelf.templates.pop(template.id, None) is None
        shelf.templates[template.id] = template
        if page in template.pages or len(template.pages) < MAX_PAGES:
            template.pages.add(page)
            shelf.used[template.id].add(page)
        if is_new or template.signature != signature:
            template.signature = signature
            if is_new or not self._strict:
                shelf.grown.add(template.id)
            if self._store.lasting:
                self._store.put(shelf.table, template.id, template.to_dict())

    def _fetch_shared(self, shelf: _Shelf, *tables: str) -> None:
        """What other workers, or this run before it was stopped, have learnt."""
        for table in tables if self._store.lasting else ():
            for id_ in set(self._store.keys(table)) - shelf.templates.keys():
                shelf.templates[id_] = Template.from_dict(self._store.get(table, id_))

    def _shelf(self, url: str) -> _Shelf:
        spec = self._spec.for_url(url)
        return self._shelf_of(site_of(url), spec.fingerprint, spec.fingerprints)

    def _detail_shelf(self, url: str, spec: Spec) -> _Shelf:
        fingerprint = fingerprint_of(spec)
        return self._shelf_of(site_of(url), fingerprint, frozenset([fingerprint]))

    def _shelf_of(self, site: str, fingerprint: str, fingerprints: frozenset[str]) -> _Shelf:
        table = f"signatures:{site}:{fingerprint}"
        if table not in self._shelves:
            is_detail = fingerprint.startswith(DETAIL_MARK)
            filed = [t for t in self._filed.get(site, ()) if t.signature.is_detail == is_detail]
            mine = {t.id: t for t in filed if t.signature.fingerprint in fingerprints}
            if filed and not mine:
                message = "The signatures of %s in %s were made for another spec, so they are not used"
                logger.warning(message, site, self._path)
            # A job that an earlier release began may have them under that release's fingerprint.
            tables = [f"signatures:{site}:{one}" for one in fingerprints if one != fingerprint]
            self._shelves[table] = _Shelf(site, table, mine, {id_: set(t.pages) for id_, t in mine.items()})
            self._fetch_shared(self._shelves[table], *tables)
        return self._shelves[table]

    def _merge_into(self, sites: Sites) -> None:
        """Only what this run has seen changes, so that other jobs' entries stand."""
        for shelf in self._shelves.values():
            templates = {template.id: template for template in sites.get(shelf.site, ())}
            for id_ in shelf.filed.keys() & templates.keys():
                templates[id_].pages -= shelf.outdated
            for id_, pages in shelf.used.items():
                signature = shelf.templates[id_].signature
                template = templates.setdefault(id_, Template(id_, signature))
                template.pages |= pages
                if id_ in shelf.grown:
                    template.signature = signature
            sites[shelf.site] = [template for template in templates.values() if template.pages]


def _may_be_a_menu(signature: Signature) -> bool:
    """Every page of the site would fit such a signature."""
    return signature.confidence == "doubtful" and not _was_asked(signature)


def _was_asked(signature: Signature) -> bool:
    return any(profile.chooser == "llm" for profile in signature.profiles)


def _page(state: ListState) -> str:
    """A start page's name from run to run: today's address may hold today's date."""
    parts = urlsplit(state.start)
    return _DATE.sub("{date}", redacted((parts.path or "/") + (f"?{parts.query}" if parts.query else "")))
