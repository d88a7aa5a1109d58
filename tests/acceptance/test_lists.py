"""From a list's address and a spec of plain names and types, every record comes once and is right."""

from tests.acceptance.software.truth import as_written
from tests.support.crawl import crawl


def check(folder, software, target, spec, records=None, **options):
    names = [attribute.partition(":")[0] for attribute in spec.split(",")]
    truth = [{name: record[name] for name in names} for record in records or software.records]
    result = crawl(folder, spec=spec, url=software.url(target), **options)
    for item in filter(lambda item: "url" in item, result.items):
        item["url"] = item["url"].partition("?")[0]  # Django's links remember the list's page
    assert as_written(result.items) == as_written(truth)


def test_a_table_in_datasette(datasette, tmp_path):
    spec = (
        "id:int,title,author,isbn,genre,publisher,published:date,pages:int?,price:price,in_print:bool,url:url"
    )
    check(tmp_path, datasette, "/library/books", spec)


def test_a_required_value_that_some_rows_lack_leaves_those_out(datasette, tmp_path):
    whole = [book for book in datasette.records if book["pages"] is not None]
    check(tmp_path, datasette, "/library/books", "title,author,pages:int,price:float", whole)


def test_a_list_in_djangos_admin(django_admin, tmp_path):
    spec = "name,sku,category,price:price,stock:int,available:bool,released:date?,url:url"
    settings = {
        "COOKIES_ENABLED": False,
        "DEFAULT_REQUEST_HEADERS": {"Cookie": django_admin.log_in("editor")},
    }
    check(tmp_path, django_admin, "/admin/shop/product/", spec, settings=settings)


def test_the_front_pages_of_a_pelican_blog(pelican, tmp_path):
    check(tmp_path, pelican, "/", "title,date:date,author,category,tags:string[]?,url:url")


def test_the_archive_of_a_pelican_blog(pelican, tmp_path):
    check(tmp_path, pelican, "/archives.html", "title,date:date,url:url")


def test_a_category_of_a_pelican_blog(pelican, tmp_path):
    travel = [post for post in pelican.records if post["category"] == "Travel"]
    check(tmp_path, pelican, "/category/travel.html", "title,url:url", travel)
