"""How time and memory grow from 1,000 to 10,000 pages, on a site where 5% of the pages fail at first.

python -m benchmarks.crawl_scale

A page fails with a 500, a 429, a reset or a cut body. Every record must arrive, once.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.static_shop import Shop, timed

MOST_TIME, MOST_MEMORY = 11, 1.5


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=1000, help="of the shorter crawl")
    pages = parser.parse_args().pages
    timings = []
    for size in (pages, 10 * pages):
        with tempfile.TemporaryDirectory() as folder, Shop(size, faulty=0.05) as shop:
            timings.append(timing := timed(shop, Path(folder)))
        costs = f"{timing.seconds:.1f} s, {timing.cpu_seconds:.1f} s of CPU, {timing.peak_megabytes:.0f} MB"
        print(f"{size:,} pages: {costs}")
    short, long = timings
    time, memory = long.cpu_seconds / short.cpu_seconds, long.peak_megabytes / short.peak_megabytes
    print(f"CPU time x {time:.1f} (the clock x {long.seconds / short.seconds:.1f}), memory x {memory:.2f}")
    within = time <= MOST_TIME and memory <= MOST_MEMORY
    raise SystemExit(None if within else f"past the goals of x {MOST_TIME} and x {MOST_MEMORY}")


if __name__ == "__main__":
    main()
