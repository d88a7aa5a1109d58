"""Accuracy and speed of extract_article on saved pages, beside trafilatura if that is installed.

The corpus folder holds SET/NAME.json files with "url" and "page" (a gzipped file in pages/). Those of the set
"articles" also have the right "text". On the listing sets the right answer is no article.
"""

from __future__ import annotations

import argparse
import gzip
import json
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from statistics import harmonic_mean, mean, median

from lxml import etree

from model_scraper.articles import extract_article

LISTINGS = ("eshop", "news", "football")
Extractor = Callable[[str, str], str]


def extractors() -> dict[str, Extractor]:
    found: dict[str, Extractor] = {
        "model-scraper": lambda html, url: article["text"] if (article := extract_article(html, url)) else ""
    }
    if find_spec("trafilatura"):
        peer = import_module("trafilatura")
        found[f"trafilatura {peer.__version__}"] = lambda html, _: (
            peer.extract(html, include_comments=False) or ""
        )
    return found


def cases(corpus: Path, *sets: str) -> Iterator[tuple[str, str, str]]:
    for name in sets:
        for file in sorted((corpus / name).glob("*.json")):
            case = json.loads(file.read_bytes())
            html = gzip.decompress((corpus / "pages" / case["page"]).read_bytes()).decode()
            yield html, case["url"], case.get("text", "")


def runs_of_four(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return Counter(zip(words, words[1:], words[2:], words[3:], strict=False))


def cpu_seconds(work: Callable[[], object]) -> tuple[float, object]:
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def measure(extract: Extractor, html: str, url: str, right: str) -> tuple[float, float, float]:
    """Precision, recall, and one call's time as a multiple of lxml's best time to parse the page."""
    parse = partial(etree.fromstring, html.encode(), etree.HTMLParser(encoding="utf-8", huge_tree=True))
    unit = min(cpu_seconds(parse)[0] for _ in range(3))
    seconds, text = cpu_seconds(partial(extract, html, url))
    given, wanted = runs_of_four(str(text)), runs_of_four(right)
    shared = (given & wanted).total()
    return shared / max(1, given.total()), shared / max(1, wanted.total()), seconds / unit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    corpus = parser.parse_args().corpus
    for name, extract in extractors().items():
        precisions, recalls, costs = zip(
            *(measure(extract, *case) for case in cases(corpus, "articles")), strict=True
        )
        precision, recall = 100 * mean(precisions), 100 * mean(recalls)
        refused = [not extract(html, url) for html, url, _ in cases(corpus, *LISTINGS)]
        print(
            f"{name:<18} {len(costs)} articles: P {precision:.1f}  R {recall:.1f}"
            f"  F {harmonic_mean([precision, recall]):.1f}  {median(costs):.1f} x parse;"
            f"  no article on {sum(refused)} of {len(refused)} listings"
        )


if __name__ == "__main__":
    main()
