"""The paths of keys in a page that is data, each with the nodes that stand at it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from model_scraper.document import Document
from model_scraper.document.json_lists import ARRAY_MARK, TEXT_KEY, own_text
from model_scraper.document.nodes import Node
from model_scraper.keyed.words import WRAPPERS
from model_scraper.shortcuts import lazy
from model_scraper.words import name_of, split_words

_DEEPEST = 8  # keys from a record to a value


@dataclass(eq=False)
class KeyPath:
    key: str
    parent: KeyPath | None
    nodes: list[Node] = field(default_factory=list)

    @classmethod
    def of(cls, document: Document) -> KeyPath:
        """The path of the page's whole value."""
        assert document.data
        top = document.root.children[0].children
        return _Root("", None, top, document.data.keys)

    @lazy
    def names(self) -> dict[str, str]:
        """The key that each class stands for."""
        assert self.parent
        return self.parent.names

    @lazy
    def children(self) -> list[KeyPath]:
        found: dict[str, list[Node]] = {}
        for node in self.nodes:
            for child in node.children:
                found.setdefault(child.classes[0], []).append(child)
        inner = (KeyPath(self.names[name], self, nodes) for name, nodes in found.items())
        return [path for path in inner if path.key != TEXT_KEY]

    @lazy
    def filled(self) -> list[Node]:
        """Its nodes that hold a text, a number or a truth, and no object."""
        texts = map(own_text, self.nodes)
        return [node for node in texts if not node.children and (node.has_text or node.get("data-image"))]

    @lazy
    def is_array(self) -> bool:
        return any(node.get(ARRAY_MARK) is not None for node in self.nodes)

    @lazy
    def has_several(self) -> bool:
        """Some object has more than one value here."""
        return self.is_array and len({node.parent for node in self.nodes}) < len(self.nodes)

    @lazy
    def is_wrapper(self) -> bool:
        """It is named as one, or is the only thing in the object around it."""
        if self.parent is None:
            return True
        is_alone = len(self.parent.children) == 1 and not self.is_array
        is_enclosure = all(child.key.startswith("@") for child in self.children)
        return bool(self.children) and (is_alone or (spelling(self.key) in WRAPPERS and not is_enclosure))

    @lazy
    def is_core(self) -> bool:
        """It holds most of what is in the object around it, and so may be that object's own part."""
        beside = len(self.parent.children) - 1 if self.parent else 0
        is_large = not self.is_array and len(self.children) > 1.5 * max(beside, 2)
        return is_large and not names_somebody(self.key)

    @property
    def name(self) -> str:
        """Its class in the markup."""
        return self.nodes[0].classes[0]

    def lineage(self) -> list[KeyPath]:
        """The paths from the top down to this one."""
        return [*self.parent.lineage(), self] if self.parent else [self]

    def below(self, without: KeyPath | None = None) -> Iterator[tuple[KeyPath, ...]]:
        """The way to each path inside it, the nearest first."""
        ways: list[tuple[KeyPath, ...]] = [(child,) for child in self.children if child is not without]
        for way in ways:
            yield way
            if len(way) < _DEEPEST:
                ways += ((*way, child) for child in way[-1].children)


@dataclass(eq=False)
class _Root(KeyPath):
    names: dict[str, str] = field(default_factory=dict)


@lru_cache(maxsize=8192)
def spelling(key: str) -> str:
    """The same for `createdAt`, `created_at` and `Created At`."""
    return "".join(split_words(key))


def names_somebody(key: str) -> bool:
    kinds = name_of(key).kinds
    return spelling(key) in ("account", "profile") or any(
        kinds.get(kind, 0) > 0.5 for kind in ("person", "user", "organisation")
    )
