"""Fail when a score on a corpus of real pages is under its floor, or a page crashes.

The floors file maps the scorer's options ("" for none) to the lowest F allowed on each set:

    {"": {"records": 96, "pagination": 96}, "--by-example": {"records": 95}}

The scorer takes those options, set names and --json, and prints {set: {"F": …, "crashed": …}}.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path


def holds(scorer: Path, options: str, floors: dict[str, float]) -> bool:
    command = [sys.executable, str(scorer), "--json", *options.split(), *floors]
    # Each doubtful page warns, which would bury the verdicts.
    scores = json.loads(subprocess.check_output(command, env={**os.environ, "PYTHONWARNINGS": "ignore"}))
    verdicts = []
    for name, floor in floors.items():
        score, crashed = scores[name]["F"], scores[name]["crashed"]
        verdicts.append(f"{crashed} CRASHED" if crashed else "TOO LOW" if score < floor else "ok")
        print(f"{name + ' ' + options:<28} F {score:5.1f}   floor {floor:5.1f}   {verdicts[-1]}", flush=True)
    return set(verdicts) == {"ok"}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("scorer", type=Path)
    parser.add_argument("floors", type=Path)
    arguments = parser.parse_args()
    runs = json.loads(arguments.floors.read_text(encoding="utf-8"))
    results = [holds(arguments.scorer, options, floors) for options, floors in runs.items()]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
