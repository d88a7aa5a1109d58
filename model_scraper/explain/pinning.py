"""The keys under `sites` that give an attribute one column."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any

from model_scraper.explain.picking import PLAIN_NAME
from model_scraper.records.choice.selectors import sturdiest
from model_scraper.records.features.columns import Evidence
from model_scraper.records.table import Column
from model_scraper.signature.keys import Key
from model_scraper.signature.node_selectors import ANY_TAG, ClassPath, Mark, NodeSelector, steps_of
from model_scraper.signature.pins import pinned_selector
from model_scraper.signature.storage import write_value
from model_scraper.signature.value_selectors import ValueSelector
from model_scraper.spec.format import PinKeys
from model_scraper.spec.pins import attribute_pin
from model_scraper.spec.plan import AttributePlan
from model_scraper.wording import printable

Keys = dict[str, Any]


def pin_keys(evidence: Evidence, plan: AttributePlan, column: Column) -> Keys:
    """The column's sturdiest selector: in CSS where that finds the same, or else as a signature has it."""
    table, selector = evidence.table, sturdiest(evidence, plan, column)
    keys = write_value(selector)
    if css := _css_of(selector.node):
        plain: Keys = {"css": css}
        if selector_by(plan, plain).ops != selector.ops:
            plain["cuts"] = keys.get("cuts", [])
        by_css = selector_by(plan, plain)
        own, other = (one.column(table.document, table.records) for one in (selector, by_css))
        if own == other and replace(by_css, node=selector.node) == selector:
            keys = plain
    return {**_type_of(plan), **json.loads(json.dumps(keys))}


def absent_keys(plan: AttributePlan) -> Keys:
    return _type_of(plan) | {"absent": True}


def selector_by(plan: AttributePlan, keys: Keys) -> ValueSelector:
    """The selector that these keys stand for, read as they are from a spec."""
    pin = attribute_pin(PinKeys.model_validate({key: keys[key] for key in keys if key != "type"}))
    assert pin is not None
    return pinned_selector(plan, pin)


def in_words(selector: ValueSelector, css: str = "") -> str:
    """Where a selector reads. Its pin's ``css`` says that better than the XPath that is made of it."""
    node = selector.node.describe()
    return printable(selector.describe().replace(node, css or node, 1))


def _type_of(plan: AttributePlan) -> Keys:
    """A string that is named as a link would be text again, once it is pinned."""
    return {} if plan.type.name == plan.attribute.type else {"type": plan.type.name}


def _css_of(node: NodeSelector) -> str:
    match node:
        case Mark(tag, attribute, value):
            pass
        case ClassPath(path) if path and not isinstance(node, Key):
            attribute, (tag, _, value) = "class", steps_of(path)[-1][0].partition(".")
        case _:
            return ""
    names = [name for name in (tag, attribute, value) if name not in ("", ANY_TAG)]
    if not all(map(PLAIN_NAME.fullmatch, names)) or (attribute and not value):
        return ""
    return tag + {"": "", "class": f".{value}"}.get(attribute, f"[{attribute}={value}]")
