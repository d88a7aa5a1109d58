"""The answers in apis.txt, each by a spec in a user's own words."""

import json
import re
from pathlib import Path

import pytest

from model_scraper import analyze

TEXT = (Path(__file__).parent / "apis.txt").read_text(encoding="utf-8")
CASES = [block.strip().split("\n") for block in TEXT.split("\n## ")[1:]]


@pytest.mark.parametrize(("name", "spec", "values", "page"), CASES, ids=[case[0] for case in CASES])
def test_every_value_is_right(name, spec, values, page):
    comma = "" if page.startswith("<") else ","
    page = re.sub("«(.*)»", lambda record: comma.join([record[1]] * 3), page)
    records = analyze(page, spec, "https://api.example/x").records
    assert len(records) == 3 - (name == "forecast")  # one of its hours has no temperature
    assert json.loads(json.dumps([*records[0].values()], default=str)) == json.loads(values)
