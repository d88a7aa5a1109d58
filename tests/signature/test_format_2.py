"""Release 0.2 wrote the signatures in format-2.jsonl, and read those records by them. Never change a line."""

import json
from datetime import datetime
from pathlib import Path

import pytest

from model_scraper import Signature, analyze, analyze_detail
from model_scraper.signature.node_selectors import NodeSelector
from model_scraper.signature.text_ops import TextOp
from tests.signature import test_format_1

CASES = [*map(json.loads, Path(__file__).with_name("format-2.jsonl").read_bytes().splitlines())]


@pytest.mark.parametrize("case", CASES)
def test_it_opens_whole_and_gives_the_same_records(case):
    signature = Signature.from_dict(case["signature"])
    assert signature.to_dict() == case["signature"]
    read, part = (analyze, "records") if "records" in case else (analyze_detail, "record")
    analysis = read(case["page"], case["spec"], case["url"], signature, now=datetime(2026, 3, 1))
    assert analysis.reused and json.loads(json.dumps(getattr(analysis, part), default=str)) == case[part]


def test_every_operation_is_in_a_frozen_signature():
    stored = json.dumps([case["signature"] for case in [*CASES, *test_format_1.CASES.values()]])
    assert [name for name in NodeSelector.known if f'"at": ["{name}"' not in stored] == []
    assert [name for name in TextOp.known if f'["{name}"' not in stored] == []
