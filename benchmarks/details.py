"""The CPU time of a detail page, inferred and read by its signature, over that of parsing it.

python -m benchmarks.details FOLDER, with the folder that training.fetch has filled
"""

import argparse
import gzip
import time
from pathlib import Path
from statistics import median

from lxml import etree

from model_scraper import analyze_detail
from training.fetch import LABELS, labels_in


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path)
    parser.add_argument("--spec", help="in place of each page's own")
    arguments = parser.parse_args()
    inferred, known = [], []
    for label in labels_in(LABELS / "details", "details.jsonl"):
        body = gzip.decompress((arguments.pages / label["page"]).read_bytes())
        parse = min(timed(etree.fromstring, body, etree.HTMLParser(huge_tree=True))[1] for _ in range(3))
        asked = body.decode(), arguments.spec or label["spec"], label["url"]
        analysis, seconds = timed(analyze_detail, *asked)
        inferred.append(seconds / parse)
        if analysis.signature:
            known.append(timed(analyze_detail, *asked, analysis.signature)[1] / parse)
    for name, ratios in (("inferred", inferred), ("by a signature", known)):
        print(f"{name:<15}{len(ratios):>4} pages, {median(ratios):>5.1f} x parse at the median")


if __name__ == "__main__":
    main()
