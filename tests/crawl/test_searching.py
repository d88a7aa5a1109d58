"""`--query`: the site's own search."""

from tests.cli.command import QUICK, SHORT, lines, run
from tests.support.crawl import FAILED, crawl
from tests.support.shops import SPEC, as_found, listing, page, product_page, products
from tests.support.site import Reply

RECORDS = products(90)
OTHER_FORMS = (
    '<form method=post action="/news"><input name=email><button>Subscribe</button></form>'
    '<form action="/coupon"><input name=code></form>'
)
SEARCH = '<form action="/find"><input type=search name=words></form>'
DESCRIPTION = """<OpenSearchDescription>
<Url type="text/html" template="/find?words={searchTerms}"/></OpenSearchDescription>"""


def matching(*queries):
    return [record for record in RECORDS if any(words in record["name"] for words in queries)]


def results(visit):
    words, number = visit.query["words"], int(visit.query.get("page", 1))
    if not (found := matching(words)):
        return page("<p>0 results. Have a look at these instead:</p>" + listing(RECORDS[:6]))
    return page(
        listing(found[5 * number - 5 : 5 * number]),
        5 * number < len(found) and f"/find?words={words}&page={number + 1}",
    )


def test_each_query_is_read_to_its_end_and_each_record_comes_once(tmp_path, site):
    site.routes = {"/": page(OTHER_FORMS + SEARCH + listing(products(6, 500))), "/find": results}
    done = run(
        tmp_path, "crawl", SHORT, site.url(), "--query", "Lamp", "--query", "Alder", "--query", "Sofa", *QUICK
    )
    assert sorted(lines(done.stdout), key=str) == sorted(as_found(matching("Lamp", "Alder"), site), key=str)
    assert {(visit.method, visit.path) for visit in site.visits[1:]} == {("GET", "/"), ("GET", "/find")}
    assert "words=Sofa: the search found nothing" in done.stderr and "incomplete" not in done.stderr


def test_the_mixin_searches_by_a_description_with_its_own_callback(tmp_path, site):
    link = '<link rel=search type="application/opensearchdescription+xml" href="/os.xml">'
    site.routes = {"/": page(link + OTHER_FORMS), "/os.xml": DESCRIPTION, "/find": results}
    spider = f"""
    import scrapy
    from model_scraper import ModelSpiderMixin, extracts

    class Shop(ModelSpiderMixin, scrapy.Spider):
        name, spec, custom_settings = "shop", {SPEC}, {{"MODEL_SCRAPER_QUERY": ["Lamp"]}}

        async def start(self):
            yield scrapy.Request("{site.url()}", self.parse_shop, cb_kwargs={{"shop": "ours"}})

        @extracts("list")
        def parse_shop(self, response, shop):
            yield from ({{**record, "shop": shop}} for record in self.extract_records(response))
            yield from self.follow_pagination(response)
    """
    assert crawl(tmp_path, spider).items == [
        one | {"shop": "ours"} for one in as_found(matching("Lamp"), site)
    ]


def test_a_page_with_no_search_says_so_and_gives_nothing(tmp_path, site):
    site.routes = {"/": page(OTHER_FORMS + listing(RECORDS[:6]))}
    result = crawl(tmp_path, spec=SPEC, url=site.url(), query="Lamp")
    assert (result.items, result.status) == ([], FAILED) and "it has no search form" in result.log
    assert [visit.path for visit in site.visits] == ["/robots.txt", "/"]


def test_a_search_that_redirects_to_its_only_result_gives_that_record(tmp_path, site):
    moved = Reply(status=302, headers={"Location": "/p/0"})
    site.routes = {"/": page(SEARCH), "/find": moved, "/p/0": product_page(RECORDS[0])}
    result = crawl(tmp_path, spec=SPEC, url=site.url(), query="KT-7000")
    assert result.items == as_found(RECORDS[:1], site)
