"""A name for a column, from the words that the page sets by it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from model_scraper.document.figures import amounts_in, roles_of
from model_scraper.document.flags import EMBEDDED
from model_scraper.document.labels import Label
from model_scraper.document.nodes import Node
from model_scraper.document.regions import page_frame
from model_scraper.records.columns import Column
from model_scraper.records.cues import cues_of
from model_scraper.words import guess_name, name_of, split_words

_CUE_ORDER = ("header", "label", "prefix", "property", "unit")
_PLAIN_NAMES = {"string": "text", "int": "number", "float": "number"}
_LONG_TEXT = 70
_LONGEST_PRICE = 16
# Most classes speak of looks, so only these words in one are taken for a name.
_FIELD_WORDS = frozenset(
    """address age album area artist author availability brand category city code comments company country
    cuisine date deadline department description director discount distance duration email employer excerpt
    genre isbn language license location model name phone points publisher quantity quote rank rating region
    replies reviews role salary score section seller sku source stars status stock subtitle summary tags team
    teaser time title type user venue version views votes weight year""".split()  # noqa: SIM905
)


def name_for(column: Column, kind: str, is_title: bool) -> tuple[str, str]:
    """The name, and the page's own word for the column, which may serve as a hint."""
    if named := next(_by_cues(column, kind, is_title), None):
        return named
    classes = _classes(column)
    hint = next(iter(classes), "")
    if hint and column.present[0].node.flags & EMBEDDED:
        return "_".join(split_words(hint)) or kind, hint  # a key in JSON
    if kind == "price":
        amounts = (a for cell in column.present for a in amounts_in(column.sample.document, cell)[:1])
        roles = Counter(min(roles_of(amount), default="") for amount in amounts)
        return f"{roles.most_common(1)[0][0]}_price".lstrip("_"), ""
    name = next(filter(None, (_name_in_class(one, kind) for one in classes)), "")
    if is_title and name not in ("name", "title", "quote"):
        return "name", hint
    if not name and kind == "string" and _is_mostly_money(column):
        return "price", hint
    is_long = sum(map(len, column.texts)) > _LONG_TEXT * len(column.texts)
    usual = "tags" if column.items else "description" if is_long else _PLAIN_NAMES.get(kind, kind)
    return name or usual, hint


def _by_cues(column: Column, kind: str, is_title: bool) -> Iterator[tuple[str, str]]:
    cues = [cue for cue in cues_of(column) if cue.source in _CUE_ORDER and cue.strength > 0.75]
    cues = [cue for cue in cues if cue.source != "header" or not _is_in_a_menu(column, cue.text)]
    is_number = kind in ("int", "float")
    for cue in sorted(cues, key=lambda cue: (not _has_colon(cue), _CUE_ORDER.index(cue.source))):
        words = cue.text.strip(" :：")
        name = guess_name(words)
        if cue.source == "property":  # as often a tooltip's sentence or a test's id as a name
            name = "" if kind == "price" else _name_in_class(words, kind)
        elif cue.source == "header" or _has_colon(cue):
            name = name or "_".join(re.findall(r"\w+", words.casefold())[:4])
        elif not (is_number if cue.source == "unit" else name and not is_title and name_of(name).kinds):
            continue
        elif name and kind == "date" and not _suits(name, kind):
            name = ""  # "Held 4 March" is not the German for a hero
        if name:
            yield name, words
    # The word beside a figure, as in "12 reviews".
    unit = Counter(" ".join(re.findall(r"[^\W\d_]{3,}", text)) for text in column.texts).most_common(1)[0][0]
    if is_number and unit and (name := guess_name(unit)):
        yield name, unit


def _is_mostly_money(column: Column) -> bool:
    """Prices stay texts where some are words, such as "free"."""
    short = (cell for cell in column.present if len(cell.text) < _LONGEST_PRICE)
    priced = sum(bool(amounts_in(column.sample.document, cell)) for cell in short)
    return 2 * priced > len(column.present)


def _is_in_a_menu(column: Column, text: str) -> bool:
    """A menu just above a list may pass for its header row."""
    first = column.sample.records[0]
    above = first.flow.leaves[max(0, first.first - 40) : first.first]
    nearest = next((leaf for leaf in reversed(above) if leaf.text == text), None)
    return nearest is not None and page_frame(nearest) > page_frame(first)


def _has_colon(cue: Label) -> bool:
    return cue.text.rstrip().endswith((":", "："))


def _classes(column: Column) -> list[str]:
    """Those that all of the column's cells have, from the inside out."""

    def around(node: Node) -> list[str]:
        lineage = (n for n in (node, *node.ancestors()) if n.stop - n.first <= node.stop - node.first + 1)
        return [name for n in lineage if n not in column.sample.records for name in n.classes]

    found = [around(cell.node) for cell in column.present]
    return [name for name in found[0] if all(name in others for others in found)]


def _name_in_class(name: str, kind: str) -> str:
    guesses = (guess_name(word) or "" for word in reversed(split_words(name)) if len(word) > 2)
    return next((guess for guess in guesses if guess in _FIELD_WORDS and _suits(guess, kind)), "")


def _suits(name: str, kind: str) -> bool:
    """The date in a block called "author" is no author."""
    meanings = name_of(name).kinds.keys()
    if kind == "date":
        return "date" in meanings
    return kind == "string" or "count" in meanings or meanings.isdisjoint(("title", "long_text", "person"))
