"""Other specs for the same page: other names, subsets and orders, absent attributes, an example."""

import json
from dataclasses import dataclass

from model_scraper.signature.nesting import flattened
from model_scraper.spec import Spec, SpecError
from model_scraper.spec.plan import plans_of
from training.judging import NUMBERS

USUAL = ("as labelled", "renamed", "wide", "by example")
_CONDITIONS = ("hints", "length", "value", "labelDetection")


@dataclass(eq=False)
class Variant:
    form: str
    plans: tuple
    meant: dict  # each attribute's name in the labels; an absent one's is in none of the records
    types: dict
    meetable: bool = True  # no absent attribute is required


def variants_of(case, count, seed):
    """The usual four, and then mixed ones."""
    dice = case.dice("variants", seed)
    forms = (
        [*USUAL, *["mixed"] * count][:count]
        if case.kind == "labelled"
        else ["by example" if "example" in case.label else "as labelled", *["mixed"] * (count - 1)]
    )
    return list(filter(None, (variant_of(case, form, dice) for form in forms)))


def variant_of(case, form, dice):
    mixed = form == "mixed"
    attributes = {name: dict(keys) for name, keys in case.spec["attributes"].items()}
    if mixed:
        for name, kind in case.label.get("further", {}).items():
            if dice.random() < 0.6:
                is_usual = all(name in row for row in case.records)
                keys = {"type": kind, "optional": not is_usual or dice.random() < 0.3}
                listed = list(attributes.items())
                listed.insert(dice.randint(1, len(listed)), (name, keys))
                attributes = dict(listed)
        _vary(attributes, case.records, dice)
    by_example = form == "by example" or (mixed and bool(case.records) and dice.random() < 0.12)
    meetable = True
    order = list(attributes)
    for name, kind in case.label.get("absent", {}).items() if not by_example else ():
        if form == "wide" or (mixed and dice.random() < 0.5):
            attributes[name] = {"type": kind, "optional": not mixed or dice.random() < 0.8}
            meetable &= attributes[name]["optional"]
            order.insert(dice.randint(1, len(order)), name)
    if form == "renamed" or (mixed and dice.random() < 0.35):
        dice.shuffle(order)
    chance = 1 if form == "renamed" else 0.6 * mixed
    aliases = case.label.get("aliases", {})
    new = {
        name: dice.choice(aliases[name]) if aliases.get(name) and dice.random() < chance else name
        for name in order
    }
    for keys in attributes.values():
        if other := new.get(keys.pop("greaterThan", None)):
            keys["greaterThan"] = other
    spec = {key: case.spec[key] for key in case.spec.keys() & {"locale"}}
    if by_example:
        spec["example"] = {
            new[name]: value for name, value in _example(case, dice, mixed).items() if name in new
        }
    else:
        spec["attributes"] = {new[name]: attributes[name] for name in order}
    types = {new[name]: attributes[name]["type"] for name in order}
    return loaded(form, spec, {alias: name for name, alias in new.items()}, types, meetable)


def loaded(form, spec, meant, types, meetable=True):
    try:
        spec = Spec.load(spec)
    except SpecError:  # all its attributes came out optional, say
        return None
    return Variant(form, plans_of(flattened(spec.attributes), spec.by_example), meant, types, meetable)


def _vary(attributes, records, dice):
    for name in list(attributes):
        if len(attributes) > 2 and dice.random() < 0.2:
            del attributes[name]
    is_bare = dice.random() < 0.6
    for name, keys in attributes.items():
        for key in _CONDITIONS if is_bare else ():
            keys.pop(key, None)
        if dice.random() < 0.12:
            keys["optional"] = True
        elif dice.random() < 0.35 and sum(name in row for row in records) > 0.6 * len(records):
            keys["optional"] = False  # users seldom know that a few records lack a value


def _example(case, dice, any_record):
    """One of the page's records, or the label's own example, as a user would type it."""
    if "example" in case.label and not (any_record and dice.random() < 0.5):
        return case.label["example"]
    rows, attributes = case.label["shown"], case.spec["attributes"]
    drift = dice.uniform(0.95, 1.05) if any_record and dice.random() < 0.3 else 1  # it is another day's
    row = dice.choice(rows) if any_record else max(rows[len(rows) // 2 :] + rows, key=len)

    def typed(value, kind):
        if isinstance(value, list):
            return [typed(item, kind) for item in value]
        if kind not in NUMBERS:
            return value if isinstance(value, bool) else str(value)
        number = json.loads(str(value))
        return round(number * drift, 4) if isinstance(number, float) else number

    kinds = {
        name: attributes[name]["type"]
        for name in row
        if name in attributes and name not in case.label.get("unscored", ())
    }
    return {name: typed(row[name][0], kind) for name, kind in kinds.items() if kind not in ("url", "image")}


def foreign_variants(case, labelled, seed):
    """For an article: its label's spec, and other pages' that no list of related articles can meet."""
    dice = case.dice("foreign", seed)
    specs = [case.spec] if case.spec else []
    while len(specs) < 3:
        spec = dice.choice(labelled).spec
        required = [keys["type"] for keys in spec["attributes"].values() if not keys.get("optional")]
        is_teaser = (
            not {"price", "float"} & set(required) and len(set(required) - {"url", "image", "date"}) < 2
        )
        if not is_teaser or (required.count("string") > 3 and "url" not in required):
            specs.append(spec)
    return [
        loaded("foreign" if spec is not case.spec else "as labelled", spec, {}, {}, False) for spec in specs
    ]
