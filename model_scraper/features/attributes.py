"""Features of an attribute, and of a whole spec."""

from __future__ import annotations

from functools import lru_cache

from model_scraper.features.scales import scaled
from model_scraper.scoring import Features
from model_scraper.spec.plan import AttributePlan
from model_scraper.words import split_words

_SURE_CONCEPT = 0.7


@lru_cache(maxsize=1024)
def attribute_features(plan: AttributePlan, count: int) -> Features:
    """``count`` is the number of the spec's attributes."""
    attribute, conditions = plan.attribute, plan.attribute.conditions
    concepts = {name: strength for name, strength in plan.name.concepts.items() if strength >= _SURE_CONCEPT}
    return {
        f"kind={plan.kind}": 1.0,
        f"type={attribute.type}": 1.0,
        "list": plan.many,
        "required": plan.required and not plan.from_example,
        "from example": plan.from_example,
        "has example": bool(attribute.example),
        "has hints": bool(attribute.hints),
        "has pattern": min(1.0, max((len(pattern.source) for pattern in conditions.regexes), default=0) / 9),
        "has limits": bool(conditions.value or conditions.length),
        "may repeat": not attribute.label_detection,
        "first": plan.position == 0,
        "place": plan.position / count,
        "attributes": scaled(count),
        "words": scaled(len(split_words(attribute.name))),
        "known name": max(plan.name.concepts.values(), default=0.0),
        "known kind": max(plan.name.kinds.values(), default=0.0),
        "upper end": plan.is_upper,
        "above another": bool(plan.above),
        **{f"means {kind}": strength for kind, strength in plan.name.kinds.items()},
        **{f"concept={name}": strength for name, strength in concepts.items()},
        **{f"role={role}": strength for role, strength in plan.roles},
        **{f"price role={role}": 1.0 for role in plan.price_roles},
    }


@lru_cache(maxsize=64)
def spec_features(plans: tuple[AttributePlan, ...]) -> Features:
    required = [plan for plan in plans if plan.required]
    kinds = [plan.kind for plan in required]
    return {
        "attributes": scaled(len(plans)),
        "required": scaled(len(required)),
        "from example": plans[0].from_example,
        "has example": any(plan.attribute.example for plan in plans),
        "requires price": any(plan.plays("price") for plan in required),
        "requires prose": any(plan.means("long_text") > 0.5 for plan in required),
        "has pattern": any(plan.attribute.conditions.regexes for plan in required),
        **{f"requires {kind}": 2 * scaled(kinds.count(kind)) for kind in kinds},
    }
