import json

import pytest
from scrapy.http import TextResponse

from model_scraper import next_page
from tests.support.crawl import crawl
from tests.support.site import Reply, Site

API = "https://api.example/lamps"
ROWS = [{"id": n, "name": f"Lamp {n}", "next": f"/lamps/{n + 1}", "pages": 300} for n in range(10)]

# What stands beside the records, the page's query, and the next page's query or None.
CASES = [
    ({"next": f"{API}?p=2", "previous": None}, "", "?p=2"),
    ({"links": {"self": API, "next": {"href": "/lamps?x=2"}}}, "", "?x=2"),
    ({"links": [{"rel": "self", "href": API}, {"rel": "next", "href": "?x=2"}]}, "", "?x=2"),
    ({"@odata.nextLink": f"{API}?$skip=10"}, "", "?$skip=10"),
    ({"next": "10", "next_url": f"{API}?_next=10"}, "", "?_next=10"),
    ({"next": None, "count": 30}, "?page=3", None),
    ({"next": "file:///lamps.json"}, "", None),
    ({"nextEpisode": "/episodes/2"}, "", None),
    ({"meta": {"next_cursor": "a+b/="}}, "?token=own&q=a+b", "?token=own&q=a+b&cursor=a%2Bb%2F%3D"),
    ({"next_cursor": "/w=="}, "", "?cursor=%2Fw%3D%3D"),
    ({"next_cursor": "b"}, "?start_cursor=a", "?start_cursor=b"),
    ({"next_cursor": "b", "has_more": False}, "", None),
    ({"response_metadata": {"next_cursor": ""}}, "?cursor=a", None),
    ({"nextPageToken": "b"}, "?pageToken=a", "?pageToken=b"),
    ({"NextToken": "b"}, "", "?NextToken=b"),
    ({"nextCursorMark": "a"}, "?cursorMark=a", None),
    ({"pageInfo": {"hasNextPage": True, "endCursor": "b"}}, "", "?after=b"),
    ({"after": "t3_b", "before": None}, "", "?after=t3_b"),
    ({"offset": "itr1/rec2"}, "", "?offset=itr1%2Frec2"),
    ({"continue": {"apcontinue": "B", "continue": "-"}}, "?list=a", "?list=a&apcontinue=B&continue=-"),
    ({"pagination": {"current_page": 1, "next_page": 2}}, "", "?page=2"),
    ({"next_offset": 10}, "?limit=10", "?limit=10&offset=10"),
    ({"page": 1, "total_pages": 3}, "?q=a", "?q=a&page=2"),
    ({"meta": {"current_page": "2", "last_page": "3"}}, "?page%5Bnumber%5D=2", "?page%5Bnumber%5D=3"),
    ({"page": 3, "total_pages": 3}, "?page=3", None),
    ({"page": 0, "nbPages": 2, "nbHits": 12}, "", "?page=1"),
    ({"page": 0, "nbPages": 1, "nbHits": 10}, "", None),
    ({"number": 1, "totalPages": 2, "last": True}, "?page=1", None),
    ({"pageNumber": 2, "pageSize": 10, "totalCount": 21}, "?pageNumber=2", "?pageNumber=3"),
    ({"page": 2, "per_page": 10, "total": 20}, "?page=2", None),
    ({"total": 25, "skip": 0, "limit": 10}, "", "?skip=10"),
    ({"total": 25, "offset": 10, "limit": 500}, "?offset=10&limit=500", "?offset=20&limit=500"),
    ({"numFound": 20, "start": 10}, "?start=10", None),
    ({"totalResults": 21, "startIndex": 11}, "?startIndex=11", "?startIndex=21"),
    ({"total": 25}, "?limit=10", "?limit=10&offset=10"),
    ({"has_more": True}, "", "?page=2"),
    ({}, "?page=4", "?page=5"),
    ({}, "?from=2020", None),
    ({"title": "A book", "pages": 300}, "", None),
    ({"count": 10, "author": {"pages": 9, "page": 1}}, "", None),
]


@pytest.mark.parametrize(("beside", "query", "onward"), CASES, ids=[str(case[0]) + case[1] for case in CASES])
def test_the_next_page(beside, query, onward):
    assert next_page(json.dumps({"lamps": ROWS, **beside}), API + query) == (onward and API + onward)


@pytest.mark.parametrize(
    ("headers", "query", "onward"),
    [
        ({"Link": f'<{API}?a=1,2>; rel="prev", <{API}?a=3,4>; title="x"; rel="next"'}, "", "?a=3,4"),
        ({"Link": [f"<{API}>; rel=first", "</lamps?b=2>; rel=next"]}, "", "?b=2"),
        ({"Link": f'<{API}?page=2>; rel="prev"'}, "?page=3", None),
        ({"X-WP-Total": "12", "X-WP-TotalPages": "2", "X-RateLimit-Total": "9"}, "", "?page=2"),
        ({"X-Total-Count": "20"}, "?_page=2", None),
    ],
)
def test_the_next_page_by_headers(headers, query, onward):
    response = TextResponse(API + query, body=json.dumps(ROWS).encode(), headers=headers)
    assert next_page(response) == (onward and API + onward)


@pytest.mark.parametrize(
    ("page", "query", "onward"),
    [
        ("<feed><link rel='next' href='?x=2'/><entry><link rel='next' href='/no'/></entry></feed>",
         "", "?x=2"),
        ("<rss xmlns:a='urn:a'><channel><a:link rel='next' href='?x=2'/>"
         "<item><title>A</title></item></channel></rss>", "", "?x=2"),
        ("<feed xmlns:o='urn:o'><o:totalResults>5</o:totalResults><o:startIndex>0</o:startIndex>"
         "<entry><id>1</id></entry><entry><id>2</id></entry></feed>", "?start=0", "?start=2"),
        ("<OAI-PMH><ListRecords><record><id>1</id></record><record><id>2</id></record>"
         "<resumptionToken cursor='0'>b</resumptionToken></ListRecords></OAI-PMH>",
         "?verb=ListRecords&set=a", "?verb=ListRecords&resumptionToken=b"),
    ],
)  # fmt: skip
def test_the_next_page_of_xml(page, query, onward):
    assert next_page(page, API + query) == API + onward


def lamps(kind, start, stop=25):
    return [{"name": f"{kind} {n}", "price": n + 0.5} for n in range(start, min(start + 10, stop))]


def number(visit, name, default=0):
    return int(visit.query.get(name, default))


def by_cursor(visit, kind="cursor"):
    at = number(visit, "cursor")
    return {"items": lamps(kind, at), "next_cursor": str(at + 10) if at < 20 else None}


FACETS = [{"name": "Cheap", "price": 1}, {"name": "Dear", "price": 2}]
WHOLE = {
    "cursor": by_cursor,
    "offset": lambda v: {
        "total": 25,
        "offset": number(v, "offset"),
        "lamps": lamps("offset", number(v, "offset")),
    },
    "zero": lambda v: {"page": number(v, "page"), "pages": 3, "hits": lamps("zero", 10 * number(v, "page"))},
    "bare": lambda v: lamps("bare", 10 * number(v, "page") - 10),
    "always": lambda v: {"next": f"?at={number(v, 'at') + 10}", "data": lamps("always", number(v, "at"))},
}
BROKEN = {
    "short": lambda v: {"total": 25, "next": None, "items": lamps("short", 0)},
    "deaf": lambda v: {"next_cursor": v.query.get("cursor", "") + "a", "items": lamps("deaf", 0)},
    "stuck": lambda v: {"has_more": True, "next": "/stuck", "items": lamps("stuck", 0)},
    "error": lambda v: {"error": "Slow down", "items": []} if v.query else by_cursor(v, "error"),
    "cut": lambda v: Reply('{"items": [{"name": "cut 10", "pri') if v.query else by_cursor(v, "cut"),
    "other": lambda v: {"ranges": FACETS} if v.query else by_cursor(v, "other"),
}


def crawled(tmp_path, apis):
    with Site({f"/{name}": api for name, api in apis.items()}) as site:
        urls = [site.url(f"/{name}" + "?page=1" * (name == "bare")) for name in apis]
        (tmp_path / "urls.txt").write_text("\n".join(urls))
        return crawl(tmp_path, spec="name,price:price", urls=tmp_path / "urls.txt")


def test_lists_that_show_their_end_are_whole(tmp_path):
    result = crawled(tmp_path, WHOLE)
    assert sorted(result.column("name")) == sorted(f"{kind} {n}" for kind in WHOLE for n in range(25))
    assert result.status == 0 and "WARNING" not in result.log


def test_any_other_list_broke_off_and_keeps_what_was_read(tmp_path):
    result = crawled(tmp_path, BROKEN)
    assert sorted(result.column("name")) == sorted(f"{kind} {n}" for kind in BROKEN for n in range(10))
    assert result.stat("broke_off") == len(BROKEN)
    assert "the site says it has 25 entries, and 10 were read" in result.log
