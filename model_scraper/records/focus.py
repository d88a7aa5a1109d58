"""With a known signature only the list's own part of the page needs an outline."""

from __future__ import annotations

from model_scraper.document import Document, Element
from model_scraper.records.rules import NO_CLASS, Rule
from model_scraper.records.signature import Signature, Template


def part_for(page: Document, signatures: list[Signature]) -> Document | None:
    """None where a signature may reach anywhere, or its lists are not where they were."""
    parts: set[Element] = set()
    for signature in signatures:
        for template in signature.templates:
            pins = (address.locator[0] == "pin" for _, addresses in template.values for address in addresses)
            if any(pins) or any(rule.xpath for rule in template.rules):
                return None
            for rule in template.rules:
                parts.update(_elements_at(page, rule, len(rule.path) - _reach(template, rule)))
    return page.around(parts) if parts else None


def _reach(template: Template, rule: Rule) -> int:
    """How many levels above the records their neighbours, header and headings lie."""
    locators = (address.locator for _, addresses in template.values for address in addresses)
    headings = (int(locator[1]) + 1 for locator in locators if locator[0] == "heading")
    is_tabular = bool(rule.width) or any(step.tag == "table" for step in rule.path[-3:])
    return max(len(rule.path) if template.header else 2 if is_tabular else 1, *headings, 0)


def _elements_at(page: Document, rule: Rule, depth: int) -> list[Element]:
    elements = [page.tree]
    for tag, name, _ in rule.path[1 : max(1, depth)]:
        elements = [child for parent in elements for child in parent if child.tag == tag]
        if name and name != NO_CLASS:
            elements = [element for element in elements if name in element.get("class", "").split()]
    return elements
