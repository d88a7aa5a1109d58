"""A signature as XPath to read, with a comment wherever XPath does not say it all."""

from __future__ import annotations

from collections.abc import Iterator

from model_scraper.signature import Layout, Signature
from model_scraper.signature.record_selectors import RecordSelector
from model_scraper.signature.value_selectors import IMAGE, ValueSelector
from model_scraper.signature.xpaths import (
    header_test,
    holds,
    node_xpath,
    records_xpath,
    run_edges,
    value_xpath,
)
from model_scraper.spec.model import NOWHERE
from model_scraper.wording import printable

_IN_JSON = "# These records are in the page's JSON, which XPath cannot select."


def listing(signature: Signature) -> str:
    return "\n".join(map(printable, _lines(signature, "", 0)))


def _lines(signature: Signature, indent: str, depth: int) -> Iterator[str]:
    if signature.embedded:
        yield _IN_JSON
        return
    nested = dict(signature.nested)
    for template in signature.layouts:
        for rule in template.records:
            yield from (indent + line for line in _rule(rule, template, depth))
        values = [pair for pair in template.values if pair[0].rpartition(".")[0] not in nested]
        width = max((len(name) for name, _ in values), default=0)
        for name, addresses in values:
            for position, address in enumerate(addresses):
                yield f"{indent}  {'  or' if position else name:<{width}}  {_address(address)}"
        for name, inner in nested.items():
            yield f"{indent}  {name}"
            yield from _lines(inner, f"{indent}    ", len(template.records[0].path))


def _rule(rule: RecordSelector, template: Layout, depth: int) -> Iterator[str]:
    xpath = records_xpath(rule, depth)
    if rule.transposed:
        yield f"table    {xpath}"
        yield "  # Not in XPath: each column after the first is a record. The paths below count its cells."
    elif rule.split:
        opens, between = run_edges(rule.split)
        how = (
            f"{rule.split.key} at a time"
            if rule.split.mode == "every"
            else f"from each {opens}" * bool(opens)
        )
        how = ", ".join(
            filter(None, [how, between and f"separated by {between}", rule.has and holds(rule.has)])
        )
        yield f"parent   {xpath}"
        yield f"  # Not in XPath: a record is a group of its children ({how})."
        yield "  # The paths below start from an element wrapped around the group."
    else:
        words = header_test(template.header)
        yield f"records  {xpath}" + (f"[not({words})]" if words else "")
        if rule.width:
            yield f"  # Rows of {rule.width} cells. Not in XPath: a cell counts in each column that it spans."


def _address(address: ValueSelector) -> str:
    notes = [address.node.describe()] * (node_xpath(address.node) == NOWHERE)
    notes += [op.describe() for op in address.ops]
    notes += ["or its lazy-loading attribute"] * (address.source == IMAGE)
    return value_xpath(address) + (f"  # not in XPath: {'; then '.join(notes)}" if notes else "")
