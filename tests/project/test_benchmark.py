import subprocess
import sys

from tests.support.processes import DEADLINE, ROOT, environment


def test_the_benchmark_prints_a_row_for_a_function_and_a_crawl():
    words = [sys.executable, "-m", "benchmarks.speed", "next_page", "crawl", "--size=2", "--usual"]
    table = subprocess.check_output(words, cwd=ROOT, env=environment(), text=True, timeout=DEADLINE)
    rows = [line.split(" | ") for line in table.splitlines()[2:]]
    assert [row[0] for row in rows] == ["| next_page", "| crawl"]
    assert all(float(row[4].split()[0]) > 0 for row in rows)
