"""A signature as JSON. What one release has written, every later one must read.

The keys here are the format's own, and never follow a rename. Each value is checked against the annotation
of the field that it fills.
"""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import MISSING, asdict, fields
from functools import cache
from typing import Any, TypeVar, get_type_hints

from lxml import etree
from pydantic import TypeAdapter, ValidationError

from model_scraper.signature.model import FORMAT_VERSION, Layout, Profile, Signature
from model_scraper.signature.node_selectors import NodeSelector
from model_scraper.signature.operations import Operation
from model_scraper.signature.record_selectors import RecordSelector, Step
from model_scraper.signature.text_ops import TextOp
from model_scraper.signature.value_selectors import ValueSelector

DAMAGE = (KeyError, TypeError, AttributeError, ValueError, RecursionError, etree.XPathError)
_Class = TypeVar("_Class")
_STEP = re.compile(r"([^\s.\[]+)(?:\.(\S+?))?(?: \[(\d+)\])?")
# Stored keys, with the fields that they fill.
_RECORD_KEYS = {
    "split": "split", "turned": "transposed", "header": "header", "width": "width", "has": "has",
    "hidden": "hidden", "threaded": "threaded", "xpath": "xpath",
}  # fmt: skip
_VALUE_KEYS = {"source": "source", "every": "every"}
_PROFILE_KEYS = {
    "confidence": "confidence", "filled": "filled", "length": "length", "digits": "digits",
    "probability": "probability", "chooser": "chooser", "decimal_mark": "decimal_mark",
    "day_first": "day_first", "words": "words", "fit": "fit", "limits": "limits",
}  # fmt: skip


def write(signature: Signature) -> dict[str, Any]:
    data = {
        "version": signature.version,
        "spec": signature.fingerprint,
        "templates": [write_layout(layout) for layout in signature.layouts],
        "learnt": {
            "confidence": signature.confidence,
            "complete": signature.complete,
            "attributes": {profile.name: _written(profile, _PROFILE_KEYS) for profile in signature.profiles},
            "markup": " ".join(signature.markup),
        },
        **_stated(
            embedded=signature.embedded, nested={name: write(inner) for name, inner in signature.nested}
        ),
    }
    return dict(json.loads(json.dumps(data, default=asdict)))


def write_layout(layout: Layout) -> dict[str, Any]:
    return {
        "records": [*map(_write_records, layout.records)],
        "values": {name: [*map(write_value, selectors)] for name, selectors in layout.values},
        **_stated(header=layout.header),
    }


def _write_records(selector: RecordSelector) -> dict[str, Any]:
    steps = (tag + f".{name}" * bool(name) + f" [{nth}]" * bool(nth) for tag, name, nth in selector.path)
    return _stated(path=" > ".join(steps)) | _written(selector, _RECORD_KEYS)


def write_value(selector: ValueSelector) -> dict[str, Any]:
    ops = [op.stored() for op in selector.ops]
    return {"at": selector.node.stored(), **_stated(cuts=ops), **_written(selector, _VALUE_KEYS)}


def _written(source: Any, keys: Mapping[str, str]) -> dict[str, Any]:
    """Those of these fields that differ from their defaults."""
    defaults = {field.name: field.default for field in fields(source)}
    return {key: value for key, name in keys.items() if (value := getattr(source, name)) != defaults[name]}


def _stated(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value}


def read(data: Mapping[str, Any]) -> Signature:
    version = data.get("version") if isinstance(data, Mapping) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise ValueError(f"the signature has format {version}, and this release reads up to {FORMAT_VERSION}")
    try:
        return _read(data)
    except DAMAGE as error:
        problem = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise ValueError(f"the signature is damaged: {problem}") from None


def _read(data: Mapping[str, Any]) -> Signature:
    if data["version"] not in range(1, FORMAT_VERSION + 1):
        raise ValueError(f"{data['version']!r} is not a version")
    learnt = data["learnt"]
    return _made(
        Signature,
        {"version": "version", "spec": "fingerprint", "embedded": "embedded"}
        | {"confidence": "confidence", "complete": "complete"},
        {**data, **learnt},
        layouts=tuple(read_layout(layout, data["version"]) for layout in _some(data, "templates")),
        profiles=tuple(_made(Profile, _PROFILE_KEYS, one, name=n) for n, one in learnt["attributes"].items()),
        markup=tuple(learnt["markup"].split()),
        nested=tuple((name, _read(inner)) for name, inner in data.get("nested", {}).items()),
    )


def read_layout(data: Mapping[str, Any], version: int) -> Layout:
    values = tuple((name, tuple(map(read_value, _some(data["values"], name)))) for name in data["values"])
    records = tuple(_read_records(selector, version) for selector in _some(data, "records"))
    return _made(Layout, {"header": "header"}, data, records=records, values=values)


def _read_records(data: Mapping[str, Any], version: int) -> RecordSelector:
    path = tuple(_read_step(step) for step in data.get("path", "").split(" > ") if step)
    selector = _made(RecordSelector, _RECORD_KEYS, data, path=path, first_format=version == 1)
    selector.check()
    return selector


def _read_step(text: str) -> Step:
    step = _STEP.fullmatch(text)
    if step is None:
        raise ValueError(f"{text!r} is not a step of a path")
    return Step(step[1], step[2] or "", int(step[3] or 0))


def read_value(data: Mapping[str, Any]) -> ValueSelector:
    node = data["at"]
    if node[:1] == ["hidden mark"]:
        node = ["mark", *node[1:], True]
    ops = tuple(_read_operation(TextOp, op) for op in _typed(list[Any], data.get("cuts", [])))
    return _made(ValueSelector, _VALUE_KEYS, data, node=_read_operation(NodeSelector, node), ops=ops)


def _read_operation(family: type[Operation], data: Any) -> Any:
    name, *arguments = _typed(list[Any], data)
    if name not in family.known:
        raise ValueError(f"{name!r} is not an operation that this release knows")
    names = [field.name for field in fields(family.known[name])]
    if len(arguments) > len(names):
        raise ValueError(f"{data!r} is too long")
    operation = _made(family.known[name], {n: n for n in names}, dict(zip(names, arguments, strict=False)))
    operation.check()
    return operation


def _some(data: Mapping[str, Any], key: str) -> list[Any]:
    if not data[key] or not isinstance(data[key], list):
        raise KeyError(key)
    return list(data[key])


def _made(cls: type[_Class], keys: Mapping[str, str], data: Mapping[str, Any], **ready: Any) -> _Class:
    """An instance with the fields that are ``ready``, and those that ``data`` holds under these keys."""
    needed = {field.name for field in fields(cls) if field.default is MISSING}  # type: ignore[arg-type]
    given = {name: data[key] for key, name in keys.items() if key in data or name in needed}
    return cls(**ready, **{name: _typed(_hints(cls)[name], value) for name, value in given.items()})


def _typed(annotation: Any, value: Any) -> Any:
    try:
        return _adapter(annotation).validate_json(json.dumps(value, allow_nan=False), strict=True)
    except ValidationError:
        raise ValueError(f"{value!r} is out of place") from None


_hints: Any = cache(get_type_hints)
_adapter: Any = cache(TypeAdapter)
