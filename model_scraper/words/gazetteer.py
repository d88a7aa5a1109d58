"""Names of people, places, languages, currencies, months and days. scripts/build_gazetteer.py lists them."""

import gzip
from functools import cache, lru_cache

from model_scraper.words.lists import DATA

# The file has a line for each first three bytes of a name: "ber| lin:cs gen:c". Searching one line
# costs a tenth of the memory of a dict of all the names, and a fifth of its time to load.
PREFIX = 3
LETTERS = {
    "c": "city",
    "n": "country",
    "l": "language",
    "u": "currency",
    "m": "month",
    "w": "weekday",
    "g": "given",
    "s": "surname",
}


@cache
def _lines() -> dict[bytes, bytes]:
    lines = gzip.decompress((DATA / "gazetteer.gz").read_bytes()).split(b"\n")
    return {prefix: names for prefix, _, names in (line.partition(b"|") for line in lines)}


@lru_cache(maxsize=8192)
def named_by(key: str) -> frozenset[str]:
    """What a folded name without spaces is the name of: "newyork" gives "city"."""
    name = key.encode()
    line, entry = _lines().get(name[:PREFIX], b""), b" " + name[PREFIX:] + b":"
    if (at := line.find(entry)) < 0:
        return frozenset()
    letters = line[at + len(entry) :][: len(LETTERS)].partition(b" ")[0]
    return frozenset(LETTERS[letter] for letter in letters.decode())
