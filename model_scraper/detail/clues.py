"""The clues that a value is an attribute's."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from datetime import date

from model_scraper.detail.figure_clues import Clues, figure_clues, fit_clue
from model_scraper.detail.naming import has_other_label, is_named_exactly, is_plain, naming
from model_scraper.detail.options import SURE_FORMS, UNMISTAKABLE, Option
from model_scraper.detail.survey import Survey
from model_scraper.detail.weights import WEIGHTS
from model_scraper.detail.words import ANY_PAIRS
from model_scraper.document.flags import CONTROL, HIDDEN
from model_scraper.document.titles import likeness, title_key
from model_scraper.signature.reading import magnitude, meets
from model_scraper.spec.plan import AttributePlan
from model_scraper.words import name_of

_DECORATION = re.compile(r"logo|icon|sprite|badge|flag|banner|button|avatar|star|\.svg", re.IGNORECASE)
_OTHER_NAMES = ("english", "original", "scientific", "short", "old", "subtitle", "model", "brand")


def score_of(option: Option) -> float:
    return sum(WEIGHTS[clue] * value for clue, value in option.clues.items())


def clues_of(survey: Survey, plan: AttributePlan, plans: Sequence[AttributePlan], option: Option) -> Clues:
    named, again = naming(survey, plan, option.cues)
    near = survey.nearness(option.cell, option.declared)
    yield from (("named", named), ("named_again", again), ("near_title", near))
    if named and not plan.price_roles:  # an old price is called "price" too, and is told by its role
        yield "named_for_rival", max(0.0, _best_rival(survey, plan, plans, option) - named)
    yield "named_exactly", is_named_exactly(plan, option)
    yield "other_label", has_other_label(plan, option)
    yield from _place(survey, plan, option, near)
    yield from _conditions(plan, option)
    if plan.many or plan.plays("long_text"):
        yield "for_search_engines", option.cell.node.tag == "meta" and not option.cell.node.get("itemprop")
    if plan.many:
        yield "entries", min(1.0, math.log2(len(option.value)) / 3)
        yield "one_entry", len(option.value) == 1
        yield "is_label", plan.kind == "text" and plan.name.match(str(option.value[0])[:60]) > 0.8
    elif plan.kind == "map":
        yield from _map(plan, option)
    elif plan.type.name == "string":
        yield from _text(survey, plan, option, named)
    elif plan.kind in ("number", "date"):
        yield from figure_clues(survey, plan, option, near)
    elif plan.attribute.type == "currency":
        yield "amount", near * any(map(str.isdigit, option.cell.text)) * 1.5
    if plan.kind == "image":
        yield from _picture(survey, plan, option)


def _map(plan: AttributePlan, option: Option) -> Clues:
    size = sum(len(label) + len(value) + 2 for label, value in option.value.items())
    yield "pairs", min(1.5, math.log2(len(option.value)) / 3)
    yield "only_pairs", min(1.0, size / (option.cell.end - option.cell.start))
    yield "any_pairs", len(option.value) > 1 and max(map(plan.name.match, ANY_PAIRS)) > 0.7


def _best_rival(survey: Survey, plan: AttributePlan, plans: Sequence[AttributePlan], option: Option) -> float:
    """How well the same words name another attribute that could take this value."""
    text = option.cell.text[:100] if plan.kind == "text" else ""
    rivals = (other for other in plans if other is not plan and other.kind == plan.kind)
    return max((naming(survey, o, option.cues)[0] for o in rivals if o.name.fits([text]) > -0.3), default=0.0)


def _place(survey: Survey, plan: AttributePlan, option: Option, near: float) -> Clues:
    cell = option.cell
    if not option.declared:
        yield "hidden", bool(cell.node.flags & HIDDEN)
        yield "in_long_table", not survey.nested and any(cue.source == "column" for cue in option.cues)
        yield "on_button", bool(cell.node.flags & CONTROL)
    if (
        plan.attribute.label_detection
        and (cell.text if cell.attribute else cell.node.text) in survey.template
    ):
        yield "template", 1 - near**2
        yield "amid_template", (1 - near**2) * (not cell.attribute and survey.is_amid_template(cell.node))
    given = [
        name for name, value in survey.known.items() if value == option.value and not isinstance(value, int)
    ]
    yield "list_gave_it", plan.key in given
    yield "list_gave_another", bool(given) and plan.key not in given and not plan.plays("title")


def _conditions(plan: AttributePlan, option: Option) -> Clues:
    attribute, prefer = plan.attribute, plan.attribute.prefer
    value = option.value[0] if plan.many else option.value
    yield "fits_pattern", bool(attribute.conditions.regexes) and (attribute.type != "bool" or value)
    if prefer.regexes or prefer.value or prefer.length:
        yield "preferred", meets(prefer, option.cell, value)
    yield "like_example", max((_likeness(example, value) for example in attribute.example), default=0.0)


def _likeness(example: object, value: object) -> float:
    wanted, found = magnitude(example), magnitude(value)
    if wanted is None or found is None or isinstance(example, date | bool):
        return float(str(example).casefold() == str(value).casefold())
    return max(0.0, 1 - 5 * abs(found - wanted) / abs(wanted)) if wanted else 0.0


def _text(survey: Survey, plan: AttributePlan, option: Option, named: float) -> Clues:
    cell, text = option.cell, option.value
    is_title = survey.is_title(cell)
    claim = _claim_to_title(survey, plan)
    yield "is_title", claim * is_title
    fit = plan.name.fits([text[:300]])
    sure = fit > 0.85 and plan.means(*SURE_FORMS) > 0.7
    yield "title_for_another", is_title and not claim and not sure
    yield "sure_form", sure * survey.nearness(cell, option.declared) * (not has_other_label(plan, option))
    if claim == 1 and survey.title is not None and not is_title and not survey.nested:
        yield "named", named / 2  # pages call many things "name" and "title"
    # Many texts have the form of a code or a category, so their form only confirms a name.
    yield fit_clue(
        fit if fit < 0 or plan.means("code", "category") < 0.7 else fit * min(1.0, (named / 0.4) ** 2)
    )
    yield "unmistakable", plan.means(*UNMISTAKABLE) * (fit > 0.9)
    yield "is_label", not is_title and (option.is_label or (len(text) < 40 and plan.name.match(text) > 0.75))
    if plan.plays("long_text"):
        yield "long", min(1.0, len(text) / 200) ** 0.5 * (0.7 + 0.3 * min(1.0, len(text) / 2000)) - 0.4
        yield "unnamed_prose", max(0.0, 1 - named / 0.4)
        yield "scraps", cell.raw.count("\n") > max(3, len(text) / 20)
    else:
        yield "several_lines", min(2, cell.raw.count("\n")) * (1 - plan.means("address"))
        yield "too_long", min(1.0, max(0.0, len(text) - 120) / 200) * (not is_title)


def _claim_to_title(survey: Survey, plan: AttributePlan) -> float:
    """``name`` is the title, ``company_name`` only for want of a label, and ``english_name`` never."""
    if not plan.plays("title"):
        return 0.0
    if plan.means("title") > 0.7 and is_plain(plan, "name"):
        return 1.0
    if any(name_of(concept).match(plan.key) > 0.4 for concept in _OTHER_NAMES):
        return 0.0
    could_be_subject = not plan.name.kinds or plan.means("organisation", "person", "venue") > 0.7
    return (
        0.3
        if plan.means("title") > 0.5 or (could_be_subject and not plan.position and not survey.known)
        else 0.0
    )


def _picture(survey: Survey, plan: AttributePlan, option: Option) -> Clues:
    node, address = option.cell.node, option.cell.text
    if plan.name.match("image") < 0.5 or plan.name.match("logo") > 0.9:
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
        yield "shows_title", likeness(title_key(survey.title.text), title_key(node.get("alt") or ""))
