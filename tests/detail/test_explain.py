import json
import re

from model_scraper import extract_detail
from tests.cli.command import run
from tests.detail.shop import URL, product


def test_explain_shows_each_value_and_a_pin_that_gives_another(tmp_path):
    page = product(price="<del>$40.00</del> <ins>$30.00</ins>", rows=[("SKU", "K-17")])
    (tmp_path / "page.html").write_text(page, "utf-8")
    shown = run(tmp_path, "explain", "name,price:price,sku,deposit:price?", "page.html", "--detail").stdout
    assert re.search(r"price +sure \S+% +30", shown) and re.search(r"sku +sure \S+% +K-17", shown)
    pin = re.search(r'40\.00\n +("deposit": .*)', shown)[1]
    spec = {"attributes": {"name": "string", "deposit": "price?"}}
    spec["sites"] = {"shop.example": {"attributes": json.loads(f"{{{pin}}}")}}
    assert extract_detail(page, spec, URL)["deposit"] == 40
