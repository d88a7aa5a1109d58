"""A page with its right values, and the specs that ask for them."""

import re
from dataclasses import dataclass, field, replace
from decimal import Decimal

from training.cases import Case
from training.details.attributes import ALIASES, keys_of
from training.judging import canonical
from training.specs import loaded, variant_of

_WORDS = re.compile(r"\w+")
_LONG = 100


@dataclass(eq=False)
class Page:
    name: str
    kind: str  # the set of its labels, "laid out", "list" or "drill"
    html: str
    url: str
    attributes: dict  # all that may be asked, as a spec has them
    # For each attribute, the acceptable values: none if it is absent. None among them says that it may be.
    values: dict
    aliases: dict = field(default_factory=dict)
    title: list = field(default_factory=list)  # the acceptable ones
    labelled: tuple = ()  # the attributes of its own spec
    absent: tuple = ()  # those that the wide form of that spec adds
    inexact: frozenset = frozenset()  # attributes whose values the page may well show in another form
    example: dict | None = None
    altered: bool = False

    def __post_init__(self):
        kind = "drill" if self.kind == "drill" else "labelled"
        self.case = Case(self.name, kind, "", self.url, {}, [])

    def add(self, name, values, inexact=False):
        """One of the usual attributes, unless the page has it under any name."""
        taken = {alias for own in self.attributes for alias in (own, *self.aliases.get(own, ()))}
        if name not in taken:
            self.attributes[name], self.values[name], self.aliases[name] = (
                keys_of(name),
                values,
                ALIASES[name],
            )
            self.inexact |= {name} if inexact else set()

    def accepts(self, name, value, kind=None):
        """How right the value is, from 0 to 1."""
        accepted = self.values[name]
        if value is None or value == []:
            return float(not accepted or None in accepted)
        kind = kind or self.attributes[name]["type"]
        return max(
            (_rightness(value, one, kind, name in self.inexact) for one in accepted if one is not None),
            default=0.0,
        )

    def variant(self, names, form, dice):
        """The spec of these attributes in one of the forms of ``training.specs``."""
        attributes = {name: dict(self.attributes[name]) for name in names}
        for name, keys in attributes.items() if form == "mixed" else ():
            keys["optional"] = name != names[0] and dice.random() < (0.5 if self.values[name] else 0.88)
        if example := {name: value for name, value in (self.example or {}).items() if name in names}:
            types = {name: keys["type"] for name, keys in attributes.items()}
            return loaded(form, {"attributes": attributes, "example": example}, {n: n for n in names}, types)
        taken = set(names)
        aliases = {name: _free(self.aliases.get(name, ()), taken) for name in names}
        other = {name: [_another(value, dice)] for name in names for value in self.values[name][:1] if value}
        records = [other] if len(other) == len(names) and self.kind in ("details", "laid out") else []
        label = {"aliases": aliases, "shown": records}
        case = replace(self.case, spec={"attributes": attributes}, records=records, label=label)
        return variant_of(case, form, dice)

    def own_variant(self, wide):
        """Its labelled spec, or that with its absent attributes."""
        return self.variant([*self.labelled, *self.absent * wide], "as labelled", self.case.dice("own", 0))

    def mixed_variants(self, rounds, dice):
        """Specs of a usual size, which together ask for each attribute so many times."""
        first, *others = self.attributes
        for _ in range(rounds):
            rest = dice.sample(others, len(others))
            while rest:
                size = dice.choice((1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12))
                names, rest = [first] * (dice.random() < 0.8) + rest[:size], rest[size:]
                if variant := self.variant(names, "mixed", dice):
                    yield variant


def _another(value, dice):
    """An example is mostly of another record than the page's."""
    if not isinstance(value, str) or dice.random() < 0.2:
        return value
    return re.sub(
        r"^[1-9](?![0-9]{3}-)|(?<=^[^\W\d])[^\W\d]", lambda m: "7" if m[0].isdigit() else "e", value
    )


def _free(aliases, taken):
    free = [alias for alias in aliases if alias not in taken]
    taken.update(free)
    return free


def _rightness(value, accepted, kind, inexact):
    if isinstance(value, dict) or isinstance(accepted, dict):
        return float(value == accepted)
    found, wanted = canonical(value, kind), canonical(accepted, kind)
    if found == wanted:
        return 1.0
    if isinstance(found, Decimal) and isinstance(wanted, Decimal):
        return float(inexact and kind == "float" and abs(found - wanted) <= Decimal("0.051"))
    if kind != "string" or isinstance(value, list) != isinstance(accepted, list):
        return 0.0
    if isinstance(value, list) and abs(len(value) - len(accepted)) > len(accepted) // 6:
        return 0.0
    if str(found).casefold() == str(wanted).casefold():
        return 1.0 if inexact else 0.5
    words, others = (set(_WORDS.findall(str(one).casefold())) for one in (value, accepted))
    is_alike = len(str(accepted)) > _LONG and len(words & others) > 0.85 * len(words | others)
    return is_alike * (1.0 if inexact else 0.3)
