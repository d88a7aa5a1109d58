"""Singular and plural, for telling a label ("1 review", "2 reviews") from a value."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from model_scraper.words.glossary import Form
from model_scraper.words.senses import is_english, senses_of
from model_scraper.words.text import fold, singular

if TYPE_CHECKING:
    import inflect

# The endings that mark number, and the case that a number asks for, in other languages.
_ENDINGS = frozenset(
    "- s x e n en er r ar or es a i o u y ow ov ok ek ki ka ky ku t ta it ia ii ie uri ler lar ao oes "  # noqa: SIM905
    "а я ы и е у ь ов ев еи ів ии ия ие ок ка ки".split()
)
# Only words that differ like this can be an irregular English pair, so only they cost the import of inflect.
_IRREGULAR_ENDINGS = (
    ("man", "men"),
    ("child", "children"),
    ("person", "people"),
    ("oot", "eet"),
    ("ooth", "eeth"),
    ("oose", "eese"),
    ("ouse", "ice"),
    ("f", "ves"),
    ("fe", "ves"),
    ("x", "ces"),
    ("is", "es"),
    ("us", "i"),
    ("um", "a"),
    ("on", "a"),
    ("z", "zzes"),
)


@lru_cache(maxsize=4096)
def same_word(a: str, b: str) -> bool:
    """Whether two words are the same but for case and number: "Review" and "reviews"."""
    a, b = fold(a), fold(b)
    if a == b:
        return True
    if not (a.isalpha() and b.isalpha()):
        return False
    if _is_regular_plural(a, b) or _is_regular_plural(b, a):
        return True
    if not (is_english(a) and is_english(b)) and _are_inflections(a, b):
        return True
    return _is_irregular_plural(a, b) or _is_irregular_plural(b, a)


def _is_regular_plural(one: str, many: str) -> bool:
    endings = ("s", "es") if one.endswith(("s", "o")) else ("s",)
    return len(one) > 1 and (singular(many) == one or any(many == one + ending for ending in endings))


def _are_inflections(a: str, b: str) -> bool:
    """Names differ in their endings too (Maria, Mario), so a short stem must be a word of the glossary."""
    stem = next(size for size in range(len(a), -1, -1) if b.startswith(a[:size]))
    if stem < 3 or not {a[stem:] or "-", b[stem:] or "-"} <= _ENDINGS:
        return stem >= 4 and _share_a_concept(a, b)
    return stem >= 6 or _share_a_concept(a, b)


def _share_a_concept(a: str, b: str) -> bool:
    first, second = ({s.concepts for s in senses_of(word) if s.form is Form.FOREIGN} for word in (a, b))
    return not first.isdisjoint(second)


def _is_irregular_plural(one: str, many: str) -> bool:
    may_be = any(
        one.endswith(end) and one.removesuffix(end) + ends == many for end, ends in _IRREGULAR_ENDINGS
    )
    return may_be and (is_english(one) or is_english(many)) and bool(_inflect().compare_nouns(one, many))


@cache
def _inflect() -> "inflect.engine":
    import inflect

    return inflect.engine()
