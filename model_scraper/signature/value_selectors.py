"""A value selector says where an attribute's value lies in any record of a list."""

from __future__ import annotations

from dataclasses import dataclass

from model_scraper.document import Document
from model_scraper.document.cells import Cell
from model_scraper.document.nodes import Node
from model_scraper.signature.icons import ICONS
from model_scraper.signature.node_selectors import NodeSelector
from model_scraper.signature.sources import IMAGE, LINK, PLAYERS, read_source
from model_scraper.signature.text_ops import TextOp

__all__ = ["IMAGE", "LINK", "PLAYERS", "ValueSelector", "read_source"]


@dataclass(frozen=True)
class ValueSelector:
    node: NodeSelector
    source: str = ""  # the node's text if empty; else an attribute's name, LINK or IMAGE
    ops: tuple[TextOp, ...] = ()
    every: bool = False  # all the nodes that are found, not only the first

    def then(self, op: TextOp) -> ValueSelector:
        return ValueSelector(self.node, self.source, (*self.ops, op), self.every)

    def cells(self, document: Document, record: Node) -> list[Cell]:
        return self.column(document, [record])[0]

    def column(self, document: Document, records: list[Node]) -> list[list[Cell]]:
        """Each record's cells."""
        found = self.node.column(document, records, self.source, self.every)
        for op in self.ops:
            apply = op.apply
            found = [
                apply(document, cells[0])
                if len(cells) == 1
                else [part for cell in cells for part in apply(document, cell)]
                for cells in found
            ]
        return found

    def describe(self) -> str:
        sources = {"": "", LINK: "its link", IMAGE: "its image"}
        sources |= {name: f"its {name.strip('()')}" for name in ICONS}
        source = sources.get(self.source, f"its {self.source} attribute")
        node = "every " * self.every + self.node.describe()
        return "; then ".join(filter(None, (node, source, *(op.describe() for op in self.ops))))

    @property
    def by_position(self) -> bool:
        return self.node.by_position or any(op.by_position for op in self.ops)
