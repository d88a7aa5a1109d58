"""The table of near words, which scripts/build_word_table.py derives from an embedding model.

Its sorted lines are compressed a few at a time, so that a name unpacks little more than its own words.
"""

import io
import zipfile
import zlib
from bisect import bisect_right
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import accumulate

from model_scraper.words.lists import DATA
from model_scraper.words.text import singular

_LINES_IN_A_BLOCK = 20
# What a word of each tier is worth, nearest first.
_TIER_WORTH = (0.8, 0.65, 0.45, 0.25)


def packed(lines: Mapping[str, str], english: list[str]) -> bytes:
    """The archive of these English words, and of each head word's tiers of near words, parted by tabs."""
    heads = sorted(lines)
    runs = [heads[at : at + _LINES_IN_A_BLOCK] for at in range(0, len(heads), _LINES_IN_A_BLOCK)]
    blocks = [zlib.compress("".join(f"\n{head}\t{lines[head]}" for head in run).encode(), 9) for run in runs]
    index = [f"{run[0]} {len(block)}" for run, block in zip(runs, blocks, strict=True)]
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        archive.writestr(zipfile.ZipInfo("english"), "\n".join(english), zipfile.ZIP_DEFLATED, 9)
        archive.writestr(zipfile.ZipInfo("index"), "\n".join(index), zipfile.ZIP_DEFLATED, 9)
        archive.writestr(zipfile.ZipInfo("blocks"), b"".join(blocks))
    return output.getvalue()


def _member(name: str) -> bytes:
    with (DATA / "near.zip").open("rb") as file, zipfile.ZipFile(file) as archive:
        return archive.read(name)


@cache
def _blocks() -> tuple[list[str], list[int], bytes]:
    """Each block's first head word, where each starts, and the blocks."""
    index = _member("index").decode().split()
    return index[::2], [0, *accumulate(map(int, index[1::2]))], _member("blocks")


@cache
def english_words() -> frozenset[str]:
    """Common English words, which are not to be read as compounds or as another language's."""
    return frozenset(_member("english").decode().split())


@lru_cache(maxsize=1024)
def near_words(word: str) -> Mapping[str, float]:
    """Folded words of any language that mean about the same as an English word, and how nearly."""
    head = singular(word)
    heads, starts, blocks = _blocks()
    at = max(1, bisect_right(heads, head))
    block = zlib.decompress(blocks[starts[at - 1] : starts[at]]).decode()
    line = block.partition(f"\n{head}\t")[2].partition("\n")[0]
    tiers = zip(line.split("\t"), _TIER_WORTH, strict=False)
    return {near: worth for tier, worth in tiers for near in tier.split()}
