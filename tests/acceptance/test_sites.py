"""From a home page, with plain names and types, every record comes once and every value is right."""

import re
from urllib.parse import urlsplit

from tests.acceptance.software.admin import PASSWORD
from tests.acceptance.software.truth import as_written
from tests.support.crawl import FAILED, crawl
from tests.support.processes import ROOT

# Each page of these programs has scripts, and a browser would be tried on many. One test of Django has it.
PLAIN = {"render": "never"}
PRODUCTS = "name,sku,price:price,stock:int"


def asked_for(software):
    return {(visit.method, visit.path) for visit in software.site.visits}


def test_datasettes_books_are_told_from_its_other_tables_and_their_facets(tmp_path, datasette):
    spec = "title,author,isbn,pages:int?,price:float?"
    result = crawl(tmp_path, spec=spec, url=datasette.url("/"), scope="site", **PLAIN)
    assert as_written(result.items) == as_written(
        datasette.truth("title", "author", "isbn", "pages", "price")
    )
    assert len(datasette.site.visits) < 40


def test_datasette_is_searched_from_its_home_page(tmp_path, datasette):
    result = crawl(
        tmp_path, spec="title,author,isbn", url=datasette.url("/"), scope="site", query="winter", **PLAIN
    )
    found = [book for book in datasette.truth("title", "author", "isbn") if "Winter" in book["title"]]
    assert found and as_written(result.items) == as_written(found)


def test_a_blogs_posts_come_once_from_its_pages_categories_tags_and_archives(tmp_path, pelican):
    spec = "title,date:date,author?,category?,url:url"
    result = crawl(tmp_path, spec=spec, url=pelican.url("/"), scope="site")
    assert as_written(result.items) == as_written(pelican.truth("title", "date", "author", "category", "url"))
    assert result.status == 0 and len(pelican.site.visits) < 40


def test_a_blog_has_no_products(tmp_path, pelican):
    result = crawl(tmp_path, spec="name,price:price", url=pelican.url("/"), scope="site")
    assert (result.items, result.status) == ([], FAILED) and "no list of such records on" in result.log


def test_djangos_products_are_found_by_an_editor_who_changes_nothing(tmp_path, django_admin):
    cookie = django_admin.log_in("editor")
    result = crawl(tmp_path, spec=PRODUCTS, url=django_admin.url("/"), scope="site", cookie=cookie)
    assert as_written(result.items) == as_written(django_admin.truth("name", "sku", "price", "stock"))
    assert [
        one for one in asked_for(django_admin) if re.search("POST|logout|delete|/add/", " ".join(one))
    ] == []
    assert result.status == 0 and cookie.partition("=")[2] not in result.log


def test_djangos_search_leads_to_its_detail_pages(tmp_path, django_admin):
    detail = {"link": "url", "attributes": {"weight": "float?", "description": "string"}}
    spec = {"attributes": {"name": "string", "url": "url"}, "detail": detail}
    url, cookie = django_admin.url("/admin/shop/product/"), django_admin.log_in()
    result = crawl(tmp_path, spec=spec, url=url, query=["rattan desk", "zebra"], cookie=cookie, **PLAIN)
    truth = django_admin.truth("name", "url", "weight", "description")
    found = [one for one in truth if "rattan" in one["name"] and "desk" in one["name"]]
    # Django's links also hold the search that they were found by.
    items = [item | {"url": django_admin.url(urlsplit(item["url"]).path)} for item in result.items]
    assert found and as_written(items) == as_written(found)
    assert "q=zebra: the search found nothing" in result.log


def test_without_its_cookie_django_asks_for_one(tmp_path, django_admin):
    result = crawl(tmp_path, spec=PRODUCTS, url=django_admin.url("/"), scope="site", **PLAIN)
    assert (result.items, result.status) == ([], FAILED) and "--cookie" in result.log


def test_the_manuals_form_log_in_works(tmp_path, django_admin):
    spider = re.search(r"```python.*?\n(.*?)```", (ROOT / "docs" / "login.md").read_text("utf-8"), re.S)[1]
    spider = spider.replace("https://shop.example/login", django_admin.url("/admin/login/"))
    spider = spider.replace("https://shop.example/orders", django_admin.url("/admin/"))
    settings = {"MODEL_SCRAPER_SCOPE": "site", "MODEL_SCRAPER_RENDER": "never"}
    result = crawl(tmp_path, spider, user="viewer", password=PASSWORD, settings=settings)
    assert as_written(result.items) == as_written(django_admin.truth("name", "price"))
