"""The clues that a value is an attribute's, and the one table of their weights."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import TypeAlias

from model_scraper.detail.facts import MARKUP, Cue
from model_scraper.detail.measures import is_other_unit
from model_scraper.detail.options import Option
from model_scraper.detail.subject import key_of, likeness
from model_scraper.detail.survey import Survey
from model_scraper.page.flags import CONTROL, HEADING, HIDDEN
from model_scraper.records.cells import Cell
from model_scraper.records.figures import dates_in, numbers_in, roles_of
from model_scraper.records.reading import magnitude, meets
from model_scraper.records.scene import Scene
from model_scraper.records.wishes import Wish
from model_scraper.values.prices import price_roles, roles_named
from model_scraper.words import name_of, split_words

Clues: TypeAlias = Iterator[tuple[str, float]]

THRESHOLD = 3.5

WEIGHTS = {
    # Any value.
    "named": 6.0,
    "named_again": 1.5,
    "named_exactly": 1.5,
    "named_for_rival": -5.0,
    "other_label": -1.0,
    "near_title": 1.5,
    "repeated": 0.8,
    "fits_name": 1.5,
    "misfits_name": -3.0,
    "fits_pattern": 3.0,
    "preferred": 1.5,
    "like_example": 3.0,
    "hidden": -0.8,
    "on_button": -1.0,
    "template": -4.0,
    "list_gave_it": 1.5,
    "list_gave_another": -1.5,
    # Texts.
    "is_title": 9.0,
    "title_for_another": -3.0,
    "unmistakable": 1.5,
    "is_label": -6.0,
    "several_lines": -1.5,
    "too_long": -3.0,
    "long": 2.5,
    "unnamed_prose": -2.5,
    "scraps": -2.0,
    "for_search_engines": -1.5,
    "entries": 2.0,
    "one_entry": -1.0,
    # Figures.
    "amount": 2.0,
    "first_amount": 2.5,
    "free": -2.0,
    "no_currency": -1.5,
    "price_role": 3.0,
    "other_price_role": -5.0,
    "money_for_count": -3.0,
    "part_of_date": -4.0,
    "part_of_code": -2.5,
    "other_unit": -6.0,
    "in_prose": -2.0,
    "range_end": 1.5,
    "year_in_title": 1.0,
    "only_date": 2.0,
    # Pictures.
    "picture": 2.5,
    "shows_title": 2.0,
    "decoration": -4.0,
}

# How far a word names a value, by where the word stands.
TRUST = {
    "label": 1.0,
    "header": 1.0,
    "key": 1.0,
    "pair": 0.95,
    "caption": 0.95,
    "unit": 0.95,
    "group": 0.9,
    "section": 0.9,
    "state": 0.9,
    "heading": 0.85,
    "words before": 0.85,
    "prefix": 0.85,
    "nested key": 0.85,
    "nested state": 0.8,
    "entries": 0.8,
    "itself": 0.8,
    "class": 0.75,
    "icon": 0.75,
    "neighbour": 0.7,
    "meta": 0.7,
    "breadcrumb": 0.6,
    "path": 0.55,
    "prose": 0.45,
    "column": 0.4,
}

_SHOWN = ("label", "header", "pair", "heading", "caption")
_DECORATION = re.compile(r"logo|icon|sprite|badge|flag|banner|button|avatar|star|\.svg", re.IGNORECASE)
_RANGE = re.compile(r"[^\d\n]{0,6}(?:[-–—~〜]|\bto\b|\bbis\b|\bà\b)[^\d\n]{0,6}")
_OTHER_NAMES = ("english", "original", "scientific", "short", "old", "subtitle", "model", "brand")
_UNMISTAKABLE = ("email", "phone", "version")


def score_of(option: Option) -> float:
    return sum(WEIGHTS[clue] * value for clue, value in option.clues.items())


def clues_of(survey: Survey, wish: Wish, wishes: Sequence[Wish], option: Option) -> Clues:
    named, again = naming(survey, wish, option.cues)
    near = survey.nearness(option.cell, option.declared)
    yield from (("named", named), ("named_again", again), ("near_title", near))
    rivals = (
        naming(survey, other, option.cues)[0]
        for other in wishes
        if other is not wish and other.kind == wish.kind
    )
    yield "named_for_rival", max(0.0, max(rivals, default=0.0) - named) if named else 0.0
    labels = [cue.text for cue in option.cues if cue.source in _SHOWN and cue.strength > 0.7]
    spellings = [split_words(text) for text in (wish.key, *wish.attribute.hints)]
    yield "named_exactly", any(split_words(label.partition("(")[0]) in spellings for label in labels)
    yield "other_label", _has_other_label(wish, option)
    yield from _place(survey, wish, option, near)
    yield from _conditions(wish, option)
    if wish.many:
        yield "entries", min(1.0, math.log2(len(option.value)) / 3)
        yield "one_entry", len(option.value) == 1
        yield "is_label", wish.kind == "text" and wish.name.match(str(option.value[0])[:60]) > 0.8
    elif wish.attribute.type == "string":
        yield from _text(survey, wish, option, named)
    elif wish.kind == "number":
        yield from _number(survey, wish, option, near)
    elif wish.kind == "date":
        yield "only_date", near * (option.cell.found.complete and is_plain(wish, "date"))
        yield "in_prose", _prose(option.cell)
    elif wish.attribute.type == "currency":
        yield "amount", near * any(map(str.isdigit, option.cell.text)) * 1.5
    if wish.kind == "image":
        yield from _picture(survey, wish, option)


def naming(survey: Survey, wish: Wish, cues: Sequence[Cue]) -> tuple[float, float]:
    """How well the best cue names the attribute, and the best of the other sort: shown, or in the markup."""
    best: dict[str, float] = {}
    takes_sections = wish.many or wish.kind == "record" or wish.plays("long_text")
    for cue in cues:
        if match := wish.name.match(cue.text):
            trust = 1.0 if cue.source == "column" and survey.nested else TRUST[cue.source]
            if cue.source in ("section", "entries") and not takes_sections:
                trust *= 0.5
            if cue.source in MARKUP:
                match **= 1.5  # markup is full of words that happen to be near a name
            group = "markup" if cue.source in MARKUP else "shown"
            best[group] = max(best.get(group, 0.0), match * trust * cue.strength)
    first, second, *_ = *sorted(best.values(), reverse=True), 0.0, 0.0
    return first, second


def _has_other_label(wish: Wish, option: Option) -> bool:
    labels = [
        cue.text
        for cue in option.cues
        if cue.source == "label" and not (option.unit and cue.text.endswith(option.unit))
    ]
    return bool(labels) and not any(map(wish.name.match, labels))


def is_plain(wish: Wish, concept: str) -> bool:
    """The name says no more than the concept and the kind of record: ``url``, ``product_url``."""
    return all(
        name_of(concept).match(word) > 0.8 or name_of(word).kinds.get("title", 0.0) > 0.7
        for word in split_words(wish.key)
    )


def _place(survey: Survey, wish: Wish, option: Option, near: float) -> Clues:
    cell = option.cell
    if not option.declared:
        yield "hidden", bool(cell.node.flags & HIDDEN)
        yield "on_button", bool(cell.node.flags & CONTROL)
    text = cell.text if cell.attribute else cell.node.text
    yield "template", (1 - near**2) * (wish.attribute.label_detection and text in survey.template)
    given = [
        name for name, value in survey.known.items() if value == option.value and not isinstance(value, int)
    ]
    yield "list_gave_it", wish.key in given
    yield "list_gave_another", bool(given) and wish.key not in given and not wish.plays("title")


def _conditions(wish: Wish, option: Option) -> Clues:
    attribute, prefer = wish.attribute, wish.attribute.prefer
    value = option.value[0] if wish.many else option.value
    yield "fits_pattern", bool(attribute.conditions.regexes) and (attribute.type != "bool" or value)
    if prefer.regexes or prefer.value or prefer.length:
        yield "preferred", meets(prefer, option.cell, value)
    yield "like_example", max((_likeness(example, value) for example in attribute.example), default=0.0)


def _likeness(example: object, value: object) -> float:
    wanted, found = magnitude(example), magnitude(value)
    if wanted is None or found is None or isinstance(example, date | bool):
        return float(str(example).casefold() == str(value).casefold())
    return max(0.0, 1 - 5 * abs(found - wanted) / abs(wanted)) if wanted else 0.0


def _text(survey: Survey, wish: Wish, option: Option, named: float) -> Clues:
    cell, text = option.cell, option.value
    is_title = survey.title is not None and cell[:3] == survey.title[:3]
    claim = _claim_to_title(survey, wish)
    yield "is_title", claim * is_title
    yield "title_for_another", is_title and not claim
    if claim == 1 and survey.title is not None and not is_title and not survey.nested:
        yield "named", named / 2  # pages call many things "name" and "title"
    yield from _fit(wish, text)
    yield "unmistakable", wish.means(*_UNMISTAKABLE) * (wish.name.fits([text]) > 0.9)
    yield "is_label", not is_title and (option.is_label or (len(text) < 40 and wish.name.match(text) > 0.75))
    if wish.plays("long_text"):
        yield "for_search_engines", cell.node.tag == "meta" and not cell.node.get("itemprop")
        yield "long", min(1.0, len(text) / 200) ** 0.5 * (0.7 + 0.3 * min(1.0, len(text) / 2000)) - 0.4
        yield "unnamed_prose", max(0.0, 1 - named / 0.4)
        yield "scraps", cell.raw.count("\n") > max(3, len(text) / 20)
    else:
        yield "several_lines", min(2, cell.raw.count("\n")) * (1 - wish.means("address"))
        yield "too_long", min(1.0, max(0.0, len(text) - 120) / 200) * (not is_title)


def _claim_to_title(survey: Survey, wish: Wish) -> float:
    """``name`` is the title; ``company_name`` is only where nothing else is called so; ``english_name`` never."""
    if not wish.plays("title"):
        return 0.0
    if wish.means("title") > 0.7 and is_plain(wish, "name"):
        return 1.0
    if any(name_of(concept).match(wish.key) > 0.4 for concept in _OTHER_NAMES):
        return 0.0
    could_be_subject = not wish.name.kinds or wish.means("organisation", "person", "venue") > 0.7
    return (
        0.3
        if wish.means("title") > 0.5 or (could_be_subject and not wish.position and not survey.known)
        else 0.0
    )


def _fit(wish: Wish, text: str) -> Clues:
    fit = wish.name.fits([text[:300]])
    yield ("fits_name", fit) if fit > 0 else ("misfits_name", -fit)


def _number(survey: Survey, wish: Wish, option: Option, near: float) -> Clues:
    cell, number = option.cell, option.cell.found
    yield "in_prose", _prose(cell)
    yield "other_unit", is_other_unit(wish.key, option.unit)
    yield "range_end", _range_end(survey.scene, wish, cell)
    before = cell.source[max(0, cell.start - 2) : cell.start]
    yield "part_of_code", not number.currency and bool(re.search(r"(?:[A-Za-z]-?|\d[:/]|/ ?)\Z", before))
    if wish.attribute.type == "price" or wish.means("money") > 0.7:
        yield from _price(survey, wish, option, near)
        return
    yield "money_for_count", bool(number.currency)
    if wish.means("year") > 0.7 or (wish.means("rating") > 0.7 and not number.percent):
        yield from _fit(wish, cell.text)
    yield "year_in_title", wish.means("year") * bool(cell.node.flags & HEADING and near > 0.9)
    if not wish.means("year") and cell.node.end - cell.node.start < 200:
        whole = cell._replace(start=max(0, cell.start - 12), end=min(len(cell.source), cell.end + 12))
        yield (
            "part_of_date",
            any(d.overlaps(cell) and d.found.complete for d in dates_in(survey.scene, whole)),
        )


def _price(survey: Survey, wish: Wish, option: Option, near: float) -> Clues:
    cell = option.cell
    roles = set(roles_of(cell)) if not option.declared else set()
    for cue in option.cues:
        if cue.source in _SHOWN and cue.strength > 0.7:
            roles |= price_roles(cue.text, "")
        elif option.declared and cue.strength > 0.7:
            roles |= roles_named(split_words(cue.text))
    roles -= {"from"}
    wanted = wish.price_roles
    yield "price_role", bool(wanted & roles) * (0.5 + near / 2)
    # Rents and wages are by the month or the hour without their name saying so.
    plain = wish.name.match("price") > 0.55
    expected = wanted if plain else wanted | {"instalment", "unit"}
    yield "other_price_role", bool(roles - expected) or (0.5 if wanted and not wanted & roles else 0.0)
    yield "no_currency", not cell.found.currency and not cell.attribute
    yield "free", plain and not option.value
    if not wanted and not wish.attribute.hints and survey.first_amount and cell.overlaps(survey.first_amount):
        yield "first_amount", (1.0 if plain else 0.6) * near * (not _has_other_label(wish, option))
    if cell.found.currency:
        yield "amount", (near if plain else 0.3) + 0.3 * plain


def _range_end(scene: Scene, wish: Wish, cell: Cell) -> float:
    """A name such as ``salary_max`` takes the end of ``40–55k``, and any other its start."""
    earlier = numbers_in(scene, cell._replace(start=max(0, cell.start - 12), end=cell.start))[-1:]
    is_end = any(
        low.found.currency == cell.found.currency and _RANGE.fullmatch(cell.source, low.end, cell.start)
        for low in earlier
    )
    wants_end = any(
        name_of(end).match(word) > 0.8 for end in ("max", "to", "end") for word in split_words(wish.key)
    )
    return 0.0 if not is_end else 1.0 if wants_end or wish.attribute.greater_than else -1.0


def _prose(cell: Cell) -> float:
    size = len(cell.source) if cell.attribute else cell.node.end - cell.node.start
    return min(1.0, max(0, size - 50) / 60)


def _picture(survey: Survey, wish: Wish, option: Option) -> Clues:
    node, address = option.cell.node, option.cell.text
    if wish.name.match("image") < 0.5 or wish.name.match("logo") > 0.9:
        return
    sizes = [
        int(size)
        for name in ("width", "height")
        if (size := node.get(name) or "")[:5].isdecimal() and len(size) < 5
    ]
    small = bool(sizes) and max(sizes) < 100
    yield "decoration", small or bool(_DECORATION.search(f"{address.rpartition('/')[2]} {node.classes}"))
    yield "picture", 1.0
    if survey.title:
        yield "shows_title", likeness(key_of(survey.title.text), key_of(node.get("alt") or ""))
