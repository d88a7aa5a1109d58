"""Check the engine's weights by leaving sites out.

    python -m benchmarks.weights CORPUS [CORPUS ...]

Each attribute of each labelled page is one choice among the columns that the engine shortlists, given the
right columns for the others. A softmax is fitted to those choices, pulled towards the present weights, in
five folds by site. The script prints how often the present and the fitted weights choose best on the sites
left out, and the weights that the fit moves most. A set named `blind` is never read.
"""

import argparse
import gzip
import json
import random
import re
import zlib
from collections import Counter
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urldefrag, urlsplit

import numpy as np

from model_scraper import analyze
from model_scraper.records import weights
from model_scraper.records.assignment import assign, pair_terms
from model_scraper.records.rating import sample_of

NAMES = [
    (role, clue)
    for role, clues in weights.WEIGHTS.items()
    for clue in clues
    if role not in ("prior", "rating")
]
PLACES = {name: place for place, name in enumerate(NAMES)}
PRESENT = np.array([weights.WEIGHTS[role][clue] for role, clue in NAMES] + [weights.OPTIONAL_BAR])
FOLDS = 5


class Choice(NamedTuple):
    site: str
    label: str
    clues: np.ndarray  # a row for each column on offer
    worth: np.ndarray  # the share of the sample that each would get right


def comparable(value):
    if isinstance(value, list):
        return tuple(map(comparable, value))
    text = str(value)
    try:
        return str(Decimal(text).normalize())
    except InvalidOperation:
        return "".join(unquote(urldefrag(text).url if text.startswith("http") else text).split())


def labels_of_rows(ranked, records):
    """For each sampled row, the labelled record whose rarer values its columns hold."""
    labels = [{name: {*map(comparable, values)} for name, values in record.items()} for record in records]
    counts = Counter((name, value) for label in labels for name, values in label.items() for value in values)
    size = max((len(fit.values) for fits in ranked.values() for fit in fits), default=0)
    for row in range(size):
        held = {(plan.key, comparable(fit.values[row])) for plan, fits in ranked.items() for fit in fits}
        shared = [
            sum(1 / counts[n, v] for n, vs in label.items() for v in vs if (n, v) in held) for label in labels
        ]
        yield labels[shared.index(max(shared))] if max(shared) >= 0.5 else None


def worth_of(name, values, labels):
    pairs = [(value, label) for value, label in zip(values, labels, strict=True) if label]
    right = sum(comparable(value) in label.get(name, ()) for value, label in pairs if value is not None)
    wrong = sum(value is not None for value, _ in pairs) - right
    return (right - 0.5 * wrong) / len(pairs)


def clues_of(fit, others):
    row = np.zeros(len(PRESENT))
    for name, value in fit.terms.items():
        row[PLACES[name]] += value
    for other in others:
        for clue, value in pair_terms(fit, other).items():
            row[PLACES["pair", clue]] += value
    if not fit.plan.required:
        row[-1] = -1
        row *= 0.3 + 0.7 * fit.filled
    return row


def choices_of(label, case, html, spec):
    inference = analyze(html, spec, case["url"]).reading.inference
    if inference is None or not inference.lists:
        return
    first = inference.lists[0].assignment.sample
    assignment = assign(sample_of(first.document, first.everyone, first.plans, closely=True))
    ranked = {plan: fits for plan, fits in assignment.ranked.items() if plan.key in spec["attributes"]}
    ranked = {plan: fits for plan, fits in ranked.items() if plan.key not in case["unscored"] and fits}
    labels = list(labels_of_rows(ranked, case["records"]))
    if 2 * sum(map(bool, labels)) <= len(labels):
        return
    worth = {fit: worth_of(plan.key, fit.values, labels) for plan, fits in ranked.items() for fit in fits}
    right = {
        plan: max(fits, key=lambda fit: (round(worth[fit], 1), fit.score)) for plan, fits in ranked.items()
    }
    for plan, fits in ranked.items():
        others = [fit for other, fit in right.items() if other is not plan and worth[fit] > 0]
        rows = [clues_of(fit, others) for fit in fits] + [np.zeros(len(PRESENT))] * (not plan.required)
        worths = [worth[fit] for fit in fits] + [0.0] * (not plan.required)
        if max(worths) >= (0.5 if plan.required else 0) and len(rows) > 1:
            site = urlsplit(case["url"]).hostname or label
            site = label if site.endswith(".example") else site
            yield Choice(site, f"{label}:{plan.key}", np.array(rows), np.array(worths))


def collect(corpus, disguised=False):
    """``disguised`` hashes the classes and shuffles the spec, so that the fit cannot lean on either."""
    for folder in sorted(corpus.iterdir()):
        for path in sorted(folder.glob("*.json")) if folder.name not in ("blind", "details") else ():
            case = json.loads(path.read_text(encoding="utf-8"))
            if not case.get("records"):
                continue
            html = gzip.decompress((corpus / "pages" / case["page"]).read_bytes()).decode()
            attributes = list(case["spec"]["attributes"].items())
            if disguised:
                random.Random(path.stem).shuffle(attributes)
                html = re.sub(r'(?<=\sclass=")[^"]*', _hashed, html)
            yield from choices_of(path.stem, case, html, {**case["spec"], "attributes": dict(attributes)})


def _hashed(names):
    return " ".join(f"c{zlib.crc32(name.encode()):x}" for name in names[0].split())


def fit(choices, pull, steps=300):
    """Maximise the likelihood of the best columns, by Adam."""
    clues = np.concatenate([choice.clues for choice in choices])
    starts = np.cumsum([0] + [len(choice.worth) for choice in choices[:-1]])
    owner = np.repeat(np.arange(len(choices)), [len(choice.worth) for choice in choices])
    regret = np.concatenate([choice.worth.max() - choice.worth for choice in choices])
    fitted, speed, spread = PRESENT.copy(), 0.0, 0.0

    def shares(scores):
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[owner])
        return odds / np.add.reduceat(odds, starts)[owner]

    for step in range(1, steps + 1):
        scores = clues @ fitted
        slope = clues.T @ (shares(scores + regret) - shares(scores - 25 * regret)) + pull * (fitted - PRESENT)
        speed, spread = 0.9 * speed + 0.1 * slope, 0.99 * spread + 0.01 * slope**2
        fitted -= 0.03 * speed / (np.sqrt(spread / (1 - 0.99**step)) + 1e-9)
    return fitted


def regrets(choices, table):
    return [choice.worth.max() - choice.worth[np.argmax(choice.clues @ table)] for choice in choices]


def left_out(choices, pull):
    found = []
    for fold in range(FOLDS):
        inside = [zlib.crc32(choice.site.encode()) % FOLDS == fold for choice in choices]
        table = fit([c for c, out in zip(choices, inside, strict=True) if not out], pull)
        found += regrets([c for c, out in zip(choices, inside, strict=True) if out], table)
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", nargs="+", type=Path)
    parser.add_argument(
        "--pull", type=float, default=2.0, help="how strongly the fit keeps to the present weights"
    )
    args = parser.parse_args()
    choices = [c for corpus in args.corpus for disguised in (False, True) for c in collect(corpus, disguised)]
    print(f"{len(choices)} choices on {len({choice.site for choice in choices})} sites")
    for name, lost in (
        ("present", regrets(choices, PRESENT)),
        ("fitted, left out", left_out(choices, args.pull)),
    ):
        print(f"{name:<18} best column {np.mean(np.array(lost) < 0.05):.1%}, values lost {np.mean(lost):.1%}")
    moves = zip([*NAMES, ("optional", "bar")], PRESENT, fit(choices, args.pull), strict=True)
    for (role, clue), present, fitted in sorted(moves, key=lambda move: -abs(move[2] - move[1]))[:20]:
        print(f"{role + '.' + clue:<32}{present:6.1f}{fitted:6.1f}")


if __name__ == "__main__":
    main()
