"""What `import model_scraper` adds to `import scrapy`, in CPU time. Fails above half of Scrapy's own cost."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from statistics import median

RUNS = 9
LIMIT = 0.5
STEPS = [
    "import scrapy",
    "import model_scraper",
    "from model_scraper import extract",
    "import scrapy.crawler",
    "from model_scraper import ModelSpiderMixin",
    "model_scraper.Spec.load('eshop')",
]
PROGRAM = """
import sys, time
seconds = []
for step in sys.argv[1:]:
    start = time.process_time()
    exec(step)
    seconds.append(time.process_time() - start)
print(seconds)
"""


def measure() -> list[list[float]]:
    """Seconds for each run and step. A first run writes the bytecode that an installed package has."""
    with tempfile.TemporaryDirectory() as bytecode:
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
        command = [sys.executable, "-c", PROGRAM, *STEPS]
        return [json.loads(subprocess.check_output(command, env=env)) for _ in range(1 + RUNS)][1:]


def main() -> int:
    runs = measure()
    seconds = [median(step) for step in zip(*runs, strict=True)]
    for step, cost in zip(STEPS, seconds, strict=True):
        print(f"{step:<54}{cost * 1000:6.0f} ms {cost / seconds[0]:6.2f} x")
    # Names load on first use, so the bare import alone would flatter us.
    added = (seconds[1] + seconds[2]) / seconds[0]
    print(f"The package and its engine add {added:.2f} of Scrapy's; the limit is {LIMIT}.")
    return 0 if added <= LIMIT else 1


if __name__ == "__main__":
    sys.exit(main())
