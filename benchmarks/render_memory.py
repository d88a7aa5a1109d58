"""Memory of a rendering crawl, browser included, after 100 pages and after 1,000.

python -m benchmarks.render_memory

One crawl's whole process tree is sampled every second; each figure is the peak up to that page. On Linux.
"""

import argparse
import contextlib
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks import scripted_shop
from tests.support.crawl import Crawl

GOAL = 1.3


def megabytes(root):
    """Proportional set size, and anonymous memory, which other programs' use of Chromium cannot sway."""
    proportional = anonymous = 0
    with contextlib.suppress(psutil.NoSuchProcess):
        for process in [root, *root.children(recursive=True)]:
            with contextlib.suppress(psutil.Error):
                memory = process.memory_full_info()
                proportional += memory.pss
                anonymous += memory.rss - memory.shared
    return proportional / 2**20, anonymous / 2**20


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=1000)
    parser.add_argument("--concurrency", type=int, default=4)
    given = parser.parse_args()
    settings = scripted_shop.settings(given.concurrency)
    samples = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with (
            scripted_shop.serve(folder, given.pages, tracker_seconds=2) as (site, urls),
            Crawl(folder, urls=urls, spec=scripted_shop.SPEC, settings=settings) as crawling,
        ):
            root = psutil.Process(crawling.process.pid)
            while crawling.process.poll() is None:
                samples.append((site.hits("/api"), megabytes(root)))
                if len(samples) % 60 == 0:
                    print(f"page {samples[-1][0]}: {samples[-1][1][0]:.0f} MB", flush=True)
                time.sleep(1)
            scripted_shop.check(crawling.finish().items, given.pages)
    ratios = []
    for column, measure in enumerate(("proportional", "anonymous")):
        early = max(sizes[column] for pages, sizes in samples if pages <= given.pages // 10)
        late = max(sizes[column] for _, sizes in samples)
        ratios.append(late / early)
        print(
            f"{measure}: {early:.0f} MB by page {given.pages // 10}, {late:.0f} MB by page {given.pages}:"
            f" {ratios[-1]:.2f} times; the goal is {GOAL} or less"
        )
    raise SystemExit(max(ratios) > GOAL)


if __name__ == "__main__":
    main()
