"""A signature as XPath to read, with a comment wherever XPath does not say it all."""

from __future__ import annotations

from collections.abc import Iterator

from model_scraper.records.addresses import IMAGE, Address
from model_scraper.records.cuts import Cut
from model_scraper.records.rules import Rule
from model_scraper.records.signature import Signature, Template
from model_scraper.report.wording import printable
from model_scraper.report.xpaths import address_xpath, header_test, holds, rule_xpath, run_edges

_IN_JSON = "# These records are in the page's JSON, which cannot be said in XPath."
_CUTS = {
    "piece": "piece {1} of it, cut at each {0}",
    "before last": "what stands before the last {0}",
    "after first": "what stands after the first {0}",
    "without first text": "all but its first text",
    "unnumbered": "without the number before it",
    "trim": 'without a leading "{0}" or a final "{1}"',
    "labelled": 'what follows the label "{0}"',
    "form": "the {0}: {1}",
    "pattern": "what matches {0}",
    "number": "number {0} in it",
    "amount": "amount {0} in it",
    "date": "date {0} in it",
    "year": "the year in it",
    "paid": "the amount that is paid, not an old or a unit price",
    "role": "the amount that is the {0} price",
    "by word": 'the {0} with "{2}" {1} it',
}


def listing(signature: Signature) -> str:
    return "\n".join(map(printable, _lines(signature, "", 0)))


def _lines(signature: Signature, indent: str, depth: int) -> Iterator[str]:
    if signature.embedded:
        yield _IN_JSON
        return
    nested = dict(signature.nested)
    for template in signature.templates:
        for rule in template.rules:
            yield from (indent + line for line in _rule(rule, template, depth))
        values = [pair for pair in template.values if pair[0].rpartition(".")[0] not in nested]
        width = max((len(name) for name, _ in values), default=0)
        for name, addresses in values:
            for position, address in enumerate(addresses):
                yield f"{indent}  {'  or' if position else name:<{width}}  {_address(address)}"
        for name, inner in nested.items():
            yield f"{indent}  {name}"
            yield from _lines(inner, f"{indent}    ", len(template.rules[0].path))


def _rule(rule: Rule, template: Template, depth: int) -> Iterator[str]:
    xpath = rule_xpath(rule, depth)
    if rule.turned:
        yield f"table    {xpath}"
        yield "  # Not in XPath: each column after the first is a record. The paths below count its cells."
    elif rule.split:
        opens, between = run_edges(rule.split)
        how = (
            f"{rule.split.key} at a time"
            if rule.split.mode == "every"
            else f"from each {opens}" * bool(opens)
        )
        how = ", ".join(filter(None, [how, between and f"parted by {between}", rule.has and holds(rule.has)]))
        yield f"parent   {xpath}"
        yield f"  # Not in XPath: a record is a run of its children ({how})."
        yield "  # The paths below start from an element put around the run."
    else:
        words = header_test(template.header)
        yield f"records  {xpath}" + (f"[not({words})]" if words else "")
        if rule.width:
            yield f"  # Rows of {rule.width} cells. Not in XPath: a cell counts in each place that it spans."


def _address(address: Address) -> str:
    notes = [_cut(cut) for cut in address.cuts]
    notes += ["or the attribute from which it is loaded late"] * (address.source == IMAGE)
    return address_xpath(address) + (f"  # not in XPath: {'; then '.join(notes)}" if notes else "")


def _cut(cut: Cut) -> str:
    name, *arguments = cut
    counted = [(a + 1 if a >= 0 else a) if type(a) is int else a for a in arguments]
    return _CUTS.get(name, f"{name} in it").format(*counted)
