"""Write generated pages as a corpus: a folder of cases for each shape, and one for their pagers.

python -m benchmarks.generated FOLDER [--count 300] [--first-seed 0]
"""

import argparse
import gzip
import json
from pathlib import Path

from tests.generator import generate


def accepted(value):
    """A label lists every acceptable value, as text."""
    return [value if isinstance(value, list) else str(value)]


def labelled(case):
    # The corpus format cannot label nested records, so only their parents are scored.
    unscored = [name for name, attribute in case.spec["attributes"].items() if "attributes" in attribute]
    records = [
        {
            name: accepted(value)
            for name, value in record.items()
            if value not in (None, []) and name not in unscored
        }
        for record in case.records
    ]
    return {"spec": case.spec, "records": records, "tolerated": [], "unscored": unscored}


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def write_case(folder, seed):
    case, name = generate(seed), f"{seed:04}"
    write(folder / "pages" / f"{name}.html.gz", gzip.compress(case.html.encode(), mtime=0))
    about = {"page": f"{name}.html.gz", "url": case.url, "lang": case.language, "traits": sorted(case.traits)}
    answers = {case.shape: labelled(case), "pagination": {"next": [case.next_url] if case.next_url else []}}
    for group, answer in answers.items():
        write(
            folder / group / f"{name}.json", json.dumps(about | answer, ensure_ascii=False, indent=1).encode()
        )


def main():
    cli = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    cli.add_argument("folder", type=Path)
    cli.add_argument("--count", type=int, default=300)
    cli.add_argument("--first-seed", type=int, default=0)
    args = cli.parse_args()
    for seed in range(args.first_seed, args.first_seed + args.count):
        write_case(args.folder, seed)
    print(f"{args.count} cases in {args.folder}")


if __name__ == "__main__":
    main()
