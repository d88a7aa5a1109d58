"""Clues for links and pictures."""

from __future__ import annotations

import re

from model_scraper.document import flags
from model_scraper.document.cells import Cell
from model_scraper.document.nodes import Node
from model_scraper.records.clues import placed, share
from model_scraper.records.columns import Column
from model_scraper.records.fit import Fit, column_clue, fit_clue
from model_scraper.shortcuts import mean
from model_scraper.urls import host_of

_ACTION = re.compile(
    r"^(?:mailto|tel|sms|whatsapp):|#.|=https?(?::|%3A)|share|add.?to|cart|basket|wishlist|compare|login|signin"
    r"|favou?rites?/.*add|bookmark",
    re.IGNORECASE,
)
_ICON = re.compile(r"icon|logo|sprite|avatar|flag|badge|star|rating|spacer", re.IGNORECASE)


def _subtree(column: Column, node: Node) -> list[Node]:
    return column.sample.document.nodes[node.index : min(node.last, node.index + 200)]


@column_clue
def on_heading(column: Column) -> float:
    return share(column, lambda cell: any(n.flags & flags.HEADING for n in _subtree(column, cell.node)))


@column_clue
def on_picture(column: Column) -> float:
    return share(column, lambda cell: any(n.tag == "img" for n in _subtree(column, cell.node)))


@column_clue
def linked_again(column: Column) -> float:
    """The picture, the title and "read more" lead to the same page."""
    return mean(
        sum(n.tag == "a" and n.get("href") == cell.source for n in _subtree(column, record)) > 1
        for cell, record in placed(column)[:6]
    )


@column_clue
def link_words(column: Column) -> float:
    return mean(min(1.0, (cell.node.end - cell.node.start) / 30) for cell in column.present)


@column_clue
def is_action(column: Column) -> float:
    return share(column, lambda cell: _ACTION.search(cell.source))


@column_clue
def not_an_anchor(column: Column) -> float:
    return share(column, lambda cell: cell.node.tag != "a")


@fit_clue
def off_site(fit: Fit) -> float:
    """For a record's website that is the sign to look for; for its own link it is a slight one against."""
    site = host_of(fit.column.sample.document.url).removeprefix("www.")
    away = mean(site not in value.partition("//")[2].partition("/")[0] for _, value in fit.valid)
    return away * (1.0 if fit.plan.name.match("website") > 0.6 and not fit.plan.plays("own_link") else -0.15)


@fit_clue
def is_icon(fit: Fit) -> float:
    """That counts for the picture where the attribute is a logo, an avatar or a flag."""
    return looks_like_icon(fit.column) * (-1 if _ICON.search(fit.plan.key) else 1)


@column_clue
def looks_like_icon(column: Column) -> float:
    def small(cell: Cell) -> bool:
        width = cell.node.get("width") or ""
        named = _ICON.search(cell.source.rpartition("/")[2]) or _ICON.search(" ".join(cell.node.classes))
        return bool(named) or (width.isdecimal() and len(width) < 5 and int(width) < 33)

    return share(column, small)
