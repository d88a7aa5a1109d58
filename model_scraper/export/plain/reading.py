from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import urljoin

from lxml import etree

from model_scraper.export.plain.texts import text_of, tidy


class Value:
    """An XPath from the record, and steps `(function, *arguments)`, each from a value to a list of values."""

    def __init__(self, xpath: str, *steps: tuple[Any, ...]) -> None:
        self.xpath, self.steps = xpath, steps

    def read(self, record: Any, many: bool) -> list[Any]:
        found = record.xpath(self.xpath)
        nodes = found if isinstance(found, list) else [found]
        shown = [node for node in nodes if not is_hidden(node)] or nodes
        texts = [text for node in shown if (text := text_of(node))]
        values = [tidy(t) if re.search(r"^[.:,;|·•、，/–—-]|[,;|·•、，/–—-]$", t) else t for t in texts]
        values = values if many else values[:1]
        for step, *arguments in self.steps:
            values = [made for value in values for made in step(value, *arguments) if made != ""]
        values = [value.replace("\n", " ") if isinstance(value, str) else value for value in values]
        return [v for v in values if not re.fullmatch(r"[-–—_.…·|,:;/ ]{0,3}|(?i:n/a)|NULL", str(v))]


@dataclass
class Field:
    """An attribute. Its places are tried in order; a nested record's are layouts."""

    places: list[Any]
    required: bool = True
    many: bool = False
    link: bool = False
    default: Any = None
    greater_than: str = ""
    keep: bool = True

    def read(self, record: Any, base: str) -> Any:
        if self.places and not isinstance(self.places[0], Value):
            values: list[Any] = read_records(record, base, self.places)
        else:
            values = next(filter(None, (place.read(record, self.many) for place in self.places)), [])
        if self.link:
            values = [urljoin(base, v) for v in values if not re.match(r"(?i)javascript:|data:|#(?![/!])", v)]
        return values if self.many else values[0] if values else self.default


@dataclass
class Layout:
    """One kind of record. `group` makes records of what `xpath` finds, where no one element is a record."""

    xpath: str
    fields: dict[str, Field]
    group: tuple[Any, ...] = ()
    test: str = ""
    hidden: bool = False
    least: int = 1  # values that a record needs

    def find(self, context: Any) -> list[Any]:
        found = [node for node in context.xpath(self.xpath) if is_hidden(node) == self.hidden]
        if self.group:
            found = [record for node in found for record in self.group[0](node, *self.group[1:])]
        return [record for record in found if text_of(record) and (not self.test or record.xpath(self.test))]

    def read(self, record: Any, base: str) -> dict[str, Any] | None:
        item = {name: field.read(record, base) for name, field in self.fields.items()}
        for name, field in self.fields.items():
            lower = item.get(field.greater_than)
            if lower is not None and item[name] is not None and item[name] <= lower:
                item[name] = None
        filled = {name for name, value in item.items() if value not in (None, [])}
        if len(filled) < self.least or any(f.required and n not in filled for n, f in self.fields.items()):
            return None
        return {name: value for name, value in item.items() if self.fields[name].keep}


def read_records(context: Any, base: str, layouts: list[Layout]) -> list[dict[str, Any]]:
    """In the order of the page. A record that one layout has given is not taken from another."""
    items: dict[Any, dict[str, Any]] = {}
    for layout in layouts:
        given = list(items.values())
        for record in layout.find(context):
            if (item := layout.read(record, base)) and item not in given:
                items.setdefault(record, item)
    return [items[element] for element in context.iter() if element in items]


def is_hidden(node: Any) -> bool:
    return hasattr(node, "tag") and bool(node.xpath("ancestor-or-self::*[@hidden]"))


def parse_page(html: str, unseen: str) -> Any:
    """The page's tree, in which the elements that `unseen` finds are marked hidden."""
    controls = r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#0*(?:[1-8]|1[14-9]|2\d|3[01]|x0*(?:[1-8bef]|1\w));"
    html = re.sub(rf"(?i)</(?:body|html)\s*>|{controls}", lambda match: " " * match[0].isspace(), html)
    markup = html.encode("utf-8", "replace")
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    root: Any = etree.fromstring(markup if markup.strip() else b"<html>", parser)
    for element in root.xpath(unseen):
        element.set("hidden", "")
    return root
