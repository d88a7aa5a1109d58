"""Accuracy and speed of extract_article on saved pages, beside trafilatura alone.

The corpus folder holds SET/NAME.json files with "url" and "page" (a gzipped file in pages/). Those of the
article sets also have the right "text". On the listing sets the right answer is no article.
"""

from __future__ import annotations

import argparse
import gzip
import json
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import harmonic_mean, mean, median

import trafilatura

from model_scraper.articles import extract_article

RUNS = {"articles": 4, "stories": 1, "manuals": 1}  # how many words in a row each set's benchmark counts
LISTINGS = ("eshop", "news", "football")


def ours(html: str, url: str) -> str:
    article = extract_article(html, url)
    return article["text"] if article else ""


def peer(html: str, url: str) -> str:
    """trafilatura's text, from a call that also finds the title, author and date, as ours does."""
    found = trafilatura.bare_extraction(html, url=url, include_comments=False, with_metadata=True)
    return (found and found.text) or ""


def cases(corpus: Path, *sets: str) -> Iterator[tuple[str, str, str]]:
    for name in sets:
        for file in sorted((corpus / name).glob("*.json")):
            case = json.loads(file.read_bytes())
            html = gzip.decompress((corpus / "pages" / case["page"]).read_bytes()).decode()
            yield html, case["url"], case.get("text", "")


def runs_of(text: str, length: int) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text if length > 1 else text.lower())
    return Counter(zip(*(words[start:] for start in range(length)), strict=False))


def measure(extract: Callable[[str, str], str], html: str, url: str, right: str, run: int) -> list[float]:
    """Precision, recall, F, and the call's CPU time in seconds."""
    start = time.process_time()
    text = extract(html, url)
    seconds = time.process_time() - start
    given, wanted = runs_of(text, run), runs_of(right, run)
    shared = (given & wanted).total()
    precision, recall = shared / max(1, given.total()), shared / max(1, wanted.total())
    return [precision, recall, harmonic_mean([precision, recall]), seconds]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    corpus = parser.parse_args().corpus
    extractors = {"model-scraper": ours, f"trafilatura {trafilatura.__version__}": peer}
    for name, run in RUNS.items():
        pages = [[measure(each, *case, run) for each in extractors.values()] for case in cases(corpus, name)]
        for label, rows in zip(extractors, zip(*pages, strict=True), strict=True):
            *scores, times = zip(*rows, strict=True)
            precision, recall, f = (100 * mean(score) for score in scores)
            ms = 1000 * median(times)
            print(f"{name:<9}{label:<18} P {precision:.1f}  R {recall:.1f}  F {f:.1f}  {ms:.1f} ms")
    for label, extract in extractors.items():
        refused = [not extract(html, url) for html, url, _ in cases(corpus, *LISTINGS)]
        print(f"{label}: no article on {sum(refused)} of {len(refused)} listings")


if __name__ == "__main__":
    main()
