"""Show how the records of a folder of pages differ between two commits.

    python -m benchmarks.diff_records CORPUS OLD [NEW] [--only SET ...]

A case is CORPUS/SET/NAME.json, with a "spec", a "url", the "records" that are right, and the name of its
"page", a gzipped file in CORPUS/pages. Without NEW, the working tree is compared. A commit's records are
kept under .cache/records, so each is read once. The status is 1 if any page differs.
"""

import argparse
import gzip
import hashlib
import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_HELD_OUT = "blind"  # a diff would show its pages
_MOST_SHOWN = 3


def cases_in(corpus, only):
    paths = [path for path in sorted(corpus.resolve().glob("*/*.json")) if path.parent.name != _HELD_OUT]
    paths = [p for p in paths if not only or {p.parent.name, f"{p.parent.name}/{p.stem}"} & set(only)]
    return [path for path in paths if {"spec", "records"} <= json.loads(path.read_bytes()).keys()]


def read_cases():
    """Print the records of the cases named on stdin. This runs in a process of its own, on one tree."""
    from model_scraper import extract

    found = {}
    for path in map(Path, json.load(sys.stdin)):
        case = json.loads(path.read_bytes())
        html = gzip.decompress((path.parent.parent / "pages" / case["page"]).read_bytes()).decode()
        try:
            records = extract(html, case["spec"], url=case["url"])
        except Exception as error:
            records = [{"error": repr(error)}]
        found[f"{path.parent.name}/{path.stem}"] = records
    json.dump(found, sys.stdout, default=str)


def records_in(tree, cases):
    command = [sys.executable, "-c", f"import runpy; runpy.run_path({__file__!r})['read_cases']()"]
    environment = os.environ | {"PYTHONPATH": str(tree)}
    names = json.dumps([str(case) for case in cases]).encode()
    return subprocess.check_output(command, input=names, cwd=tree, env=environment)


def records_at(revision, cases):
    commit = _git("rev-parse", "--verify", f"{revision}^{{commit}}").decode().strip()
    key = hashlib.sha256(b"".join(bytes(case) + case.read_bytes() for case in cases)).hexdigest()
    kept = ROOT / ".cache" / "records" / f"{commit[:12]}-{key[:12]}.json"
    if not kept.exists():
        with tempfile.TemporaryDirectory() as tree:
            with tarfile.open(fileobj=io.BytesIO(_git("archive", commit))) as archive:
                archive.extractall(tree, filter="data")
            records = records_in(tree, cases)
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(records)
    return kept.read_bytes()


def _git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=ROOT)


def differences(old, new):
    if len(old) != len(new):
        yield f"{len(old)} records -> {len(new)}"
        yield from (f"- {record}" for record in old if record not in new)
        yield from (f"+ {record}" for record in new if record not in old)
        return
    for number, (before, after) in enumerate(zip(old, new, strict=True), 1):
        for key in before | after:
            if before.get(key) != after.get(key):
                yield f"record {number}, {key}: {before.get(key)!r} -> {after.get(key)!r}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("old")
    parser.add_argument("new", nargs="?")
    parser.add_argument("--only", nargs="+", metavar="SET", help="sets, or single cases as SET/NAME")
    args = parser.parse_args()
    cases = cases_in(args.corpus, args.only)
    if not cases:
        parser.error(f"{args.corpus} holds no such cases")
    old = json.loads(records_at(args.old, cases))
    new = json.loads(records_at(args.new, cases) if args.new else records_in(ROOT, cases))
    changed = {name: lines for name in old if (lines := list(differences(old[name], new[name])))}
    for name, lines in changed.items():
        print(f"{name}: {len(lines)} differences", *(f"  {x[:200]}" for x in lines[:_MOST_SHOWN]), sep="\n")
    print(f"{len(changed)} of {len(cases)} pages differ")
    return bool(changed)


if __name__ == "__main__":
    sys.exit(main())
