"""Release 0.1 wrote the signatures in format-1/, and read those records by them. Neither may be changed."""

import json
from pathlib import Path

import pytest

from model_scraper import Signature, analyze
from model_scraper.signature.node_selectors import NodeSelector
from model_scraper.signature.text_ops import TextOp

FOLDER = Path(__file__).parent / "format-1"
PAGE = (FOLDER / "page.html").read_text(encoding="utf-8")
CASES = json.loads((FOLDER / "cases.json").read_text(encoding="utf-8"))
each_case = pytest.mark.parametrize("case", CASES.values(), ids=CASES)


@each_case
def test_it_gives_the_same_records(case):
    signature = Signature.from_dict(case["signature"])
    analysis = analyze(PAGE, case["spec"], "https://boats.example/yard/", signature)
    assert json.loads(json.dumps(analysis.records, default=str)) == case["records"]
    assert analysis.reused and analysis.signature.layouts == signature.layouts


@each_case
def test_it_opens_whole(case):
    assert Signature.from_dict(case["signature"]).to_dict() == case["signature"]


def test_the_cases_hold_every_operation_of_the_format_and_each_describes_itself():
    layouts = [layout for case in CASES.values() for layout in Signature.from_dict(case["signature"]).layouts]
    selectors = [selector for layout in layouts for _, some in layout.values for selector in some]
    nodes, ops = {s.node for s in selectors}, {op for s in selectors for op in s.ops}
    assert len({node.stored()[0] for node in nodes}) == 11 and len({op.stored_as for op in ops}) == 20
    for family, used in ((NodeSelector, nodes), (TextOp, ops)):
        assert all(isinstance(one, family) for one in used)
        assert len({one.describe() for one in used}) == len(used)
