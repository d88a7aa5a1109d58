"""An attribute made ready for matching: what its name means, and the roles by which columns are judged."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from model_scraper.shortcuts import lazy
from model_scraper.spec.model import Attribute, Conditions
from model_scraper.values.prices import roles_named
from model_scraper.values.types import Kind, ValueType
from model_scraper.words import Name, name_of, split_words
from model_scraper.words.order import shown_first, smaller

_NO_TITLES = ("category", "code", "money", "person", "organisation", "place")
_KNOWN = 0.5  # a kind of name counts from this strength
_WRITTEN_IN_FIGURES = (
    "time",
    "date",
    "year",
    "duration",
    "code",
    "version",
    "phone",
    "count",
    "rank",
    "rating",
    "percent",
    "money",
    "measure",
    "score",
    "change",
    "postcode",
    "month",
    "weekday",
)


@dataclass(frozen=True, eq=False)
class AttributePlan:
    attribute: Attribute
    position: int
    name: Name
    type: ValueType
    roles: tuple[tuple[str, float], ...]  # what it is to its record, such as the title, and how surely
    price_roles: frozenset[str]
    required: bool
    from_example: bool  # from an example alone, whose 12 may stand for 12.50
    above: str | None = None  # the attribute that this one is greater than

    @lazy
    def key(self) -> str:
        return self.attribute.name

    @lazy
    def kind(self) -> Kind:
        """The kind of column that its type is read from."""
        return self.type.kind

    @lazy
    def many(self) -> bool:
        return self.attribute.count is not None

    @lazy
    def is_upper(self) -> bool:
        """The name asks for the upper end of a range."""
        return smaller("min", self.key) > 0

    @lazy
    def picks(self) -> bool:
        """A pattern says which part of a text is the value."""
        return any(pattern.picks for pattern in self.attribute.conditions.regexes)

    @lazy
    def is_picky(self) -> bool:
        """Only by reading a column can one tell whether it suits the attribute."""
        attribute = self.attribute
        is_plain = (
            attribute.type not in ("bool", "currency", "hex") and not attribute.example and not self.many
        )
        return not is_plain or attribute.conditions != Conditions() or attribute.prefer != Conditions()

    @lazy
    def code_like_example(self) -> str:
        """A pattern for an example that is a code, such as ``CS 101``: it may be part of a text."""
        example = self.attribute.example[0] if self.attribute.example else ""
        if not isinstance(example, str) or len(example) > 24 or not any(map(str.isdigit, example)):
            return ""
        return "^" + "".join(map(_pattern_of_run, re.findall(r"\d+|[A-Z]+|[a-z]+|.", example))) + "$"

    def means(self, *kinds: str) -> float:
        return max(self.name.kinds.get(kind, 0.0) for kind in kinds)

    def plays(self, role: str) -> float:
        return next((strength for name, strength in self.roles if name == role), 0.0)

    @lazy
    def expects_figures(self) -> bool:
        return self.means(*_WRITTEN_IN_FIGURES) >= _KNOWN


@lru_cache(maxsize=64)
def plans_of(attributes: tuple[Attribute, ...], by_example: bool) -> tuple[AttributePlan, ...]:
    plans = [_plan(attribute, position, by_example) for position, attribute in enumerate(attributes)]
    prices = [plan.key for plan in plans if plan.plays("price") and not plan.price_roles and not plan.many]
    for plan in list(plans):
        # An old price is above the price, whether the spec says so or not.
        implied = (
            prices[0]
            if len(prices) == 1
            and plan.plays("price")
            and "old" in plan.price_roles
            and (by_example or not plan.required)
            else None
        )
        plans[plan.position] = replace(plan, above=plan.attribute.greater_than or implied)
    if title := _title_among(plans):
        plan, strength = title
        plans[plan.position] = replace(plan, roles=(*plan.roles, ("title", strength)))
    for plan in plans:
        if plan.plays("named_link") and _leads_elsewhere(plan, title[0] if title else None):
            plans[plan.position] = replace(plan, roles=(*plan.roles, ("other_link", 1.0)))
    return tuple(plans)


def _subject_of(link: Attribute) -> str:
    return " ".join(word for word in split_words(link.name) if name_of("url").match(word) < 0.8)


def _leads_elsewhere(link: AttributePlan, title: AttributePlan | None) -> bool:
    """`author_url` is not the record's own link, unless the record is an author."""
    subject = _subject_of(link.attribute)
    kinds = name_of(subject).kinds
    is_another = max(kinds.get(kind, 0.0) for kind in ("person", "organisation", "place", "category")) > 0.7
    if not is_another or title is None or kinds.get("title", 0.0) > 0.7:
        return False
    return title.name.match(subject) < 0.4 and not title.means("person", "organisation", "place")


@lru_cache(maxsize=1024)
def are_twins(one: AttributePlan, other: AttributePlan) -> bool:
    """Two attributes defined alike, such as home and away, which pages show alike."""
    a, b = one.attribute, other.attribute
    if (one.type, a.conditions, a.hints, a.count) != (other.type, b.conditions, b.hints, b.count):
        return False
    if a.type == "price" and one.price_roles != other.price_roles:
        return False
    described = bool(a.hints or a.conditions.length or a.conditions.value or a.conditions.regexes)
    words, others = split_words(a.name), split_words(b.name)
    is_pair = (
        len(words) == len(others)
        and bool(shown_first(a.name, b.name))
        and one.name.kinds.keys() == other.name.kinds.keys()
    )
    return (
        described
        or is_pair
        or (len(words) == len(others) > 1 and words[-1] == others[-1] and one.kind != "link")
    )


def _pattern_of_run(run: str) -> str:
    if run.isdecimal():
        return r"\d+"
    return "[A-Z]+" if run.isascii() and run.isupper() else re.escape(run)


def _plan(attribute: Attribute, position: int, by_example: bool) -> AttributePlan:
    wanted = attribute.read_as
    kind = wanted.kind
    is_words = wanted.name == "string" and not by_example
    name = name_of(
        attribute.read_name, attribute.hints, "number" if kind == "number" else "words" if is_words else ""
    )
    roles = [
        ("any", 1.0),
        (attribute.type if attribute.type in ("bool", "currency") else kind.replace("map", "text"), 1.0),
    ]
    if kind == "number":
        is_price = attribute.type == "price" or (by_example and name.match("price") > 0.45)
        roles.append(("price" if is_price else "quantity", 1.0))
    if wanted.name == "string" and (long := name.kinds.get("long_text", 0.0)) >= _KNOWN:
        roles.append(("long_text", long))
    if kind == "link":
        is_plain = not attribute.hints and max(name.match("url"), name.match("link")) > 0.9
        # `product_url` may be either: its word stands on the record's own link, and on "Save product".
        if is_plain or attribute.hints or name_of(_subject_of(attribute)).kinds.get("title", 0.0) < 0.9:
            roles.append(("own_link" if is_plain else "named_link", 1.0))
    if attribute.count is not None:
        roles.append(("list", 1.0))
    # A badge that no record of this page has is an answer too.
    required = not (attribute.optional or attribute.is_absent) and attribute.type != "bool"
    if not required:
        roles.append(("optional", 1.0))
    if attribute.example:
        roles.append(("example", 1.0))
    words = [word for text in (attribute.read_name, *attribute.hints) for word in split_words(text)]
    price_roles = roles_named(words) - {"from"} if kind == "number" else frozenset()
    return AttributePlan(attribute, position, name, wanted, tuple(roles), price_roles, required, by_example)


def _title_among(plans: list[AttributePlan]) -> tuple[AttributePlan, float] | None:
    """The string named like a title, else the first whose name could be the record's own."""
    strings = [
        plan
        for plan in plans
        if plan.type.name == "string"
        and not plan.many
        and not any(are_twins(plan, other) for other in plans if other is not plan and other.attribute.hints)
    ]
    # A name that says something else as much, such as `tier` or `agent_name`, is the title only if first.
    sure = [w for w in strings if w is strings[0] or w.means("title") > w.means(*_NO_TITLES)]
    named = max(sure, key=_claim_to_title, default=None)
    if named is not None and named.means("title") >= _KNOWN:
        return named, 1.0
    for plan in strings:
        unfit = plan.expects_figures or plan.means("weekday", "month", "long_text") >= _KNOWN
        if plan.required and plan.position < 2 and not unfit and not plan.attribute.conditions.regexes:
            return plan, 0.6
    return None


def _claim_to_title(plan: AttributePlan) -> float:
    return plan.means("title") + 0.2 * plan.required - 0.1 * (plan.name.match("subtitle") > 0.8)
