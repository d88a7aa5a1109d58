"""What each level of confidence has meant on a corpus: totals only, so a blind set stays blind.

    python -m benchmarks.confidence SCORER

The scorer lies beside its `corpus` folder, and has `score_records(product, html, case, by_example)`.
"""

import argparse
import gzip
import json
import runpy
from collections import defaultdict
from pathlib import Path
from statistics import mean

from model_scraper import analyze

BAD = 0.8


class Product:
    """Gives the scorer the records, and keeps their confidence."""

    confidence = ""

    def extract(self, html, spec, url):
        analysis = analyze(html, spec, url)
        self.confidence = analysis.confidence
        return analysis.records


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("scorer", type=Path)
    parser.add_argument("--only", choices=("records", "blind"))
    args = parser.parse_args()
    scorer, corpus = runpy.run_path(str(args.scorer)), args.scorer.parent / "corpus"
    product, scores = Product(), defaultdict(lambda: defaultdict(list))
    for path in sorted(corpus.glob("*/*.json")):
        group = path.parent.name if path.parent.name in scorer["OTHER_SETS"] else "records"
        if group in ("records", "blind") and args.only in (None, group):
            case = json.loads(path.read_text(encoding="utf-8"))
            html = gzip.decompress((corpus / "pages" / case["page"]).read_bytes()).decode()
            precision, recall, *_ = scorer["score_records"](product, html, case, False)
            scores[group][product.confidence].append(scorer["f_measure"](precision, recall))
    for group, levels in scores.items():
        for level in ("sure", "likely", "doubtful"):
            found = levels[level]
            average, bad = 100 * mean(found or [0]), sum(score < BAD for score in found)
            print(f"{group:<8} {level:<9} {len(found):3} pages, mean F {average:5.1f}, {bad} under {BAD:.0%}")


if __name__ == "__main__":
    main()
