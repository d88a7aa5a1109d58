"""All that an exported spider needs to know, and how it fares on the page that it was made from."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import parsel  # noqa: F401 (it gives XPath its has-class)

from model_scraper.document import Document
from model_scraper.document.flags import HIDDEN, read_classes
from model_scraper.export.layouts import Layouts
from model_scraper.export.paging import next_xpath
from model_scraper.export.plain import values
from model_scraper.export.plain.reading import Layout, parse_page, read_records
from model_scraper.export.plain.shapes import repeat_spanning_cells
from model_scraper.export.steps import steps_for
from model_scraper.pagination import next_page
from model_scraper.records import Analysis
from model_scraper.signature import Signature
from model_scraper.signature.nesting import flattened
from model_scraper.signature.operations import Operation
from model_scraper.signature.xpaths import literal, node_xpath
from model_scraper.spec import Spec
from model_scraper.spec.model import NOWHERE
from model_scraper.wording import amount, brief

_HIDDEN_BY_STYLE = """//body//*[contains(translate(@style, " ", ""), "display:none") or @data-ms-hidden]"""
_BY_WORDS_SEEN = {values.meaning: "the words and signs", values.ago: "the relative dates"}


@dataclass(frozen=True)
class Plan:
    url: str
    layouts: list[Layout]
    unseen: str  # an XPath to the elements that a reader does not see
    has_tables: bool
    next_xpath: str
    max_pages: int | None
    rendered: bool
    differences: list[str]  # from the engine's records, on this page
    caveats: list[str]  # what it may do otherwise on other pages


def plan_for(page: Document, html: str, spec: Spec, analysis: Analysis[Any], rendered: bool = False) -> Plan:
    """``analysis`` has records, which are not in the page's JSON."""
    assert analysis.signature is not None
    document = page.with_locale(spec.locale)
    unseen, has_tables = _unseen(document), _has_tables(analysis.signature)

    def fresh_tree() -> Any:
        root = parse_page(html, unseen)
        if has_tables:
            repeat_spanning_cells(root)
        return root

    layouts = Layouts(document, spec.by_example, fresh_tree).of(analysis.signature, spec.attributes)
    got = read_records(fresh_tree(), page.base_url, layouts)
    following, paging_caveat = _paging(page, spec)
    caveats = [*filter(None, [paging_caveat]), *dict.fromkeys(_caveats(spec, layouts, analysis))]
    differences = list(_differences(analysis.records, got))
    return Plan(
        page.url, layouts, unseen, has_tables, following, spec.max_pages, rendered, differences, caveats
    )


def _unseen(document: Document) -> str:
    hidden = (node for node in document.nodes if node.flags & HIDDEN and node.tag not in ("html", "body"))
    classes = {name for node in hidden if (name := node.get("class")) and read_classes(name)[1] & HIDDEN}
    footnotes = ['//sup[starts-with(normalize-space(), "[")]'] * any(n.tag == "sup" for n in document.nodes)
    return " | ".join(
        [_HIDDEN_BY_STYLE, *(f"//*[@class = {literal(name)}]" for name in sorted(classes)), *footnotes]
    )


def _has_tables(signature: Signature) -> bool:
    rules = (rule for template in signature.layouts for rule in template.records)
    return any(rule.width or rule.transposed for rule in rules) or any(
        _has_tables(s) for _, s in signature.nested
    )


def _paging(page: Document, spec: Spec) -> tuple[str, str]:
    """The XPath of the next page's address, or why there is none."""
    if spec.max_pages == 1:
        return "", ""
    if spec.next:
        pin = spec.next.xpath
        found = page.tree.xpath(pin)
        if isinstance(found, str) or (isinstance(found, list) and found and isinstance(found[0], str)):
            return pin, ""
        return f"({pin})/descendant-or-self::*/@href | ({pin})/ancestor::a/@href", ""
    url = next_page(page)
    if url is None:
        return "", "this page has no link to a next page, so the spider follows none"
    xpath = next_xpath(page, url)
    return xpath, "" if xpath else "no XPath was found for the link to the next page: set NEXT_PAGE yourself"


def _caveats(spec: Spec, layouts: list[Layout], analysis: Analysis[Any]) -> Iterator[str]:
    if spec.detail:
        yield "detail pages are not exported, so the spider gives only what the list shows"
    yield from _unsaid(analysis.signature) if analysis.signature else ()
    for name in analysis.records[0]:
        fields = [layout.fields[name] for layout in layouts]
        if not any(field.places for field in fields):
            yield f"`{name}` is not on this page, so the spider never fills it"
        steps = {
            step[0] for field in fields for place in field.places for step in getattr(place, "steps", ())
        }
        for step, known in _BY_WORDS_SEEN.items():
            if step in steps:
                yield f"for `{name}`, the spider understands only {known} that are on this page"
    for attribute in flattened(spec.attributes):
        if attribute.conditions.regexes and attribute.type in ("int", "float", "price", "date"):
            yield f"`{attribute.name}` is not checked against its `regexes`"


def _unsaid(signature: Signature, prefix: str = "") -> Iterator[str]:
    """The operations that have no XPath and no steps, whether or not another way was found for this page."""
    for name, selectors in (pair for layout in signature.layouts for pair in layout.values):
        for selector in selectors:
            unsaid: list[Operation] = [selector.node] if node_xpath(selector.node) == NOWHERE else []
            for one in (*unsaid, *(op for op in selector.ops if steps_for(op) is None)):
                yield f"`{prefix}{name}` needs a step that the spider cannot do: {one.describe()}"
    for name, inner in signature.nested:
        yield from _unsaid(inner, f"{prefix}{name}.")


def _differences(expected: list[dict[str, Any]], got: list[dict[str, Any]]) -> Iterator[str]:
    if len(got) != len(expected):
        whole = sum(record in expected for record in got)
        yield (
            f"no XPath selects exactly this list: the spider gives {amount(len(got), 'record')}"
            f" instead of {len(expected)}, {whole} of them the same"
        )
        return
    for name in expected[0]:
        wrong = [(a[name], b[name]) for a, b in zip(expected, got, strict=True) if a[name] != b[name]]
        if wrong:
            right, given = (brief(value, 40) or "nothing" for value in wrong[0])
            yield (
                f"no XPath selects exactly `{name}`: it differs in {len(wrong)} of {len(got)} records,"
                f" for example {given} instead of {right}"
            )
