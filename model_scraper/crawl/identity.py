"""When two records, or two pages, count as the same."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from model_scraper.spec import Spec

Record = dict[str, Any]

# Not "ref", which on many shops names the product.
_TRACKING = re.compile(
    r"(?:(?:utm|mc|pk|mtm|hsa|gad)_\w+|[a-z]{1,3}clid|gclsrc|[gw]braid|_ga|_gl|_hs[a-z]+|_openstat|igshid"
    r"|mkt_tok|srsltid|spm|ref_|ref_src|referrer|phpsessid|jsessionid|session_?id)(?:=|$)",
    re.IGNORECASE,
)
_SESSION_IN_PATH = re.compile(r";jsessionid=[^/?#;]*", re.IGNORECASE)


def digest(value: object) -> str:
    """Seen files and job directories hold these, so the recipe must not change."""
    return hashlib.blake2b(repr(value).encode("utf-8", "replace"), digest_size=10).hexdigest()


def without_tracking(url: str) -> str:
    url = _SESSION_IN_PATH.sub("", url)
    if "?" not in url:
        return url
    rest, mark, fragment = url.partition("#")
    address, _, query = rest.partition("?")
    kept = "&".join(pair for pair in query.split("&") if not _TRACKING.match(pair))
    return address + (f"?{kept}" if kept else "") + mark + fragment


class Identity:
    """Digests of one spec's records."""

    def __init__(self, spec: Spec) -> None:
        kept = [attribute for attribute in spec.attributes if not attribute.dont_extract]
        self.names = tuple(attribute.name for attribute in kept)
        self._links = {attribute.name for attribute in kept if attribute.read_as.name == "url"}
        own_link = [a.name for a in kept if a.type == "url" and a.count is None][:1]
        self._key = spec.key or tuple(own_link) or self.names

    def of_values(self, record: Mapping[str, Any], names: Iterable[str] | None = None) -> str:
        """By default, of the values that a list gives."""
        return digest([self._plain(name, record.get(name)) for name in names or self.names])

    def of_key(self, record: Mapping[str, Any]) -> str:
        has_key = any(record.get(name) is not None for name in self._key)
        return self.of_values(record, sorted(self._key if has_key else self.names))

    def _plain(self, name: str, value: Any) -> Any:
        if isinstance(value, str):
            return without_tracking(value) if name in self._links else value
        if isinstance(value, Decimal):
            return f"{value.normalize():f}"
        if isinstance(value, list):
            return [self._plain(name, inner) for inner in value]
        if isinstance(value, Mapping):
            return {key: self._plain(key, value[key]) for key in sorted(value)}
        return None if value is None else str(value)
