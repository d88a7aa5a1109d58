"""From a spec's plain data to a Spec, with one more Spec for each corrected site."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from model_scraper.spec.attributes import Described, compile_attributes
from model_scraper.spec.errors import SpecError, at, quoted, unknown
from model_scraper.spec.example import inferred_attributes, with_example
from model_scraper.spec.format import CorrectionKeys, DetailKeys, PinKeys, SiteKeys, SpecKeys, checked
from model_scraper.spec.hosts import site_host
from model_scraper.spec.model import Attribute, Detail, Pin, Spec
from model_scraper.spec.pins import pin_of
from model_scraper.spec.webpages import compile_webpages


def compile_spec(data: Any, folder: Callable[[], Path]) -> Spec:
    """`folder` says where saved pages lie. It is called only if the spec names one."""
    keys = checked(data)
    by_example = keys.attributes is None
    if by_example:
        if keys.example is None:
            raise SpecError('a spec needs "attributes" or an "example".')
        with at("example"):
            keys.attributes = checked({"attributes": inferred_attributes(keys.example)}).attributes
    with at("webpages"):
        webpages = compile_webpages(keys.webpages or [], folder)
    max_pages = keys.pagination.max_pages if keys.pagination else None
    spec = Spec((), by_example=by_example, webpages=webpages, max_pages=max_pages, source=data)
    spec = _described(spec, keys)
    with at("sites"):
        return _with_sites(spec, keys)


def _described(spec: Spec, keys: SpecKeys) -> Spec:
    """The spec with all that a site's corrections can change."""
    with at("attributes"):
        attributes = compile_attributes(keys.attributes or {})
        if all(attribute.is_absent for attribute in attributes):
            raise SpecError("all are absent, so a record would be empty.")
    if spec.learnt:
        attributes = _with_former_names(attributes, json.loads(spec.learnt).get("renamed", {}))
    with at("detail", "attributes"):
        behind = keys.detail and keys.detail.attributes
        further = compile_attributes(behind, all_optional=True) if behind else ()
        for attribute in further:
            if attribute.name in (keys.attributes or {}):
                raise SpecError("the list has an attribute of this name already; rename one.", attribute.name)
    with at("locale"):
        locale = _locale(keys.locale) if keys.locale else None
    with at("example"):
        both = with_example(attributes + further, keys.example or {}, locale)
        attributes, further = both[: len(attributes)], both[len(attributes) :]
    kept = {attribute.name: attribute for attribute in attributes if not attribute.dont_extract}
    for name in keys.key or ():
        if name not in kept:
            raise SpecError(unknown("attribute", name, kept), "key")
    with at("detail"):
        detail = (
            _detail(keys.detail, kept, Spec(further, locale) if further else None) if keys.detail else None
        )
    # An article's keys are not known here.
    fields = [*kept, *(attribute.name for attribute in further)]
    for name in keys.ignore_changes or ():
        if name not in fields and not (detail and detail.article):
            raise SpecError(unknown("attribute", name, fields), "ignoreChanges")
    spec = replace(spec, key=tuple(keys.key or ()), ignore_changes=tuple(keys.ignore_changes or ()))
    return replace(spec, attributes=attributes, locale=locale, detail=detail)


def _with_former_names(
    attributes: tuple[Attribute, ...], names: Mapping[str, str], prefix: str = ""
) -> tuple[Attribute, ...]:
    return tuple(
        replace(
            attribute,
            former_name=names.get(prefix + attribute.name, ""),
            attributes=_with_former_names(attribute.attributes, names, f"{prefix}{attribute.name}."),
        )
        for attribute in attributes
    )


def _detail(keys: DetailKeys, attributes: dict[str, Attribute], spec: Spec | None) -> Detail:
    if spec is None and not keys.article:
        raise SpecError('needs "attributes", or "article": true.')
    return Detail(_link(keys.link, attributes), spec, bool(keys.article))


def _link(name: str | None, attributes: dict[str, Attribute]) -> str:
    links = [a.name for a in attributes.values() if a.read_as.name == "url" and a.count is None]
    if name is None:
        links = [link for link in links if attributes[link].type == "url"] or links
    if not links:
        raise SpecError('there is no link to follow. Add one to "attributes", such as "url": "url".', "link")
    if name is None and len(links) > 1:
        raise SpecError(f"say which link to follow: {', '.join(links)}.", "link")
    if name is not None and name not in links:
        raise SpecError(unknown("attribute of type url", name, links), "link")
    return name or links[0]


def _locale(name: str) -> str:
    from babel import Locale, UnknownLocaleError

    try:
        return str(Locale.parse(name.strip().replace("-", "_"))).replace("_", "-")
    except (UnknownLocaleError, ValueError):
        raise SpecError(
            f'unknown locale {quoted(name)}. Write a language tag, such as "de" or "de-DE".'
        ) from None


def _with_sites(spec: Spec, keys: SpecKeys) -> Spec:
    named: dict[str, str] = {}
    for name in keys.sites or {}:
        with at(name):
            if (first := named.setdefault(site_host(name), name)) != name:
                raise SpecError(f"this is the same site as {quoted(first)}; join the two.")
    done: dict[str, tuple[Spec, SpecKeys]] = {}
    for host in sorted(named, key=len):  # a subdomain starts from its parent's corrections
        domains = (host[dot + 1 :] for dot, character in enumerate(host) if character == ".")
        parent = next((done[domain] for domain in domains if domain in done), (spec, keys))
        with at(named[host]):
            done[host] = _corrected(*parent, (keys.sites or {})[named[host]])
    sites = tuple((host, corrected) for host, (corrected, _) in reversed(done.items()))
    if spec.detail and spec.detail.spec:
        details = tuple((host, s.detail.spec) for host, s in sites if s.detail and s.detail.spec)
        spec = replace(spec, detail=replace(spec.detail, spec=replace(spec.detail.spec, sites=details)))
    return replace(spec, sites=sites)


def _corrected(spec: Spec, keys: SpecKeys, site: SiteKeys) -> tuple[Spec, SpecKeys]:
    listed = keys.attributes or {}
    behind = (keys.detail and keys.detail.attributes) or {}
    with at("attributes"):
        merged = _merged({**listed, **behind}, site.attributes or {})
    changes: dict[str, Any] = {
        "attributes": {name: merged[name] for name in listed},
        "example": {**(keys.example or {}), **(site.example or {})},
        "locale": site.locale or keys.locale,
    }
    if keys.detail:
        changes["detail"] = keys.detail.model_copy(update={"attributes": {n: merged[n] for n in behind}})
    keys = keys.model_copy(update=changes)
    pinned = replace(
        spec,
        within=_site_pin(site, "within") or spec.within,
        record=_site_pin(site, "record") or spec.record,
        next=_site_pin(site, "next") or spec.next,
        render=site.render or spec.render,
        learnt=site.learnt.model_dump_json(exclude_none=True) if site.learnt else spec.learnt,
    )
    return _described(pinned, keys), keys


def _site_pin(site: SiteKeys, key: str) -> Pin | None:
    with at(key):
        return pin_of(getattr(site, key), elements=key != "next")


def _merged(described: Described, corrections: dict[str, CorrectionKeys]) -> Described:
    merged = dict(described)
    for name, correction in corrections.items():
        if name not in described:
            raise SpecError(unknown("attribute", name, described), name)
        changes = {key: getattr(correction, key) for key in correction.model_fields_set}
        if correction.css or correction.xpath or correction.at or correction.absent is not None:
            changes |= {key: getattr(correction, key) for key in PinKeys.model_fields}
        with at(name, "attributes"):
            changes["attributes"] = _merged(described[name].attributes or {}, correction.attributes or {})
        merged[name] = CorrectionKeys.model_construct(**dict(described[name])).model_copy(update=changes)
    return merged
