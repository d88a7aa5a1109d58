import json
import subprocess
import sys

import pytest

from tests.support.processes import ROOT

SCORER = """
import json, sys
score = 70 if "--hard" in sys.argv else 90
print(json.dumps({name: {"F": score, "crashed": int(name == "fragile")} for name in sys.argv}))
"""


@pytest.mark.parametrize(
    ("floors", "status", "verdict"),
    [
        ({"": {"shops": 90}, "--hard": {"shops": 69.5}}, 0, "ok"),
        ({"--hard": {"shops": 70.1, "news": 1}, "": {"shops": 1}}, 1, "TOO LOW"),
        ({"": {"fragile": 1}}, 1, "1 CRASHED"),
    ],
)
def test_a_low_score_or_a_crash_fails_the_check(tmp_path, floors, status, verdict):
    (tmp_path / "score.py").write_text(SCORER)
    (tmp_path / "floors.json").write_text(json.dumps(floors))
    command = [sys.executable, ROOT / "benchmarks" / "check_floors.py", "score.py", "floors.json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, verdict in done.stdout) == (status, True)
