"""Values in the other half of a table whose frozen columns are a table of their own."""

from __future__ import annotations

from model_scraper.document import Document
from model_scraper.document.nodes import Node
from model_scraper.document.tables import other_half
from model_scraper.signature.node_selectors import NodeSelector, OtherHalf, TagPath
from model_scraper.signature.template import Slot, Template


def frozen_slots(document: Document, records: list[Node]) -> dict[Slot, list[NodeSelector]]:
    """The slots that the rows' other halves add to their template."""
    parts = [part for record in records if (part := other_half(document, record))]
    if len(parts) < len(records):
        return {}
    return {
        nodes: [OtherHalf(selector.path)]
        for nodes, selectors in Template(document, parts).slots().items()
        for selector in selectors[:1]
        if type(selector) is TagPath and selector.path
    }
