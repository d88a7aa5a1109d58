"""Get the labelled pages from the repositories that the labels name: python -m training.fetch FOLDER

They are other people's pages, for training and measuring only. Never open one in a browser.
"""

import argparse
import gzip
import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from training.answers import page_from

LABELS = Path(__file__).with_name("labels")


def labels_in(folder, pattern="*.jsonl"):
    """Each label, with the name of its set."""
    for path in sorted(folder.glob(pattern)):
        for line in path.read_text(encoding="utf-8").splitlines():
            yield {"set": path.stem, **json.loads(line)}


def fetch(labels, folder, host):
    """Write each page that the folder lacks, and return the labels of those that could not be had."""
    folder.mkdir(parents=True, exist_ok=True)
    wanted = defaultdict(list)
    for label in labels:
        if not (folder / label["page"]).exists():
            wanted[label["source"]["repo"], label["source"]["commit"]].append(label)
    missing = []
    for (repo, commit), own in wanted.items():
        with tempfile.TemporaryDirectory() as clone:
            git(clone, "init", "--bare")
            git(clone, "remote", "add", "origin", f"{host}/{repo}")
            git(clone, "fetch", "--depth=1", "--filter=blob:none", "origin", commit)
            for label in own:
                path = label["source"]["path"]
                if data := git(clone, "show", f"{commit}:{path}"):
                    page = page_from(gzip.decompress(data) if path.endswith(".gz") else data, label)
                    (folder / label["page"]).write_bytes(gzip.compress(page.encode()))
                else:
                    missing.append(label)
    return missing


def git(folder, *arguments):
    # A repository that is gone must not ask for a password.
    command = ["git", "-c", "core.askPass=true", "-C", folder, *arguments]
    return subprocess.run(command, capture_output=True, check=False).stdout


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--labels", type=Path, default=LABELS)
    parser.add_argument("--host", default="https://github.com")
    arguments = parser.parse_args()
    missing = fetch(labels_in(arguments.labels, "**/*.jsonl"), arguments.folder, arguments.host)
    for label in missing:
        print("not found: {repo} at {commit}: {path}".format(**label["source"]), file=sys.stderr)
    return int(bool(missing))


if __name__ == "__main__":
    sys.exit(main())
