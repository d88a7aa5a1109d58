"""What a page declares about itself, in its head and in its scripts."""

from __future__ import annotations

import html
import re
from typing import Any, TypeAlias

from model_scraper.document.embedded import as_list, framework_state, json_ld
from model_scraper.document.tree import Element
from model_scraper.shortcuts import lazy

Thing: TypeAlias = dict[str, Any]

_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


class Metadata:
    def __init__(self, tree: Element) -> None:
        self._tree = tree
        self._meta: dict[str, list[str]] = {}
        self.window_title = self.canonical = ""
        for element in tree.iter("meta", "link", "title"):
            if element.tag == "meta":
                name = element.get("property") or element.get("name") or element.get("itemprop")
                if name and (content := element.get("content")):
                    self._meta.setdefault(name.lower(), []).append(content)
            elif element.tag == "title":
                self.window_title = self.window_title or plain_text(element.text)
            elif not self.canonical and element.get("rel", "").lower() == "canonical":
                self.canonical = element.get("href", "").strip()

    def meta(self, *names: str) -> list[str]:
        """The contents of those meta elements that the page has, in the order of the names."""
        return [self._meta[name][0] for name in names if name in self._meta]

    def every(self, name: str) -> list[str]:
        """The contents of all the meta elements of one name, such as one for each author."""
        return self._meta.get(name, [])

    @property
    def kind(self) -> str:
        """Open Graph's type, in lower case."""
        return "".join(self.meta("og:type")).lower()

    @lazy
    def things(self) -> list[Thing]:
        """The objects of its JSON-LD."""
        return json_ld(self._tree)

    @lazy
    def state(self) -> list[Any]:
        """The other data in its scripts."""
        return list(framework_state(self._tree))

    def resolved(self, value: Any) -> Any:
        """A JSON-LD value, completed by the object that its ``@id`` refers to."""
        reference = value.get("@id") if isinstance(value, dict) else None
        return self._by_id.get(reference, {}) | value if isinstance(reference, str) else value

    @lazy
    def _by_id(self) -> dict[str, Thing]:
        fullest_last = sorted(self.things, key=len)
        return {thing["@id"]: thing for thing in fullest_last if isinstance(thing.get("@id"), str)}


def types_of(thing: Thing) -> list[str]:
    return [kind for kind in as_list(thing.get("@type")) if isinstance(kind, str)]


def without_tags(text: str) -> str:
    """A declared string with a space for each HTML tag in it."""
    return _TAG.sub(" ", text)


def plain_text(value: object) -> str:
    """A declared string on one line, without entities; empty for anything else."""
    if not isinstance(value, str):
        return ""
    if "&" in value and not value.startswith(("http", "/")):
        value = html.unescape(value)
    # JSON may hold half of a surrogate pair, which no feed can write.
    return " ".join(value.split()).encode(errors="replace").decode()
