"""Features of an attribute and a candidate together: does the page name it so, and does the value suit it?"""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from model_scraper.detail.candidates import Candidate, naming_of
from model_scraper.detail.facts import SHOWN, Fact
from model_scraper.detail.stock import asks_for_stock
from model_scraper.detail.survey import Survey
from model_scraper.detail.words import ANY_PAIRS, RECORD_NOUNS
from model_scraper.document.figures import roles_of
from model_scraper.features.attributes import attribute_features
from model_scraper.scoring import Features
from model_scraper.signature.reading import magnitude, meets
from model_scraper.spec.plan import AttributePlan
from model_scraper.values.prices import price_roles, roles_named
from model_scraper.values.text import listed
from model_scraper.values.units import meanings, unit_in_name
from model_scraper.words import Name, name_of, split_words

_SURE_LABELS = frozenset(SHOWN[:5])
_SHOWN = frozenset(SHOWN)
_RECORD_NOUNS = frozenset(listed(RECORD_NOUNS))
_WEIGHTY = ("in a card", "hidden", "is a label", "near the title", "in state", "in meta", "by the copyright")
_WEIGHTY_FOR_MONEY = (
    "struck", "on a condition", "a threshold", "first amount", "plain amount=0", "a lower amount beside",
    "a higher amount beside", "marked as a sale",
)  # fmt: skip
_EXACT = 0.99
_LONGEST_TELLING = 60


@lru_cache(maxsize=1024)
def question_features(plan: AttributePlan, count: int) -> Features:
    rest = [word for word in split_words(plan.key) if word not in _RECORD_NOUNS]
    is_title = len(rest) <= 1 and all(max(map(name_of(w).match, ("name", "title"))) > 0.7 for w in rest)
    return attribute_features(plan, count) | {
        "asks for the title": is_title and plan.type.name == "string",
        "asks for stock": asks_for_stock(plan),
        "asks for the price": bool(plan.plays("price") and plan.name.match("price") > 0.55),
        "asks for any pairs": plan.kind == "map" and max(map(plan.name.match, ANY_PAIRS)) > 0.7,
        "asks for any picture": plan.kind == "image" and plan.name.match("image") > 0.7,
        "has a unit": bool(unit_in_name(plan.key)),
    }


def match_features(
    survey: Survey, plan: AttributePlan, rivals: Sequence[AttributePlan], candidate: Candidate
) -> Features:
    """``rivals`` are the spec's other attributes that could take such a value."""
    fact, text = candidate.fact, candidate.cells[0].text
    features = _naming(plan, fact)
    rival = max([naming_of(other, fact) for other in rivals], default=0.0)
    features["named for another"] = rival
    features["named better for another"] = max(0.0, rival - features["named"])
    if plan.kind in ("text", "number") and plan.attribute.type != "bool":
        fit = plan.name.fits([cell.text[:300] for cell in candidate.cells[:4]])
        features["fits"], features["misfits"] = max(0.0, fit), max(0.0, -fit)
    if plan.kind == "text" and len(text) < _LONGEST_TELLING:
        features["told"] = plan.name.is_told_by(text)
        features["told for another"] = max([other.name.is_told_by(text) for other in rivals], default=0.0)
        features["is its name"] = plan.name.match(text) * (not any(map(str.isdigit, text)))
    if plan.kind == "text":
        features["title for the title"] = plan.plays("title") * survey.titles.get(fact.cell, 0.0)
    if plan.kind == "number":
        features |= _of_number(survey, plan, candidate)
    return features | _of_conditions(plan, candidate)


def weighty_features(plan: AttributePlan, place: Features) -> Features:
    """Those features of a place that say most, once more: a pair's go straight to the score."""
    names = _WEIGHTY + _WEIGHTY_FOR_MONEY * bool(plan.plays("price"))
    asks = "an old price" if "old" in plan.price_roles else "a role" if plan.price_roles else "a plain price"
    return {
        f"{name}, for {asks}" if name in _WEIGHTY_FOR_MONEY else f"{name}, for any": place[name]
        for name in names
        if place.get(name)
    }


def _naming(plan: AttributePlan, fact: Fact) -> Features:
    features: Features = {}
    shown = unseen = 0.0
    is_exact = has_sure_label = False
    match = plan.name.match
    for text, source, strength in fact.labels:
        has_sure_label |= source in _SURE_LABELS and strength > 0.7
        if named := match(text) * strength:
            name = f"named by {source}"
            features[name] = max(named, features.get(name, 0.0))
            is_exact |= named >= _EXACT * strength and strength > 0.7
            shown, unseen = (max(shown, named), unseen) if source in _SHOWN else (shown, max(unseen, named))
    best = max(shown, unseen)
    features |= {
        "named": best,
        "named well": best**3,
        "named exactly": is_exact,
        "named in sight": shown,
        "named well in sight": shown**3,
        "named twice": min(shown, unseen),
        "another label": has_sure_label * max(0.0, 1 - 2 * shown),
    }
    # A label may say one word of `energy_class`, and leave the other open.
    if words := _words_of(plan):
        each = [max([word.match(one.text) for one in fact.labels], default=0.0) for word in words]
        features |= {"each word named": min(each), "first word named": each[0], "last word named": each[-1]}
        features["a word unnamed"] = max(0.0, 1 - 2 * min(each)) * (1 - is_exact)
    return features


@lru_cache(maxsize=1024)
def _words_of(plan: AttributePlan) -> list[Name]:
    words = [word for word in split_words(plan.key) if len(word) > 2 and word not in _RECORD_NOUNS]
    words = words[:-1] if unit_in_name(plan.key) and len(words) > 1 else words
    return [name_of(word) for word in words[:3]] if len(words) > 1 else []


def roles_of_fact(fact: Fact) -> frozenset[str]:
    """What an amount is besides the price, by its look, its labels and its keys."""
    if fact.cell.attribute:
        labels = (label.text for label in fact.labels if label.strength > 0.7)
        return roles_named(word for text in labels for word in split_words(text)) - {"from"}
    sure = (label.text for label in fact.labels if label.source in _SURE_LABELS and label.strength > 0.7)
    return roles_of(fact.cell).union(*(price_roles(text, "") for text in sure)) - {"from"}


def _of_number(survey: Survey, plan: AttributePlan, candidate: Candidate) -> Features:
    number = candidate.cells[0].found
    is_money = max(plan.plays("price"), plan.means("money"))
    features: Features = {
        "stray currency": bool(number.currency) * (1 - is_money),
        "lacks a currency": (not number.is_amount and not candidate.cell.attribute) * is_money,
        "stray percent": number.percent * (1 - plan.means("percent")),
    }
    if (wanted := unit_in_name(plan.key)) and number.unit:
        features["its unit"] = bool(meanings(wanted).keys() & meanings(number.unit).keys())
    if is_money:
        roles = roles_of_fact(candidate.fact)
        features |= {f"role={role}": 1.0 for role in roles}
        features["unwanted role"] = bool(roles - plan.price_roles)
        features["a role, and no plain amount"] = bool(roles) and not survey.plain_amounts
        features["wanted role"] = bool(roles & plan.price_roles)
        features["lacks its role"] = bool(plan.price_roles and not roles & plan.price_roles)
    return features


def _of_conditions(plan: AttributePlan, candidate: Candidate) -> Features:
    attribute, prefer = plan.attribute, plan.attribute.prefer
    value = candidate.value[0] if plan.many else candidate.value
    features: Features = {}
    if attribute.conditions.regexes:
        features["fits the pattern"] = attribute.type != "bool" or value
    if prefer.regexes or prefer.value or prefer.length:
        features["preferred"] = meets(prefer, candidate.cells[0], value)
    if attribute.example:
        features["like the example"] = max(_likeness(example, value) for example in attribute.example)
    return features


def _likeness(example: object, value: object) -> float:
    wanted, found = magnitude(example), magnitude(value)
    if wanted is None or found is None or isinstance(example, date | bool):
        return float(str(example).casefold() == str(value).casefold())
    return max(0.0, 1 - 5 * abs(found - wanted) / abs(wanted)) if wanted else float(not found)
