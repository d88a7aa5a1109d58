"""Whether a column's values look like what a name means."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from model_scraper.words.glossary import glossary
from model_scraper.words.kinds import Kinds
from model_scraper.words.phrase import Phrase
from model_scraper.words.traits import LONG_TEXT, SHAPES, traits_of

Weights = Mapping[str, float]

_NUMBERS = ("integer", "decimal", "percent", "year")
_FORMS = ("date", "time", "ago", "money", "phone", "email", "url", "version")
_NOT_WORDS = dict.fromkeys(_FORMS, -0.8) | dict.fromkeys(_NUMBERS, -0.6) | {"code": -0.4, "measure": -0.4}
_NOT_A_NAME = _NOT_WORDS | {"long": -0.9, "sentence": -0.5, "digits": -0.2, "weekday": -0.3}
_NOT_A_PERSON = {"given": -0.3, "initial": -0.3, "honorific": -0.2}
_NOT_A_PLACE = {"city": -0.35, "country": -0.35, "street": -0.3}
_NOT_A_BODY = {"firm": -0.4, "institution": -0.3}
_NOT_A_NUMBER = dict.fromkeys(_FORMS, -0.7) | {"medium": -0.4, "long": -0.8}
# A value without the form of one of these kinds counts against it.
_STRICT = dict.fromkeys(("date", "time", "weekday", "month", "year", "phone", "email", "url"), -0.8) | {
    "version": -0.5,
    "postcode": -0.5,
    "duration": -0.4,
    "code": -0.4,
    "country": -0.2,
    "language": -0.2,
    "currency": -0.2,
}

# For each kind, what each trait of a value adds.
_WEIGHTS: dict[str, Weights] = {
    "title": _NOT_WORDS | {"medium": 0.4, "short": 0.1, "sentence": -0.3, "city": -0.2, "weekday": -0.4},
    "long_text": _NOT_WORDS | {"long": 0.9, "medium": 0.2, "sentence": 0.5, "short": -0.5, "street": -0.3},
    "person": _NOT_A_NAME
    | _NOT_A_PLACE
    | {"given": 0.6, "surname": 0.3, "initial": 0.5, "honorific": 0.4, "capitalised": 0.2, "english": -0.3}
    | {"firm": -0.6, "institution": -0.6, "venue": -0.3, "job": -0.3, "medium": -0.1},
    "user": _NOT_A_NAME
    | _NOT_A_BODY
    | {"handle": 0.7, "given": 0.5, "surname": 0.2, "short": 0.1, "digits": 0, "code": 0, "english": -0.3},
    "organisation": _NOT_A_NAME
    | _NOT_A_PERSON
    | _NOT_A_PLACE
    | {"firm": 0.8, "institution": 0.8, "club": 0.3, "capitalised": 0.15, "capitals": 0.2, "job": -0.4},
    "brand": _NOT_A_NAME | _NOT_A_PLACE | {"short": 0.3, "firm": 0.4, "medium": -0.4, "given": -0.2},
    "team": _NOT_A_NAME
    | {"club": 0.7, "city": 0.3, "country": 0.4, "short": 0.2, "given": -0.3, "initial": -0.3},
    "job": _NOT_A_NAME | _NOT_A_PERSON | _NOT_A_PLACE | {"job": 0.9, "firm": -0.2, "digits": 0},
    "place": _NOT_A_NAME
    | _NOT_A_PERSON
    | _NOT_A_BODY
    | {"city": 0.9, "country": 0.6, "locality": 0.5, "street": 0.4, "venue": 0.3, "postcode": 0.3}
    | {"english": -0.15, "job": -0.4, "digits": -0.1},
    "venue": _NOT_A_NAME | _NOT_A_PERSON | {"venue": 0.8, "institution": 0.3, "street": 0.2, "city": 0.1},
    "address": _NOT_WORDS
    | {"street": 0.7, "postcode": 0.4, "digits": 0.25, "city": 0.3, "locality": 0.2, "long": -0.4},
    "country": _NOT_A_NAME | {"country": 1.2, "capitals": 0.5, "city": -0.1},
    "language": _NOT_A_NAME | {"language": 1.2, "capitals": 0.3},
    "currency": _NOT_A_NAME | {"currency": 1.2, "capitals": 0.3},
    "category": _NOT_A_NAME
    | _NOT_A_PERSON
    | _NOT_A_PLACE
    | {"short": 0.25, "english": 0.1, "medium": -0.15, "firm": -0.2, "code": -0.3},
    "date": {"date": 1.8, "ago": 1.6, "year": 0.8, "weekday": 0.5, "month": 0.6, "time": 0.3},
    "time": {"time": 1.8, "date": -0.4, "ago": 1.1, "decimal": 0.7, "integer": 0.5},
    "weekday": {"weekday": 1.8, "date": -0.4},
    "month": {"month": 1.7, "integer": 0.7, "date": 0.1},
    "year": {"year": 1.8, "date": 0.5, "digits": 0.3, "integer": 0.2},
    "duration": {"span": 1.3, "time": 0.8, "integer": 0.5, "decimal": 0.4, "ago": -1.0, "date": -0.6},
    "code": {
        "code": 1.2,
        "serial": 0.5,
        "capitals": 0.9,
        "integer": 0.6,
        "digits": 0.2,
        "phone": 0.7,
        "version": 0.9,
    }
    | {"year": 0.3, "decimal": 0.2, "handle": 0.3, "date": -0.6, "time": -0.5, "money": -0.5, "long": -0.5},
    "postcode": {"postcode": 1.2, "integer": 0.7, "code": 0.4, "year": 0.5, "medium": -0.5},
    "version": {"version": 1.5, "decimal": 1.1, "code": 0.7, "integer": 0.5, "date": 0.3},
    "phone": {"phone": 1.8, "code": 0.8, "digits": 0.2, "integer": 0.5},
    "email": {"email": 1.8},
    "url": {"url": 1.8},
    "count": _NOT_A_NUMBER
    | {"signed": -0.6, "integer": 0.3, "measure": 0.2, "decimal": -0.3, "percent": -0.7, "year": -0.3},
    "rank": _NOT_A_NUMBER | {"signed": -0.6, "integer": 0.2, "decimal": -0.7, "percent": -0.8, "year": -0.7},
    "rating": _NOT_A_NUMBER | {"decimal": 0.4, "integer": 0.1, "percent": 0.1, "year": -0.7},
    "score": _NOT_A_NUMBER | {"score": 1.0, "integer": 0.2, "decimal": 0.2, "year": -0.4, "time": -0.4},
    "percent": _NOT_A_NUMBER | {"percent": 1.0, "decimal": 0.3, "year": -0.7},
    "change": _NOT_A_NUMBER | {"signed": 0.7, "percent": 0.2, "decimal": 0.1, "year": -0.5},
    "money": _NOT_A_NUMBER
    | {"signed": -0.3, "money": 1.0, "decimal": 0.2, "integer": 0.1, "percent": -0.6, "year": -0.2},
    "measure": _NOT_A_NUMBER
    | {"measure": 0.5, "decimal": 0.2, "integer": 0.15, "percent": -0.3, "year": -0.3},
}
KINDS = tuple(_WEIGHTS)
_USUAL_RANGES = {"rating": (0.0, 10.0), "percent": (-100.0, 100.0), "month": (1.0, 12.0)}
# What a column gains when its values recur.
_RECURRENCE = {"category": 0.4, "title": -0.3, "long_text": -0.4, "code": -0.5}
# Not "1,204", which may be a thousand times more.
_NUMBER = re.compile(r"[-+]?\d+(?:[.,](?!\d{3}$)\d+)?")
_QUANTITIES = frozenset({"count", "money", "measure", "percent", "score", "change"})
_SAMPLE = 8


class Expectation:
    """What the values of an attribute should look like."""

    def __init__(self, phrase: Phrase, kinds: Kinds) -> None:
        self._kinds = kinds
        terms = phrase.terms if phrase.head.generic or "category" in phrase.head.concepts else [phrase.head]
        concepts = [name for term in terms for name, strength in term.concepts.items() if strength >= 0.9]
        ranges = (glossary().concepts[name].usual_range for name in concepts)
        self._range = next(filter(None, ranges), None)
        # A concept that values.txt lists values of is a trait of those values.
        self._listed = frozenset(concepts if kinds.keys() & {"category", "language"} else ()) - SHAPES

    def fits(self, values: Sequence[str]) -> float:
        sample = [value[: LONG_TEXT + 1] for value in values[:_SAMPLE] if value]
        if not sample or not self._kinds:
            return 0.0
        traits = [*map(traits_of, sample)]
        scores = [(self._as_kind(kind, sample, traits), strength) for kind, strength in self._kinds.items()]
        best = max(score * strength if score > 0 else score for score, strength in scores)
        if self._listed:
            listed = sum(map(self._is_listed, traits)) / len(sample)
            best += (1 - best) * listed
        return max(-1.0, min(1.0, best)) * max(self._kinds.values())

    def _is_listed(self, traits: frozenset[str]) -> float:
        """Less so where the listed word is only a part of the value."""
        is_all = "short" in traits and not {"given", "surname"} <= traits
        return 0.0 if self._listed.isdisjoint(traits) else 1.0 if is_all else 0.5

    def _as_kind(self, kind: str, sample: Sequence[str], traits: Sequence[frozenset[str]]) -> float:
        score = sum([_score(kind, of_value) for of_value in traits]) / len(sample)
        if kind in _RECURRENCE and len(sample) > 2 and score > -0.3:
            score += _RECURRENCE[kind] * (1 - len(set(sample)) / len(sample))
        if kind == "rank":
            return score + _counts_up(_numbers(sample))
        if kind in _QUANTITIES and _are_row_numbers(sample):
            return score - 0.5
        if usual := self._range or _USUAL_RANGES.get(kind):
            numbers = _numbers(sample)
            score += sum(0.2 if usual[0] <= number <= usual[1] else -0.7 for number in numbers) / len(sample)
        return score


@lru_cache(maxsize=8192)
def _score(kind: str, traits: frozenset[str]) -> float:
    weights = _WEIGHTS[kind]
    return max(
        -1.0, min(1.0, _STRICT.get(kind, 0.0) + sum(weights.get(trait, 0) for trait in sorted(traits)))
    )


def _numbers(sample: Sequence[str]) -> list[float]:
    plain = (value.strip("#.% ") for value in sample if len(value) < 20)
    return [float(value.replace(",", ".")) for value in plain if _NUMBER.fullmatch(value)]


def _are_row_numbers(sample: Sequence[str]) -> bool:
    return len(sample) > 3 and all(value.strip("#.") == str(row) for row, value in enumerate(sample, 1))


def _counts_up(numbers: Sequence[float]) -> float:
    """Ranks rise down a list, most often from 1."""
    if len(numbers) < 3:
        return 0.0
    if any(a > b for a, b in pairwise(numbers)) or numbers[0] == numbers[-1]:
        return -0.3
    return 0.8 if numbers[0] == 1 else 0.4
