"""How well a path of keys names an attribute, from 0 to 1."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from model_scraper.keyed import words
from model_scraper.keyed.paths import spelling
from model_scraper.spec.plan import AttributePlan
from model_scraper.values.links import LINK_NAMES
from model_scraper.words import Name, name_of, split_words
from model_scraper.words.text import singular

EXACT = 0.9  # from here up, the key is the attribute's name, or one of its hints

_WEIGHTS = {
    # The key is the name...
    "to the letter": 1.0,
    "in another spelling": 0.99,
    "but for its prefix": 0.98,
    "but for its plural": 0.97,
    "of a hint": 0.96,
    "in other words": 0.88,  # at most
    "among other words": 0.65,  # `pull_count` for `pulls`
    "of a like kind": 0.5,  # `body` for `description`
    # It has another word too:
    "another value": 0.3,  # `price_cents`
    "another's": 0.4,  # `author_name`
    "any word": 0.8,  # `track_name`
    "a later time": 0.85,  # `updated_at`
    # It holds an object, and the value is under...
    "a key for values": 0.995,
    "the next such key": 0.004,  # less for each
    "any key": 0.55,
    # It lies inside another object, and is...
    "anyone's key": 0.35,
    "a telling key": 0.93,
    "a key like it": 0.8,
}
_OF_OTHERS = ("person", "user", "organisation", "place", "category")
_PART_NAMES = frozenset(("first", "last", "middle", "given", "family", "file", "nick"))
_ANY_DATE = frozenset(("date", "datetime", "time", "timestamp"))


def naming(plan: AttributePlan, keys: Sequence[str], is_own: bool) -> float:
    """``keys`` begin with that of the record's list or, if not ``is_own``, of an object around it."""
    best, holds_value = 0.0, 1.0
    for at in reversed(range(len(keys))):
        own = _own_naming(plan, keys[: at + 1], is_own)
        # The list's own key says what its records are: `countries` for the attribute `country`.
        is_list_key = at == 0 and is_own and len(keys) > 1
        best = max(best, own * holds_value * (_WEIGHTS["in other words"] if is_list_key else 1))
        holds_value *= _holding(plan, keys[at], at > 1)
        if holds_value <= best:
            break
    return best


def _holding(plan: AttributePlan, key: str, may_be_any: bool) -> float:
    """How surely this key holds the value of the object that it is in."""
    value_keys, spelt = words.VALUE_KEYS.get(plan.kind, []), spelling(_bare(key))
    if spelt in value_keys:
        return _WEIGHTS["a key for values"] - _WEIGHTS["the next such key"] * value_keys.index(spelt)
    if spelt == "type" or is_other_value(plan, key):
        return 0.0
    return max(_WEIGHTS["any key"], min(_of_key(plan, key), _WEIGHTS["in other words"])) * may_be_any


def _own_naming(plan: AttributePlan, keys: Sequence[str], is_own: bool) -> float:
    """How well the last key names it, with the help of the one before."""
    *outer, key = keys
    alone = _of_key(plan, key)
    is_hinted = alone == _WEIGHTS["of a hint"] and "." not in plan.key
    is_general = (is_anyones(key) or (is_anyones(plan.key) and alone < EXACT)) and not is_hinted
    if owner := plan.key.rpartition(".")[0]:  # of a nested record
        if outer and (named := _of_name(owner, name_of(owner), outer[-1])) > 0.5:
            return named * alone * _inside(outer[is_own:-1], False, named)
        if spelling(key) != spelling(plan.key):
            alone *= _WEIGHTS["anyone's key" if is_general else "any word"]
    both = _of_both(plan, outer[-1], key) if outer else 0.0
    both *= _inside(outer[is_own:-1], False, both)
    return max(both, alone * _inside(outer[is_own:], is_general, alone))


def _of_both(plan: AttributePlan, outer: str, key: str) -> float:
    """How well two keys name it together, as `rating` and `count` name `review_count`."""
    joined = f"{singular(outer)} {_bare(key)}"
    if spelling(plan.key) in (spelling(joined), spelling(f"{outer} {_bare(key)}")):
        return _WEIGHTS["in another spelling"]
    may_be_meant = not is_anyones(plan.key) and plan.kind != "image" and _shares_a_word(plan, outer)
    return both if may_be_meant and (both := _of_key(plan, joined)) > _of_key(plan, outer) else 0.0


def _inside(outer: Sequence[str], is_general: bool, named: float) -> float:
    """What is left of a key's naming where it stands in these objects."""
    left = 1.0
    for holder in map(spelling, outer):
        if is_general or holder in words.SIDE_LISTS - words.PARTS:
            left *= _WEIGHTS["anyone's key"]
        else:
            left *= _WEIGHTS["a telling key" if named >= EXACT or holder in words.PARTS else "a key like it"]
    return left


@lru_cache(maxsize=8192)
def _of_key(plan: AttributePlan, key: str) -> float:
    named = _of_name(plan.key, plan.name, key)
    if named >= EXACT:
        return named
    if any(_is_same(hint, _bare(key)) for hint in plan.attribute.hints):
        return _WEIGHTS["of a hint"]
    own, said = ({*map(singular, split_words(name))} for name in (plan.key, _bare(key)))
    if own <= LINK_NAMES and said & LINK_NAMES and (said <= LINK_NAMES or said & words.PAGE_WORDS):
        return _WEIGHTS["in other words"]
    if own < said <= own | words.COUNT_WORDS | words.IDLE_WORDS:
        named = max(named, _WEIGHTS["among other words"])
    plain = words.PLAIN_KEYS.get(spelling(_bare(key)), _bare(key))
    named = max(named, _WEIGHTS["in other words"] * plan.name.match(plain))
    if _is_like_kind(plan, plain):
        named = _WEIGHTS["of a like kind"] + named * (1 - _WEIGHTS["of a like kind"]) * 0.7
    if named and is_other_value(plan, plain):
        return named * _WEIGHTS["another value"]
    return named and named * _with_other_words(plan, plain)


def _of_name(wanted: str, name: Name, key: str) -> float:
    if key == wanted:
        return _WEIGHTS["to the letter"]
    if spelling(wanted) and spelling(key) == spelling(wanted):
        return _WEIGHTS["in another spelling"]
    if _is_same(wanted, _bare(key)):
        is_spelt = spelling(_bare(key)) == spelling(wanted)
        return _WEIGHTS["but for its prefix" if is_spelt else "but for its plural"]
    return _WEIGHTS["in other words"] * name.match(_bare(key))


def _is_like_kind(plan: AttributePlan, key: str) -> bool:
    if spelling(plan.key) in _ANY_DATE:
        return name_of(key).kinds.get("date", 0) >= 0.5
    return bool(plan.plays("long_text")) and not words.LONG_TEXTS.isdisjoint(split_words(key))


def _with_other_words(plan: AttributePlan, key: str) -> float:
    """What is left of a key's naming by those of its words that the attribute's name does not have."""
    own, said = set(split_words(plan.key)), split_words(key)
    left = (
        _WEIGHTS["a later time"] if words.LATER_WORDS.intersection(said) - own and plan.kind == "date" else 1
    )
    is_address = plan.kind in ("link", "image")
    for word in said if len(said) > 1 and plan.kind != "date" else ():
        if word in own or word in words.IDLE_WORDS or (is_address and word in LINK_NAMES):
            continue
        if word in words.COUNT_WORDS:
            is_idle = plan.type.name == "int" or plan.means("phone")
            left *= 1 if is_idle else _WEIGHTS["any word" if plan.means("code") else "another value"]
        elif is_anyones(plan.key) and plan.name.match(word) < 0.5:
            kinds = name_of(word).kinds
            is_anothers = word in _PART_NAMES or any(kinds.get(kind, 0) > 0.9 for kind in _OF_OTHERS)
            left *= _WEIGHTS["another's" if is_anothers else "any word"]
    return left


def is_other_value(plan: AttributePlan, key: str) -> bool:
    """Whether the key says that it holds an id, cents or the like, and the attribute asks for none."""
    said = split_words(_bare(key))
    if not words.ID_WORDS.isdisjoint(said):
        return words.ASKS_FOR_ID.isdisjoint(split_words(plan.key))
    return any(plan.name.match(word) < 0.5 for word in words.OTHER_VALUE_WORDS.intersection(said))


def is_other_kind(plan: AttributePlan, key: str) -> bool:
    """Whether the key and the attribute are both known, and for different kinds of thing."""
    own, said = (
        {k for k, strength in name.kinds.items() if strength > 0.7} for name in (plan.name, name_of(key))
    )
    return bool(own and said) and own.isdisjoint(said)


def _shares_a_word(plan: AttributePlan, key: str) -> bool:
    return any(name_of(word).match(key) > 0.6 for word in split_words(plan.key))


def _is_same(one: str, other: str) -> bool:
    return [*map(singular, split_words(one))] == [*map(singular, split_words(other))] != []


def is_anyones(key: str) -> bool:
    return spelling(_bare(key)) in words.ANYONES


def _bare(key: str) -> str:
    """Without an XML prefix."""
    prefix, _, name = key.partition(":")
    return name if name.isidentifier() and prefix.isidentifier() else key
