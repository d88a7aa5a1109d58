"""Records with no wrapper: runs of siblings, such as dt and dd, two table rows, or the text between brs."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from model_scraper.document.flags import BLOCKS, BOLD, HEADING
from model_scraper.document.nodes import RUN, Node, class_kind, full_kind, join, shape_kind


@dataclass(frozen=True)
class Split:
    """How a parent's children are cut into runs.

    ``at`` starts a run at each child of the kind ``key``. ``between`` ends one at each ``br``, ``gap``
    (an empty line) or ``blank`` (an empty block or a rule). ``every`` takes ``key`` children at a time.
    """

    mode: Literal["at", "between", "every"]
    key: str
    headings: tuple[str, ...] = ()  # kinds of child that stand between the runs, in none of them

    def check(self) -> None:
        is_usable = {"at": True, "between": self.key in ("br", "gap", "blank")}
        if not is_usable.get(self.mode, self.key.isdecimal() and int(self.key) > 0):
            raise ValueError(f"{self.key!r} is out of place")

    def runs(self, parent: Node) -> list[Node]:
        runs = (join(RUN, members) for members in self.members(parent))
        return [run for run in runs if run.has_text]

    def members(self, parent: Node) -> list[list[Node]]:
        if self.mode == "every":
            size = int(self.key)
            children = [child for child in parent.children if child.tag not in ("br", "hr")]
            return [children[start : start + size] for start in range(0, len(children) - size + 1, size)]
        runs: list[list[Node]] = []
        is_open = False
        previous = parent
        for child in parent.children:
            if (self.headings and is_heading(child) and full_kind(child) in self.headings) or (
                self.mode == "between" and separates(self.key, child, previous)
            ):
                is_open = False
            elif self.mode == "at" and self.key in (class_kind(child), shape_kind(child)):
                runs.append([child])
                is_open = True
            elif is_open:
                runs[-1].append(child)
            elif self.mode == "between" and child.tag != "br":
                runs.append([child])
                is_open = True
            previous = child
        return [run for run in runs if any(node.has_text for node in run)]


def separates(separator: str, child: Node, previous: Node) -> bool:
    if separator == "blank":
        return not child.has_text and child.tag in BLOCKS and child.tag != "br" and _is_bare(child)
    return child.tag == "br" and (separator == "br" or previous.tag == "br")


def _is_bare(node: Node) -> bool:
    return node.tag in ("hr", "tr") or not node.children


def is_heading(node: Node) -> bool:
    """A short line of its own that is set as a heading, or spans a table."""
    if not 0 < node.size < 120:
        return False
    text = node.flow.text
    if text[node.start - 1 : node.start] not in ("", "\n") or text[node.end : node.end + 1] not in ("", "\n"):
        return False
    stressed = node.flow.leaves[node.first].flags & (HEADING | BOLD)
    return bool(stressed) or (node.tag == "tr" and len(node.children) == 1) or node.tag in ("div", "p", "li")
