"""A start page that is about one record gives that record."""

from html import escape

from tests.support.crawl import crawl
from tests.support.department_store import DepartmentStore
from tests.support.shops import SPEC, as_found, listing, page, products, sku

RECORDS = products(30)


def with_others(record, others):
    own = (
        f'<div class="product"><h1>{escape(record["name"])}</h1><p class="price">${record["price"]:.2f}</p>'
        f"<button>Add to basket</button><p>Made to last.<dl><dt>SKU<dd>{sku(record)}</dl></div>"
    )
    return page(f"{own}<h2>Customers also bought</h2>{listing(others, 1)}").replace(
        "<h1>All products</h1>", ""
    )


def test_one_file_of_products_and_lists_needs_one_spec(tmp_path, site):
    site.routes = {record["url"]: with_others(record, RECORDS[20:26]) for record in RECORDS[:4]}
    site.routes |= {"/lamps": page(listing(RECORDS[3:9], 1)), "/few": page(listing(RECORDS[9:11], 1))}
    (tmp_path / "urls.txt").write_text("\n".join(map(site.url, site.routes)))
    result = crawl(tmp_path, spec=SPEC, urls="urls.txt")
    assert sorted(result.items, key=str) == sorted(as_found(RECORDS[:11], site), key=str)
    assert result.status == 0


def test_its_details_are_read_from_the_same_response(tmp_path, site):
    site.routes = {"/p/0": with_others(RECORDS[0], RECORDS[20:26])}
    spec = {**SPEC, "detail": {"link": "url", "attributes": {"sku": "string"}}}
    result = crawl(tmp_path, spec=spec, url=site.url("/p/0"))
    assert result.items == [as_found(RECORDS, site)[0] | {"sku": sku(RECORDS[0])}] and site.hits("/p/0") == 1


def test_a_site_gives_the_products_that_only_its_sitemap_has(tmp_path, site):
    shop = DepartmentStore(0)
    shelf = next(category for category in shop.categories if len(category.own) > 12)
    del shelf.own[5:]
    site.routes["*"] = shop.answer
    result = crawl(tmp_path, spec=SPEC, url=site.url(), scope="site")
    assert sorted(result.items, key=str) == sorted(as_found(shop.products, site), key=str)


def test_a_list_s_pins_neither_hide_the_list_nor_reach_a_neighbour(tmp_path, site):
    site.routes = {"/p/0": with_others(RECORDS[0], RECORDS[20:26]), "/lamps": page(listing(RECORDS[1:7], 1))}
    (tmp_path / "urls.txt").write_text("\n".join(map(site.url, site.routes)))
    spec = {**SPEC, "sites": {site.host: {"attributes": {"price": {"css": "b"}}}}}
    result = crawl(tmp_path, spec=spec, urls="urls.txt")
    assert sorted(result.items, key=str) == sorted(as_found(RECORDS[:7], site), key=str)


def test_an_empty_list_is_no_record_though_it_has_a_title_and_a_url(tmp_path, site):
    site.routes = {"/none": page("<p>No products found.</p>"), "/blank": page("<ul></ul>")}
    site.routes["/p/0"] = with_others(RECORDS[0], [])
    (tmp_path / "urls.txt").write_text("\n".join(map(site.url, site.routes)))
    assert crawl(tmp_path, spec="name,url:url", urls="urls.txt").column("name") == [RECORDS[0]["name"]]


def test_a_site_s_own_pages_are_reached_through_a_paged_index_and_summed_up_in_a_few_lines(tmp_path, site):
    def index(records, next_url=None):
        links = "".join(f'<li><a href="{one["url"]}">{escape(one["name"])}</a>' for one in records)
        return page(f"<ul>{links}</ul>", next_url)

    site.routes = {record["url"]: with_others(record, []) for record in RECORDS}
    site.routes |= {"/all": index(RECORDS[:15], "/all?page=2"), "/all?page=2": index(RECORDS[15:])}
    result = crawl(tmp_path, spec=SPEC, url=site.url("/all"), scope="site")
    assert sorted(result.items, key=str) == sorted(as_found(RECORDS, site), key=str)
    assert "and 20 smaller lists" in result.log
