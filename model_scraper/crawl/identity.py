"""When two records, or two pages, count as the same."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from model_scraper.spec import Spec

Record = dict[str, Any]

# Not "ref", which on many shops names the product.
_TRACKING = re.compile(
    r"(?:(?:utm|hsa|gad|mtm)_\w+|[a-z]{1,3}clid|gclsrc|[gw]braid|_ga|_gl|_hs[a-z]+|_openstat|igshid|mkt_tok"
    r"|srsltid|spm|ref_|ref_src|referrer|phpsessid|jsessionid|mc_[ce]id"
    r"|pk_(?:campaign|kwd|keyword|source|medium|content|[cv]id))(?:=|$)"
    r"|session_?id=.{16}",  # a shorter one may be a conference's or a parliament's
    re.IGNORECASE,
)
_SESSION_IN_PATH = re.compile(r";jsessionid=[^/?#;]*", re.IGNORECASE)


def digest(value: object) -> str:
    """Seen files and job directories hold these, so the recipe must not change."""
    return hashlib.blake2b(repr(value).encode("utf-8", "replace"), digest_size=10).hexdigest()


def without_tracking(url: str) -> str:
    if ";" in url:
        url = _SESSION_IN_PATH.sub("", url)
    if "?" not in url:
        return url
    rest, mark, fragment = url.partition("#")
    address, _, query = rest.partition("?")
    kept = "&".join(pair for pair in query.split("&") if not _TRACKING.match(pair))
    return address + (f"?{kept}" if kept else "") + mark + fragment


@dataclass(frozen=True)
class Found:
    """A record on its page. It waits for its detail page as a plain dict of these fields."""

    record: Record
    digest: str  # of its values
    position: int
    source: tuple[str, str | None, str | None]  # its page's URL and confidence, and its place there
    lacks_detail: bool = False
    key: str = ""  # the same wherever its row comes again; another for an equal row on the same page
    scope: str = ""  # where the key holds, if not everywhere: on one site, or on one page

    @property
    def has_link(self) -> bool:
        """Among its values or in its row. A site's scope ends in a slash."""
        return not self.scope or self.scope.endswith("/")

    @classmethod
    def from_stored(cls, fields: Mapping[str, Any]) -> Found:
        """A job of format 1 also has `repeated`."""
        return cls(**{name: value for name, value in fields.items() if name != "repeated"})


class Identity:
    """Digests of one spec's records."""

    def __init__(self, spec: Spec) -> None:
        kept = [attribute for attribute in spec.attributes if not attribute.dont_extract]
        self.names = tuple(attribute.name for attribute in kept)
        self._links = {attribute.name for attribute in kept if attribute.read_as.name == "url"}
        links = [a for a in kept if a.name in self._links and a.count is None]
        own_link = [a.name for a in sorted(links, key=lambda a: a.type != "url")][:1]
        self._key = sorted(spec.key or own_link)
        self._steady = sorted(set(self.names) - set(spec.ignore_changes) or self.names)

    def has_link(self, record: Mapping[str, Any]) -> bool:
        return any(map(record.get, self._links))

    def of_values(self, record: Mapping[str, Any], names: Iterable[str] | None = None) -> str:
        """By default, of the values that a list gives."""
        return digest([self.plain(name, record.get(name)) for name in names or self.names])

    def of_key(self, record: Mapping[str, Any]) -> str:
        return self.of_values(record, self.key_names(record))

    def key_names(self, record: Mapping[str, Any]) -> list[str]:
        for name in self._key:
            if record.get(name) is not None:
                return self._key
        return self._steady

    def plain(self, name: str, value: Any) -> Any:
        if isinstance(value, str):
            return without_tracking(value) if name in self._links else value
        if isinstance(value, Decimal):
            return f"{value.normalize():f}"
        if value is None:
            return None
        if isinstance(value, list):
            return [self.plain(name, inner) for inner in value]
        if isinstance(value, Mapping):
            return {key: self.plain(key, value[key]) for key in sorted(value)}
        return str(value)
