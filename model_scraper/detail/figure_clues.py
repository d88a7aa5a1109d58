"""The clues that a number, a price or a date is an attribute's."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TypeAlias

from model_scraper.detail.naming import has_other_label, is_plain, labels_of
from model_scraper.detail.options import Option
from model_scraper.detail.survey import Survey
from model_scraper.document import Document
from model_scraper.document.cells import Cell
from model_scraper.document.figures import dates_in, numbers_in, roles_of
from model_scraper.document.flags import STRUCK
from model_scraper.spec.plan import AttributePlan
from model_scraper.values.prices import price_roles, roles_named
from model_scraper.words import name_of, split_words

Clues: TypeAlias = Iterator[tuple[str, float]]

_TOP_OF_SCALE = re.compile(r"\d (?:out of|of|von|sur|de|su|van|av|z|из) (?:5|10|100)\D?\Z")
_RANGE = re.compile(r"[^\d\n]{0,6}(?:[-–—~〜]|\bto\b|\bbis\b|\bà\b)[^\d\n]{0,6}")


def figure_clues(survey: Survey, plan: AttributePlan, option: Option, near: float) -> Clues:
    yield "in_prose", _prose(option.cell)
    if plan.kind == "date":
        yield "only_date", near * (option.cell.found.complete and is_plain(plan, "date"))
    else:
        yield from _number(survey, plan, option, near)


def fit_clue(fit: float) -> tuple[str, float]:
    return ("fits_name", fit) if fit > 0 else ("misfits_name", -fit)


def _number(survey: Survey, plan: AttributePlan, option: Option, near: float) -> Clues:
    cell, number = option.cell, option.cell.found
    yield "range_end", _range_end(survey.document, plan, cell)
    before = cell.source[max(0, cell.start - 2) : cell.start]
    yield "part_of_code", not number.currency and bool(re.search(r"(?:[A-Za-z]-?|\d[:/]|/ ?)\Z", before))
    if plan.attribute.type == "price" or plan.means("money") > 0.7:
        yield from _price(survey, plan, option, near)
        return
    yield "top_of_scale", bool(_TOP_OF_SCALE.search(cell.source[max(0, cell.start - 14) : cell.end + 1]))
    yield "money_for_count", bool(number.currency)
    if plan.means("year") > 0.7 or (plan.means("rating") > 0.7 and not number.percent):
        yield fit_clue(plan.name.fits([number.digits if number.form else cell.text]))
    yield "only_year", near * (plan.means("year") > 0.7 and is_plain(plan, "year"))
    if not plan.means("year") and cell.node.end - cell.node.start < 200:
        whole = cell._replace(start=max(0, cell.start - 12), end=min(len(cell.source), cell.end + 12))
        yield (
            "part_of_date",
            any(d.overlaps(cell) and d.found.complete for d in dates_in(survey.document, whole)),
        )


def _price(survey: Survey, plan: AttributePlan, option: Option, near: float) -> Clues:
    cell = option.cell
    roles = _roles(survey, option)
    wanted = plan.price_roles
    yield "price_role", bool(wanted & roles) * (0.5 + near / 2)
    # Rents and wages are by the month or the hour without their name saying so.
    plain = plan.name.match("price") > 0.55
    expected = wanted if plain else wanted | {"instalment", "unit"}
    yield "other_price_role", bool(roles - expected) or (0.5 if wanted and not wanted & roles else 0.0)
    yield "no_currency", not cell.found.is_amount and not cell.attribute
    yield "free", plain and not option.value and not cell.found.form
    yield "in_article", survey.is_article and not option.declared
    yield "one_of_many", not survey.nested and not cell.attribute and survey.is_in_every_entry(cell.node)
    if _prose(cell) > 0.5:
        return
    if not wanted and not plan.attribute.hints and survey.first_amount and cell.overlaps(survey.first_amount):
        yield "first_amount", (1.0 if plain else 0.6) * near * (not has_other_label(plan, option))
    if cell.found.is_amount:
        yield "amount", (near if plain else 0.3) + 0.3 * plain


def _roles(survey: Survey, option: Option) -> set[str]:
    cell = option.cell
    if option.declared:
        words = [word for cue in option.cues if cue.strength > 0.7 for word in split_words(cue.text)]
        return set(roles_named(words)) - {"from"}
    roles = set(roles_of(cell)).union(*(price_roles(label, "") for label in labels_of(option))) - {"from"}
    if roles == {"old"} and not cell.node.flags & STRUCK and not labels_of(option):
        # A class such as "list-price" also stands on a price that no other replaces.
        around = cell._replace(start=max(0, cell.start - 60), end=min(len(cell.source), cell.end + 60))
        if not any(n.found.currency and not roles_of(n) for n in numbers_in(survey.document, around)):
            return set()
    return roles


def _range_end(document: Document, plan: AttributePlan, cell: Cell) -> float:
    """A name such as ``salary_max`` takes the end of ``40–55k``, and any other its start."""
    earlier = numbers_in(document, cell._replace(start=max(0, cell.start - 12), end=cell.start))[-1:]
    is_end = any(
        low.found.currency == cell.found.currency and _RANGE.fullmatch(cell.source, low.end, cell.start)
        for low in earlier
    )
    wants_end = any(
        name_of(end).match(word) > 0.8 for end in ("max", "to", "end") for word in split_words(plan.key)
    )
    return 0.0 if not is_end else 1.0 if wants_end or plan.attribute.greater_than else -1.0


def _prose(cell: Cell) -> float:
    """From 0 for a figure with a label's few words to 1 for one in a sentence."""
    text = cell.source if cell.attribute else cell.node.text
    if len(text) < 20 and not cell.attribute and cell.node.parent and cell.node.parent.tag == "p":
        text = cell.node.parent.flow.text[cell.node.parent.start : cell.node.parent.end]
        text = "" if "\n" in text else text
    return min(1.0, max(0, sum(map(str.isalpha, text[:200])) - 25) / 30)
