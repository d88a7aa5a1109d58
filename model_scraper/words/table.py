"""The table of near words, which scripts/build_word_table.py derives from an embedding model."""

import io
import zipfile
from collections.abc import Mapping
from functools import cache, lru_cache

from model_scraper.words.lists import DATA
from model_scraper.words.text import singular

ENGLISH = "english"
# What a word of each tier is worth, nearest first.
_TIER_WORTH = (0.8, 0.65, 0.45, 0.25)


def shard_of(word: str) -> str:
    """The archive's member that holds a word: a crawl unpacks only those of its attributes."""
    return f"near-{word[:2]}"


@cache
def _archive() -> zipfile.Path:
    return zipfile.Path(io.BytesIO((DATA / "near.zip").read_bytes()))


@cache
def english_words() -> frozenset[str]:
    """Common English words, which are not to be read as compounds or as another language's."""
    return frozenset((_archive() / ENGLISH).read_text(encoding="utf-8").split())


@lru_cache(maxsize=1024)
def near_words(word: str) -> Mapping[str, float]:
    """Folded words of any language that mean about the same as an English word, and how nearly."""
    head = singular(word)
    shard = _archive() / shard_of(head)
    if not shard.exists():
        return {}
    line = f"\n{shard.read_text(encoding='utf-8')}".partition(f"\n{head}\t")[2].partition("\n")[0]
    tiers = zip(line.split("\t"), _TIER_WORTH, strict=False)
    return {near: worth for tier, worth in tiers for near in tier.split()}
