"""Features of a candidate, whichever attribute asks: how it looks, and where it stands."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import cycle

from model_scraper.detail.candidates import Candidate
from model_scraper.detail.facts import SHOWN, Fact
from model_scraper.detail.features.figures import date_facts, number_facts
from model_scraper.detail.keys import telling_key
from model_scraper.detail.stock import is_disabled
from model_scraper.detail.survey import Survey
from model_scraper.document.cells import Cell
from model_scraper.document.declared import Datum
from model_scraper.document.titles import likeness, title_key
from model_scraper.features.cells import extent_facts, markup_facts, text_facts
from model_scraper.features.scales import band, scaled
from model_scraper.scoring import Features
from model_scraper.shortcuts import mean
from model_scraper.spec.plan import AttributePlan
from model_scraper.words.reading import kinds_in

_DECORATION = re.compile(r"logo|icon|sprite|badge|flag|banner|button|avatar|star|\.svg", re.IGNORECASE)
_PICTURE_FILE = re.compile(r"\.(?:jpe?g|png|webp|gif|avif)\b", re.IGNORECASE)
_MOST_LABELS = 12


def place_features(survey: Survey, plan: AttributePlan, candidate: Candidate) -> Features:
    key = candidate.fact, plan.kind, len(candidate.cells) if plan.many else 0
    if key not in survey.features:
        survey.features[key] = _features(survey, plan, candidate)
    return survey.features[key]


def _features(survey: Survey, plan: AttributePlan, candidate: Candidate) -> Features:
    fact, cell = candidate.fact, candidate.cells[0]
    features = _in_data(fact.datum, plan) if fact.datum else _on_page(survey, fact.cell)
    facts = [*_label_facts(fact)]
    if plan.kind == "number":
        facts += number_facts(survey, cell)
    elif plan.kind == "date":
        facts += date_facts(survey, cell)
    elif plan.kind in ("link", "image"):
        facts += _pointer_facts(survey, cell)
    elif plan.kind == "map":
        features |= _of_map(cell, candidate.value)
    else:
        facts += text_facts(cell.text[:300])
        features |= _of_text(survey, cell)
    if plan.many:
        sizes = [item.end - item.start for item in candidate.cells]
        facts += [f"entries={band(len(sizes))}", f"entry length={band(mean(sizes))}"]
        features["entries"] = scaled(len(sizes))
        features["repeated entries"] = 1 - len({item.text for item in candidate.cells}) / len(sizes)
    return features | dict.fromkeys(facts, 1.0)


def _in_data(datum: Datum, plan: AttributePlan) -> Features:
    return {
        "in data": 1.0,
        f"in {datum.source}": 1.0,
        f"key={telling_key(datum.path)}": 1.0,
        f"key depth={min(len(datum.path), 4)}": 1.0,
        f"variant={datum.variant}": 1.0,
        "of a thing named like the page": datum.likeness * (datum.source != "meta"),
        "first of several": len(datum.texts) > 1 and not plan.many,
    }


def _on_page(survey: Survey, cell: Cell) -> Features:
    node, regions = cell.node, survey.regions
    distance = regions.distance(node)
    block = regions.shared_block(node)
    facts = [
        f"texts after the title={band(distance)}" if distance >= 0 else f"texts before it={band(-distance)}",
        f"headings between={min(3, band(regions.headings_between(node)))}",
        *(f"in a {zone}" for zone in regions.zones_of(node)),
    ]
    if node.parent:
        facts += [*markup_facts(node, survey.document.root), *extent_facts(cell)]
    if cell.attribute:
        facts += [
            "in an attribute",
            f"attribute={'data' if cell.attribute[:5] == 'data-' else cell.attribute}",
        ]
    features: Features = dict.fromkeys(facts, 1.0)
    features["near the title"] = regions.nearness(node)
    features["shared block"] = scaled(block.leaf_count) / 1.5
    features["apart from the title"] = block.tag in ("body", "html")
    features["by the copyright"] = "©" in node.flow.text[max(0, node.start - 100) : node.end + 200]
    features["disabled"] = is_disabled(node)
    if survey.buttons:
        apart = regions.place_of(survey.buttons[0].node) - regions.place_of(node)
        features["before the button" if apart >= 0 else "after the button"] = 1 / (1 + abs(apart) / 10)
    return features


def _label_facts(fact: Fact) -> Iterator[str]:
    if fact.is_label:
        yield "is a label"
    for text, source, strength in fact.labels[:_MOST_LABELS]:
        yield f"has a {source}"
        if strength > 0.6 and source not in ("neighbour", "path", "icon", "itself"):
            teller = "label" if source in SHOWN else "markup"
            yield from (f"{teller} says {kind}" for kind in kinds_in(text))


def _of_text(survey: Survey, cell: Cell) -> Features:
    text = cell.text
    key, title = title_key(text[:300]), survey.title_key
    is_telling = len(key) > 2
    return {
        "is the title": survey.titles.get(cell, 0.0),
        "like the title": likeness(key, title),
        "same as the title": key == title,
        "opens the title": is_telling and key != title and title.startswith(key),
        "in the title": is_telling and key != title and key in title,
        "site's name": key in survey.site_keys,
        "in the URL": is_telling and key in title_key(survey.document.url),
        "length": scaled(len(text)) / 1.5,
        "cut short": text.endswith(("...", "…")),
        "barcode": _is_barcode(text),
        "scraps": cell.raw.count("\n") > max(3, len(text) / 20),
    }


def _is_barcode(text: str) -> bool:
    """Whether it is a GTIN or an ISBN-13, with the right check digit."""
    digits = text.replace("-", "").replace(" ", "")
    if len(digits) not in (8, 12, 13, 14) or not digits.isdecimal():
        return False
    return sum(int(digit) * weight for digit, weight in zip(reversed(digits), cycle((1, 3)))) % 10 == 0


def _of_map(cell: Cell, pairs: dict[str, str]) -> Features:
    size = sum(len(label) + len(value) + 2 for label, value in pairs.items())
    return {
        f"pairs={band(len(pairs))}": 1.0,
        "pairs": scaled(len(pairs)),
        "only pairs": min(1.0, size / (cell.end - cell.start)),
    }


def _pointer_facts(survey: Survey, cell: Cell) -> Iterator[str]:
    node, address = cell.node, cell.text
    target = survey.document.absolute(address) or ""
    if target.partition("#")[0] == survey.document.url:
        yield "leads here"
    if not survey.site_keys.isdisjoint(target.split("/", 3)[2].split(".") if "://" in target else ()):
        yield "on this site"
    if _PICTURE_FILE.search(address):
        yield "picture file"
    if _DECORATION.search(f"{address} {node.get('class')}"):
        yield "decoration"
    if likeness(title_key(node.get("alt") or ""), survey.title_key) > 0.5:
        yield "shows the title"
    if (width := node.get("width") or "").isdecimal():
        yield f"width={band(int(width[:5]) // 50)}"
    if node.tag == "img" and survey.first_picture is node:
        yield "first picture"
