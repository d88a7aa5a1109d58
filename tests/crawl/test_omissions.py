"""What a crawl leaves out, it says."""

from tests.support.crawl import crawl
from tests.support.shops import SPEC, as_found, listing, page, products


def test_entries_without_a_required_value_are_counted_over_pages(tmp_path, site):
    first, second = (listing(products(8, start)) for start in (0, 8))
    site.routes["/list"] = page(first.replace("$49.02", "Sold out"), "/list?page=2")
    site.routes["/list?page=2"] = page(second.replace(f"${products(8, 8)[2]['price']:.2f}", "Sold out"))
    result = crawl(tmp_path, spec=SPEC, url=site.url("/list"))
    assert (len(result.items), result.stat("left_out/price")) == (14, 2)
    assert "skipped: 2 entries with no `price` (make it optional to keep such entries)" in result.log


def test_a_page_past_a_limit_is_refused_and_the_other_is_read(tmp_path, site):
    site.routes["/deep"] = "<div>" * 1001 + listing(products(6, 100))
    site.routes["/list"] = page(listing(products(6)))
    result = crawl(tmp_path, spec={**SPEC, "webpages": [site.url("/deep"), site.url("/list")]})
    assert result.items == as_found(products(6), site)
    (refusal,) = (line for line in result.log.splitlines() if f"No records on {site.url('/deep')}" in line)
    assert "1,000" in refusal
    assert "skipped:" not in result.log
