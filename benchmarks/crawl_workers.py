"""Pages per second of two workers that share a run through Redis, against one.

python -m benchmarks.crawl_workers

The clock tells only where the workers, the site and Redis each find a free core. The busier worker's CPU time
tells what it would show then.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.static_shop import Shop, timed
from tests.support.redis_server import redis_server

GOAL = 1.6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=4000)
    pages = parser.parse_args().pages
    with tempfile.TemporaryDirectory() as name, redis_server(Path(name)) as url, Shop(pages) as shop:
        one, two = (
            timed(shop, Path(name), workers=workers, run=f"of-{workers}", settings={"REDIS_URL": url})
            for workers in (1, 2)
        )
    print(f"pages per second: one worker {pages / one.seconds:.0f}, two {pages / two.seconds:.0f}")
    by_clock, by_cpu = one.seconds / two.seconds, one.cpu_seconds / two.cpu_seconds
    print(f"x {by_clock:.2f} by the clock, x {by_cpu:.2f} by the busier worker's CPU time")
    raise SystemExit(None if by_clock >= GOAL else f"below the goal of x {GOAL}")


if __name__ == "__main__":
    main()
