"""Facts about one cell: how its text looks, how it is set, and where it ends."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from model_scraper.document import flags
from model_scraper.document.cells import Cell
from model_scraper.document.nodes import SEAM, TEXT, Node, class_kind
from model_scraper.features.scales import band
from model_scraper.values.booleans import read_bool
from model_scraper.values.currencies import find_currency
from model_scraper.values.text import DIGIT
from model_scraper.words import TRAITS, traits_of

_FLAGS = {
    "hidden": flags.HIDDEN,
    "struck": flags.STRUCK,
    "in heading": flags.HEADING,
    "in link": flags.LINK,
    "in control": flags.CONTROL,
    "bold": flags.BOLD,
    "small print": flags.NOTE,
    "in JSON": flags.EMBEDDED,
}
_GENERAL_TRAITS = frozenset(TRAITS)
_MARKS = re.compile(r"[,:;|·•/(%@#&?!\"]| [-–—] |\.\.\.|…")
_SAME_MARK = dict.fromkeys("–—−", "-") | dict.fromkeys("·•|｜", "|") | dict.fromkeys("（[【", "(")
_SAME_MARK |= (
    dict.fromkeys("）]】", ")") | dict.fromkeys("“”„«»'", '"') | {"：": ":", "，": ",", "、": ",", "…": "."}
)
_LABELLED = re.compile(r"[^\d:：]{2,25}[:：](?!//)")
_RUNS = re.compile(r"\d+|[^\W\d_]+(?: [^\W\d_]+)*|\s+|.", re.DOTALL)
_WIDE = re.compile("[\u3040-\u9fff\uac00-\ud7af]")


@lru_cache(maxsize=4096)
def _kind_of(character: str) -> str:
    if not character or character in "\n":
        return "line"
    if character.isalnum():
        return "digit" if character.isdigit() else "small" if character.islower() else "capital"
    if unicodedata.category(character) == "Sc":
        return "currency"
    character = _SAME_MARK.get(character, character)
    return character if character in '-|()":,./#+%@' else "seam" if character == SEAM else "sign"


def _run_kind(run: re.Match[str]) -> str:
    text = run[0]
    if text.isspace():
        return ""
    return "0" if text.isdigit() else "a" if text[0].isalpha() else _kind_of(text[0])[0]


def reading_length(text: str) -> float:
    """The length, where a Chinese or Korean character counts for two and a half letters."""
    return len(text) if text.isascii() else len(text) + 1.5 * len(_WIDE.findall(text[:200]))


@lru_cache(maxsize=4096)
def text_facts(text: str) -> tuple[str, ...]:
    head = text[:200]
    digits = len(DIGIT.findall(head))
    facts = [
        f"length={band(reading_length(text))}",
        f"words={band(head.count(' ') + 1)}",
        f"digits={min(4, (4 * digits + len(head) - 1) // len(head))}",
        f"shape={_RUNS.sub(_run_kind, head[:40])[:4]}" if digits else "no digits",
        f"begins={_kind_of(text[0])}",
        f"ends={_kind_of(text[-1])}",
        "capitals"
        if head.isupper()
        else "title case"
        if head.istitle()
        else "lower case"
        if head.islower()
        else "mixed case",
        *{f"holds {_kind_of(mark.strip()[0])}" for mark in _MARKS.findall(head)},
        *(f"looks {trait}" for trait in traits_of(text) & _GENERAL_TRAITS),
    ]
    if _LABELLED.match(head):
        facts.append("opens with a label")
    if len(text) > 6 and text[: len(text) // 2] == text[len(text) // 2 + 1 :]:
        facts.append("said twice")
    if head.count("(") != head.count(")"):
        facts.append("open bracket")
    if len(text) < 40:
        facts += ["yes or no"] * (read_bool(text) is not None) + ["currency sign"] * bool(find_currency(text))
    return tuple(facts)


def markup_facts(node: Node, record: Node) -> list[str]:
    """How the element is set, with the wrappers that hold nothing else."""
    facts = [name for name, flag in _FLAGS.items() if node.flags & flag]
    facts.append(f"tag={node.tag}")
    if node.parent and node.parent.size == node.size and node.parent.children[0].tag in ("img", "picture"):
        facts.append("alone with a picture")
    while (
        (parent := node.parent)
        and node is not record
        and parent.size == node.size
        and not parent.holds(record)
    ):
        facts.append(f"fills {parent.tag}")
        node = parent
    if node is record or parent is None:
        return [*facts, "whole record"]
    if record.classes and any(
        above is not record and record.holds(above) and above.classes[:1] == record.classes[:1]
        for above in node.ancestors()
    ):
        facts.append("in a reply")
    if parent is not record and parent.children[0].tag in ("img", "picture"):
        facts.append("beside a picture")
    facts += [f"within {parent.tag}", f"texts in parent={band(parent.leaf_count)}"]
    if node.tag != TEXT and len(parent.children) < 60:
        kind = class_kind(node)
        alike = [child for child in parent.children if child.tag == node.tag and class_kind(child) == kind]
        if len(alike) > 1 and node.tag not in ("td", "th"):
            facts.append(
                "first of its like"
                if alike[0] is node
                else "last of its like"
                if alike[-1] is node
                else "among its like"
            )
    return list(dict.fromkeys(facts))


def extent_facts(cell: Cell) -> Iterator[str]:
    """What stands just beside the cell, and what it is made of."""
    source, start, end, node = cell.source, cell.start, cell.end, cell.node
    before, after = source[max(0, start - 2) : start].rstrip(" ")[-1:], source[end : end + 2].lstrip(" ")[:1]
    yield f"after {_kind_of(before)}"
    yield f"before {_kind_of(after)}"
    if cell.attribute:
        yield (
            "says more than shown"
            if len(source) > node.size > 0
            else "beside text"
            if node.size
            else "nothing shown"
        )
        return
    line_end = source.find("\n", end)
    beside = start - source.rfind("\n", 0, start) - 1, (len(source) if line_end < 0 else line_end) - end
    yield f"line before={band(beside[0] // 2)}"
    yield f"line after={band(beside[1] // 2)}"
    leaves = cell.leaves() if node.children else [node]
    if not leaves:
        return
    yield f"texts={band(len(leaves))}"
    yield f"cut off={band(start - leaves[0].start)}"
    yield f"left over={band(leaves[-1].end - end)}"
    if len(leaves) > 1:
        yield f"lines={band(source.count(chr(10), start, end))}"
        ends = {"first": leaves[0], "last": leaves[-1]}
        yield from (
            f"{side} text {name}"
            for side, leaf in ends.items()
            for name, flag in _FLAGS.items()
            if leaf.flags & flag & ~node.flags
        )
        shown = [child for child in node.children[:20] if child.has_text and child.flow is node.flow]
        kinds = {class_kind(child) for child in shown if child.tag != TEXT}
        yield f"kinds of part={band(len(kinds))}"
        yield "running text" if any(child.tag == TEXT for child in shown) else "elements only"
        yield from {f"part {child.tag}" for child in shown}
        if any(child.classes for child in shown):
            yield "classed parts"
