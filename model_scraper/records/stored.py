"""A signature as JSON. What one release has written, every later one must read."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, get_args

from lxml import etree

from model_scraper.records.addresses import Address
from model_scraper.records.cuts import LIST_CUTS, PATTERNED_FORMS, SEPARATORS, pattern_of
from model_scraper.records.locators import steps_of
from model_scraper.records.rules import Rule, Step
from model_scraper.records.runs import Split
from model_scraper.records.signature import FORMAT_VERSION, Confidence, Profile, Signature, Template

_STEP = re.compile(r"([^\s.\[]+)(?:\.(\S+?))?(?: \[(\d+)\])?")
# What each locator and cut takes: a type, or the words allowed.
_LOCATORS: dict[str, tuple[Any, ...]] = {
    **dict.fromkeys(("path", "classes", "link", "after", "before", "icon", "pin"), (str,)),
    **dict.fromkeys(("mark", "hidden mark"), (str, str, str)),
    "title link": (),
    "heading": (int, str, str),
}
_CUTS: dict[str, tuple[Any, ...]] = {
    **dict.fromkeys(("without first text", "unnumbered", "year", "paid", *LIST_CUTS), ()),
    **dict.fromkeys(("number", "amount", "date"), (int,)),
    **dict.fromkeys(("labelled", "role"), (str,)),
    **dict.fromkeys(("before last", "after first"), (SEPARATORS,)),
    "piece": (SEPARATORS, int),
    "trim": (str, str),
    "form": (("time", "date", "amount", *PATTERNED_FORMS), ("before", "itself", "after")),
    "pattern": (str, bool),
    "by word": (("number", "date"), ("before", "after"), str),
}


def write(signature: Signature) -> dict[str, Any]:
    return {
        "version": FORMAT_VERSION,
        "spec": signature.fingerprint,
        "templates": [_write_template(template) for template in signature.templates],
        "learnt": {
            "confidence": signature.confidence,
            "complete": signature.complete,
            "attributes": {p.name: dict(list(p._asdict().items())[1:]) for p in signature.profiles},
            "markup": " ".join(signature.markup),
        },
        **_stated(
            embedded=signature.embedded, nested={name: write(inner) for name, inner in signature.nested}
        ),
    }


def _write_template(template: Template) -> dict[str, Any]:
    values = {
        name: [{"at": a.locator, **_stated(source=a.source, cuts=a.cuts, every=a.every)} for a in addresses]
        for name, addresses in template.values
    }
    return {
        "records": [*map(_write_rule, template.rules)],
        "values": values,
        **_stated(header=template.header),
    }


def _write_rule(rule: Rule) -> dict[str, Any]:
    steps = (
        tag + (f".{name}" if name else "") + (f" [{nth}]" if nth else "") for tag, name, nth in rule.path
    )
    split = rule.split and {"mode": rule.split.mode, "key": rule.split.key, "headings": rule.split.headings}
    return _stated(**{**vars(rule), "path": " > ".join(steps), "split": split})


def _stated(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def read(data: Mapping[str, Any]) -> Signature:
    version = data.get("version") if isinstance(data, Mapping) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise ValueError(f"the signature has format {version}, and this release reads up to {FORMAT_VERSION}")
    try:
        _checked(version, (FORMAT_VERSION,))
        learnt = data["learnt"]
        return Signature(
            _checked(data["spec"], str),
            tuple(map(_read_template, _checked(data["templates"], list))),
            tuple(_read_profile(name, fields) for name, fields in learnt["attributes"].items()),
            _checked(learnt["confidence"], get_args(Confidence)),
            float(learnt["complete"]),
            tuple(learnt["markup"].split()),
            _checked(data.get("embedded", False), bool),
            tuple((name, read(inner)) for name, inner in data.get("nested", {}).items()),
        )
    except (KeyError, TypeError, AttributeError, IndexError, ValueError, etree.XPathError) as error:
        problem = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise ValueError(f"the signature is damaged: {problem}") from None


def _read_profile(name: str, fields: Mapping[str, Any]) -> Profile:
    numbers = (float(fields[key]) for key in ("filled", "length", "digits"))
    return Profile(name, _checked(fields["confidence"], get_args(Confidence)), *numbers)


def _read_template(data: Mapping[str, Any]) -> Template:
    values = tuple((name, tuple(map(_read_address, found))) for name, found in data["values"].items())
    return Template(tuple(map(_read_rule, data["records"])), values, _texts(data.get("header", [])))


def _read_address(data: Mapping[str, Any]) -> Address:
    locator = _call(data["at"], _LOCATORS)
    cuts = tuple(_call(cut, _CUTS) for cut in data.get("cuts", []))
    if locator[0] in ("path", "classes", "heading"):
        steps_of(locator[-1])
    elif locator[0] == "pin":
        etree.XPath(locator[1])
    for cut in cuts:
        if cut[0] == "pattern":
            pattern_of(*cut[1:])
    return Address(
        locator, _checked(data.get("source", ""), str), cuts, _checked(data.get("every", False), bool)
    )


def _read_rule(data: Mapping[str, Any]) -> Rule:
    steps = [_checked(_STEP.fullmatch(step), re.Match) for step in data.get("path", "").split(" > ") if step]
    split, has = data.get("split"), data.get("has")
    if xpath := _checked(data.get("xpath", ""), str):
        etree.XPath(xpath)
    return Rule(
        tuple(Step(step[1], step[2] or "", int(step[3] or 0)) for step in steps),
        _read_split(split) if split else None,
        _checked(data.get("turned", False), bool),
        _texts(data.get("header", [])),
        _checked(data.get("width", 0), int),
        (_checked(has[0], str), _checked(has[1], str)) if has else None,
        _checked(data.get("hidden", False), bool),
        _checked(data.get("threaded", False), bool),
        xpath,
    )


def _read_split(data: Mapping[str, Any]) -> Split:
    mode, key = _checked(data["mode"], ("at", "between", "every")), _checked(data["key"], str)
    if mode == "every" and int(key) < 1:
        raise ValueError(f"{key!r} is out of place")
    return Split(mode, key, _texts(data["headings"]))


def _call(data: list[Any], known: Mapping[str, tuple[Any, ...]]) -> tuple[Any, ...]:
    name, *arguments = _checked(data, list)
    return name, *(_checked(a, kind) for a, kind in zip(arguments, known[_checked(name, known)], strict=True))


def _texts(data: list[Any]) -> tuple[str, ...]:
    return tuple(_checked(text, str) for text in _checked(data, list))


def _checked(value: Any, allowed: Any) -> Any:
    if not (isinstance(value, allowed) if isinstance(allowed, type) else value in allowed):
        raise ValueError(f"{value!r} is out of place")
    return value
