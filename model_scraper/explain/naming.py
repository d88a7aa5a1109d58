"""Names for a list's fields, from the words that the page sets by them and from what their values are."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from model_scraper.document.flags import EMBEDDED
from model_scraper.explain.fields import Field, known_values
from model_scraper.records.features.columns import Evidence
from model_scraper.words import guess_name, name_of, split_words, traits_of

_PLAIN_NAMES = {"string": "text", "int": "number", "float": "number", "url": "link"}
# The traits of values that tell a name.
_BY_TRAIT = {"street": "address", "firm": "company", "club": "team", "given": "person", "money": "price"} | {
    trait: trait for trait in ("email", "phone", "year", "time", "version", "language", "currency", "weekday")
}
# Most classes speak of looks, so only these words in one are taken for a name.
_FIELD_WORDS = frozenset(
    """address age album area artist author availability badge brand category city code comments company
    country cuisine date deadline department description director discount distance duration email employer
    excerpt genre isbn language license likes location model name phone points publisher quantity quote rank
    rating region replies reviews role salary score section seller sku source stars status stock subtitle
    summary tags team teaser time title type user venue version views votes year""".split()  # noqa: SIM905
)


def names_of(evidence: Evidence, fields: list[Field]) -> dict[Field, str]:
    """For each field, the best of its names that is still free."""
    names: dict[Field, str] = {}
    for field in sorted(fields, key=lambda field: (field.type == "url", not field.common)):
        own = [*filter(None, _names(evidence, field, names))] or [_PLAIN_NAMES.get(field.type, field.type)]
        numbered = (f"{own[0]}_{number}" for number in range(2, len(fields) + 2))
        names[field] = next(name for name in (*own, *numbered) if name not in names.values())
    return {field: names[field] for field in fields}


def is_nameless(name: str) -> bool:
    """Whether it is one of the names that say only the type."""
    return name.rstrip("_0123456789") in _PLAIN_NAMES.values()


def _names(evidence: Evidence, field: Field, others: dict[Field, str]) -> Iterator[str | None]:
    labels = evidence.of(field.column).labels
    first = field.column.present[0]

    def said(*sources: str) -> list[str]:
        return [label.text.strip(" :：") for source in sources for label in labels if label.source == source]

    if field.type in ("url", "image"):
        yield field.common
        words = [guess_name(text) for text in said("link text", "header")]
        words += [name for other, name in others.items() if _is_linked(other, field)]
        yield from (f"{word}_{field.type}" for word in words if word)
        return
    for text in said("header", "label"):
        known = guess_name(text, is_number=field.type == "int")
        yield known or "_".join(re.findall(r"\w+", text.replace("İ", "i").lower())[:4])
    if first.node.flags & EMBEDDED:
        yield from ("_".join(split_words(key)) for key in said("class")[:1])
    in_markup = [_name_in_markup(text, field) for text in said("property", "class")]
    if field.common == "name":
        yield from (name for name in in_markup if name in ("title", "quote"))
    yield field.common
    if field.type in ("int", "float"):
        yield from map(guess_name, said("unit"))
    yield from in_markup
    if field.column.items:
        yield "tags"
    elif field.type in ("string", "int"):
        yield from _by_values(field.column.texts)


def _is_linked(text: Field, link: Field) -> bool:
    pairs = zip(link.column.cells, text.column.cells, strict=True)
    return text.type not in ("url", "image") and 2 * sum(
        a.node.holds(b.node) for a, b in pairs if a and b
    ) > len(link.column.present)


def _name_in_markup(text: str, field: Field) -> str:
    """A word that suits the type: the date in a block called "author" is no author."""
    for word in reversed(split_words(text)):
        name = len(word) > 2 and guess_name(word)
        if name and name in _FIELD_WORDS:
            kinds = name_of(name).kinds.keys()
            suits = {"date": "date" in kinds, "string": kinds != {"count"}}
            if suits.get(field.type, "count" in kinds or kinds.isdisjoint(("title", "long_text", "person"))):
                return name
    return ""


def _by_values(texts: list[str]) -> Iterator[str]:
    said = ({*known_values(text), *(_BY_TRAIT[t] for t in traits_of(text) & {*_BY_TRAIT})} for text in texts)
    counts = Counter(name for names in said for name in names)
    yield from sorted(name for name, count in counts.items() if count > 0.6 * len(texts))
    if sum(map(len, texts)) > 70 * len(texts):
        yield "description"
