"""An English attribute name for a header or a label."""

from model_scraper.words.glossary import Sense, glossary
from model_scraper.words.lists import grammar
from model_scraper.words.reading import tokens_of
from model_scraper.words.senses import is_english, phrases_in, senses_of

_MOST_WORDS = 4


def guess_name(text: str, is_number: bool = False) -> str | None:
    """A name in snake case, or None unless every word that matters is English or in the glossary.

    Where the values are numbers, a word with several senses is read as a count if it can be one.

    >>> guess_name("Wohnfläche:"), guess_name("Date de naissance"), guess_name("Xyzzy")
    ('living_area', 'birth_date', None)
    """
    label = text.partition("(")[0] or text
    tokens = tokens_of(label)
    if not 0 < len(tokens) <= 2 * _MOST_WORDS:
        return None
    if all(map(_is_plain_english, tokens)):
        return "_".join(tokens) if len(tokens) <= _MOST_WORDS else None
    for start, end, key in reversed(list(phrases_in(tokens))):
        tokens[start:end] = [key]
    content = [token for token in tokens if token not in grammar()["function"] and not token.isdigit()]
    senses = [_likeliest_sense(token, is_number) for token in content or tokens]
    if None in senses or len(senses) > _MOST_WORDS:
        return None
    concepts = dict.fromkeys(concept for sense in senses if sense for concept in sense.concepts)
    *qualifiers, head = sorted(concepts, key=_place_in_name)
    if glossary().concepts[head].plural:
        head += "es" if head.endswith("s") else "s"
    return "_".join((*qualifiers, head))


def _is_plain_english(word: str) -> bool:
    senses = senses_of(word)
    if senses and word not in grammar()["preposition"]:
        return any(sense.is_english for sense in senses)
    return is_english(word) or word in ("of", "per", "in", "for", "at", "on", "by", "from", "to")


def _likeliest_sense(word: str, is_number: bool) -> Sense | None:
    """A letter or two with several senses is anyone's guess."""
    senses = senses_of(word)
    if len(word) <= 2 and word.isascii() and word.isalpha() and len({s.concepts for s in senses}) > 1:
        return None
    counts = [s for s in senses if is_number and "count" in glossary().concepts[s.concepts[-1]].kinds]
    return max(counts or senses, key=_generality, default=None)


def _generality(sense: Sense) -> tuple[float, bool, int]:
    concept = glossary().concepts[sense.concepts[-1]]
    return sense.form.value, concept.generic, len(concept.near)


def _place_in_name(name: str) -> int:
    """English puts qualifiers first and the most general word last: `max_price`, `birth_date`."""
    concept = glossary().concepts[name]
    if name in ("for", "against", "difference"):
        return 3
    return 0 if not concept.kinds and not concept.generic else 2 if concept.generic else 1
