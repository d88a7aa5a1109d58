"""What one value looks like: its form, and what the lists of names and telling words know of it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from operator import add

from model_scraper.values.currencies import find_currency
from model_scraper.values.forms import EMAIL, PHONE, POSTCODE, YEAR
from model_scraper.values.text import DIGIT
from model_scraper.values.times import find_times
from model_scraper.words.controls import is_action
from model_scraper.words.gazetteer import named_by
from model_scraper.words.lists import word_lists
from model_scraper.words.table import english_words
from model_scraper.words.text import fold, is_unspaced, words_of_folded

_NUMBER = r"[-+−]?\d+(?:[.,' ]\d+)*"
# Forms of a whole folded value that holds a digit. It has the first that fits.
_WHOLE_FORMS = {
    "year": rf"\(?{YEAR.pattern}(?: ?[-–/] ?(?:\d\d){{0,2}})?\)?[年년]?",
    "date": r"(?:\d{4}([-./]) ?\d\d?\1 ?\d\d?|\d\d?([-./]) ?\d\d?\2 ?\d\d(?:\d\d)?)\.?",
    "integer": r"#?(?:[-+−]?[1-9]\d{0,2}(?:[,. ']\d{3})+|[-+−]?[1-9]\d{0,6}|0\d?)(?:\.|st|nd|rd|th|[º°位])?",
    "decimal": r"[-+−]?(?:\d+(?:[,. ']\d{3})*)?[.,]\d+",
    "percent": rf"{_NUMBER} ?%",
    "version": r"v(?:er\.? ?)?\d+(?:\.\d+)*\S*|\d+\.\d+\.\d{1,3}(?:[-+.a-z]\S*)?",
    "phone": r"(?:tel\D{0,8})?(?=[+(0]|\d{3}[-. ]\d{2,3}[-. ]\d)" + PHONE.pattern,
}
_WHOLE_FORM = [(trait, re.compile(pattern).fullmatch) for trait, pattern in _WHOLE_FORMS.items()]
# Forms that may stand anywhere in a short value that holds a digit.
_PARTS = {
    "date": r"(?<!\d)(?:\d\d?|\d{4})[-./]\d\d?[-./](?:\d\d|\d{4})(?!\d)"
    r"|\d ?[月월] ?\d|^\d\d?[./]\d\d?\.(?!\d)|^\d\d?/(?:\d\d|19\d\d|20\d\d)\b",
    "span": r"^\d{1,3}:[0-5]\d(?::[0-5]\d)?(?:[.,]\d+)?$",
    "score": r"^\d{1,3} ?[-–:] ?\d{1,3}(?![-\d:])",
    "measure": rf"^{_NUMBER} ?[^\d\s]{{1,8}}[23]?$",
}
_PART = [(trait, re.compile(pattern).search) for trait, pattern in _PARTS.items()]
_URL = re.compile(r"(?:https?://|www\.)\S+|[\w.-]+\.(?:com|org|net|io|edu|gov|co\.\w\w)(?:/\S*)?").fullmatch
_REAL_WORD = re.compile(r"[^\W\dA-ZÀ-ÞА-Я]{4}|[^\W\d]{6}|[가-힣ぁ-ヿ]{2}").search
_HANDLE = re.compile(r"@\w+|[a-z][\w.]*|[A-Za-z]+(?:_\w+|\d+|[a-z][A-Z]\w*)").fullmatch
_INITIAL = re.compile(r"(?:^|[ ,])[A-ZÀ-ÞА-Я]\.").search
_PIECES = re.compile(r"[,;/|()·•]| [-–] |\d+").split

LONG_TEXT = 100
_LONGEST_PART = 7
_WHOLE_NAMES = frozenset({"city", "country", "language", "currency", "weekday", "month"})
_PARTICLES = frozenset(
    {"de", "da", "di", "do", "dos", "del", "la", "le", "van", "von", "der", "den", "bin", "al"}
)

# What `traits_of` may give, beside the concepts that values.txt lists the usual values of.
TRAITS = (
    *dict.fromkeys((*_WHOLE_FORMS, *_PARTS)),
    *("time", "money", "postcode", "serial", "signed", "digits", "code", "email", "url"),
    *("short", "medium", "long", "sentence", "english", "handle", "capitals", "action"),
    *("given", "surname", "capitalised", "initial", *sorted(_WHOLE_NAMES)),
    *("street", "firm", "institution", "venue", "club", "locality", "honorific", "job", "ago"),
)
# These say how a value is written, and are no values of the concepts that share their names.
SHAPES = frozenset({"short", "medium", "long", "sentence", "action"})


@cache
def telling_words() -> dict[str, frozenset[str]]:
    """Words such as "GmbH" and "diesel", and endings such as "-strasse", with what each tells."""
    words: dict[str, frozenset[str]] = {}
    for trait, listed in word_lists("values").items():
        shared = {word: words[word] | {trait} for word in words.keys() & listed}
        words |= dict.fromkeys(listed, frozenset({trait})) | shared
    return words


@lru_cache(maxsize=16384)
def traits_of(text: str) -> frozenset[str]:
    if len(text) > LONG_TEXT:
        return frozenset({"long"})
    folded = fold(text).strip()
    has_digit = DIGIT.search(folded) is not None
    if has_digit:
        for trait, fits in _WHOLE_FORM:
            if fits(folded):
                if folded.isdecimal() and len(folded) >= 5:
                    return frozenset({trait, "serial", "postcode"} if len(folded) == 5 else {trait, "serial"})
                return frozenset({trait, "signed"} if folded[0] in "+-−" and trait != "phone" else {trait})
    if " " not in folded and "." in folded and (EMAIL.fullmatch(folded) or _URL(folded)):
        return frozenset({"email" if "@" in folded else "url"})
    words = [word for word in words_of_folded(folded) if not word.isdigit()]
    traits = {*_shape(text, words), *_told(words), *_proper_names(folded, words)}
    if is_action(words) and not folded[0].isdigit():
        traits.add("action")
    if has_digit:
        traits.update(_numeric_forms(text, folded, words))
    else:
        traits -= {"span"} if len(words) < 3 else {"span", "ago"}
        traits.update(_person(text, words))
    return frozenset(traits)


def _shape(text: str, words: Sequence[str]) -> Iterator[str]:
    if not words:
        return
    size = (
        len(words) if text.isascii() else sum(len(word) / 2.5 if is_unspaced(word) else 1 for word in words)
    )
    yield "short" if size <= 3 else "medium" if size <= 12 else "long"
    if size > 5 and text.endswith((".", "…", "。", "!")):
        yield "sentence"
    if sum(map(english_words().__contains__, words)) > len(words) / 2:
        yield "english"
    if len(words) <= 3 and _HANDLE(text):
        yield "handle"
    elif len(words) == 1 and len(text) <= 5 and text.isupper():
        yield "capitals"


def _told(words: Sequence[str]) -> frozenset[str]:
    if len(words) > 8:
        return frozenset()
    telling = telling_words()
    pairs = [*map(add, words, words[1:])]
    phrases = telling.keys() & {"=" + "".join(words), *pairs, *map(add, pairs, words[2:])}
    return frozenset().union(*map(_told_by, words), *map(telling.__getitem__, phrases))


@lru_cache(maxsize=16384)
def _told_by(word: str) -> frozenset[str]:
    telling = telling_words()
    if is_unspaced(word):  # A run of such a script may be several words.
        sizes = range(1, min(len(word), _LONGEST_PART) + 1)
        parts = [part for size in sizes[1:] for part in (word[:size], word[-size:])]
    else:
        sizes, parts = range(3, min(len(word) - 3, 2 * _LONGEST_PART) + 1), []
    keys = telling.keys() & {word, "-" + word, *parts, *["-" + word[-size:] for size in sizes]}
    return frozenset().union(*map(telling.__getitem__, keys))


def _proper_names(folded: str, words: Sequence[str]) -> Iterator[str]:
    """The names that make up the value, or a piece of it such as "Lyon" in "69002 Lyon (Rhône)"."""
    if len(words) > 8:
        return
    for piece in filter(str.strip, _PIECES(folded)):
        yield from named_by("".join(words_of_folded(piece))) & _WHOLE_NAMES


def _numeric_forms(text: str, folded: str, words: Sequence[str]) -> Iterator[str]:
    yield "digits"
    if len(words) > 8:
        return
    forms = [trait for trait, found in _PART if found(folded)]
    postcode = POSTCODE.search(text.upper())
    is_postcode = postcode and not (
        postcode[0].isdigit() and len(postcode[0]) != 5
    )  # else a year or a serial
    known = {"time": find_times(text), "money": find_currency(text), "postcode": is_postcode}
    forms += [trait for trait, found in known.items() if found]
    if len(words) <= 5 and any("month" in named_by(word) for word in words):
        forms.append("date")
    is_quantity = {"date", "time", "money"}.intersection(forms)
    yield from (form for form in forms if not (is_quantity and form in ("measure", "postcode")))
    if not is_quantity and len(text) <= 30 and (" " not in text or not _REAL_WORD(text)):
        yield "code"


def _person(text: str, words: Sequence[str]) -> Iterator[str]:
    if not words:
        return
    if is_unspaced(words[0]):
        starts = (words[0][:2], words[0][:1])
        if 2 <= sum(map(len, words)) <= 5 and any("surname" in named_by(start) for start in starts):
            yield "surname"
        return
    if any(word[0].islower() and word not in _PARTICLES and len(word) > 3 for word in text.split()):
        return
    known = frozenset().union(*(named_by(word) for word in words if word not in _PARTICLES))
    if len(words) == 1:
        yield from ("surname",) if known & {"given", "surname"} else ()
    elif len(words) <= 5 or "," in text:
        yield "capitalised"
        yield from known & {"given", "surname"}
        if _INITIAL(text):
            yield "initial"
