import subprocess
import sys

from tests.support.processes import ROOT

PROGRAM = """
from dataclasses import dataclass
from typing import Any

from typing_extensions import assert_type

from model_scraper import analyze, extract, extract_detail


@dataclass
class Product:
    name: str


assert_type(extract("", Product), list[Product])
assert_type(analyze("", Product).records, list[Product])
assert_type(extract_detail("", Product), Product | None)
assert_type(extract("", "eshop"), list[dict[str, Any]])
assert_type(extract(b"", {"attributes": {"name": "string"}}), list[dict[str, Any]])
"""


def test_a_type_checker_sees_records_as_the_item_class(tmp_path):
    (program := tmp_path / "program.py").write_text(PROGRAM)
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", program]
    checked = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout + checked.stderr
