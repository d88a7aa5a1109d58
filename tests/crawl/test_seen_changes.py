"""Watching: what changed in a record, which record is which, and the seen file's history."""

import json
import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from decimal import Decimal
from random import Random

import pytest
from scrapy import Request

from model_scraper.crawl.identity import Found
from model_scraper.crawl.list_state import ListState
from model_scraper.crawl.state.seen import Seen
from model_scraper.crawl.state.seen_change import REPORTED
from model_scraper.crawl.state.seen_file import VERSION
from model_scraper.crawl.state.seen_links import without_place
from model_scraper.crawl.state.store import LocalStore
from model_scraper.spec import Spec, SpecError
from tests.crawl.offline import Offline
from tests.crawl.tables import rows_of
from tests.project.test_compatibility import PRICES, restore
from tests.support.crawl import crawl
from tests.support.processes import ROOT
from tests.support.shops import SPEC, in_pages, listing, page, paged, products
from tests.support.site import Reply

RECORDS = products(12)
MARKED = {"MODEL_SCRAPER_MARK_CHANGES": True}


def query(file, statement, *values):
    with closing(sqlite3.connect(file)) as database:
        return database.execute(statement, values).fetchall()


def numbered(records, size=4):
    """The records in pages, with links that carry the page's number."""
    pages = enumerate(in_pages(records, size), 1)
    return [[record | {"url": f"{record['url']}?page={n}"} for record in some] for n, some in pages]


def test_a_shop_over_four_runs(tmp_path, site):
    logs = []

    def run(records, **routes):
        site.routes = paged("/all", numbered(records)) | routes
        job = {"spec": SPEC, "url": site.url("/all"), "seen": "seen.db", "settings": MARKED}
        result = crawl(tmp_path, **job, options=["-O", f"day-{len(logs) + 1}.xlsx"])
        logs.append(result.log)
        return [(item["record_status"], item["name"], item["record_changes"]) for item in result.items]

    stool, lamp = RECORDS[4] | {"price": 64.0}, RECORDS[1]
    shop = [*RECORDS[:4], stool, *RECORDS[5:]]
    assert run(shop) == [("new", record["name"], None) for record in shop]

    # The lamp is deleted, so the stool and another move up a page.
    shop[4] = stool | {"price": 59.0}
    cheaper = {"price": {"old": 64.0, "new": 59.0}}
    assert run(shop[:1] + shop[2:]) == [("changed", stool["name"], cheaper), ("gone", lamp["name"], None)]
    assert (
        "since the last run: 1 changed, 1 gone, 10 unchanged\n"
        f"    changed: {stool['name']}: price 64.00 -> 59.00\n    gone: {lamp['name']}\n"
    ) in logs[1]
    assert json.loads(rows_of(tmp_path / "day-2.xlsx")[0]["record_changes"]) == cheaper

    assert run(shop[:1] + shop[2:], **{"/all?page=2": Reply("Forbidden", status=403)}) == []
    assert "incomplete" in logs[2]

    assert run(shop) == [("new", lamp["name"], None)]

    history = query(tmp_path / "seen.db", "SELECT time, status, key, changes FROM history")
    days = sorted({time for time, *_ in history})
    assert sorted((days.index(time), *rest) for time, *rest in history) == [
        *sorted((0, "new", site.url(record["url"]), None) for record in shop),
        (1, "changed", site.url(stool["url"]), json.dumps(cheaper)),
        (1, "gone", site.url(lamp["url"]), None),
        (2, "new", site.url(lamp["url"]), None),
    ]
    (documented,) = re.findall(r"```sql.*?\n(.*?)```", (ROOT / "docs/watching.md").read_text("utf-8"), re.S)
    prices = query(tmp_path / "seen.db", re.sub("'https://.*?'", "?", documented), site.url(stool["url"]))
    assert prices == [(days[0], "new", 64), (days[1], "changed", 59)]


def test_a_record_of_two_lists_is_reported_once(tmp_path, site):
    def run(lamps, sale):
        site.routes = paged("/lamps", numbered(lamps)) | paged("/sale", numbered(sale, 8))
        spec = {**SPEC, "webpages": [site.url("/lamps"), site.url("/sale")]}
        result = crawl(tmp_path, spec=spec, seen="seen.db", settings=MARKED)
        assert result.stat("seen/gone") == result.column("record_status").count("gone")
        return sorted((item["record_status"], item["name"]) for item in result.items)

    assert run(RECORDS[:8], RECORDS[5:]) == sorted(("new", record["name"]) for record in RECORDS)
    cheaper = RECORDS[5] | {"price": 1.5}
    today = run([*RECORDS[1:5], cheaper, RECORDS[7]], [cheaper, RECORDS[0], *RECORDS[8:]])
    assert today == [("changed", cheaper["name"]), ("gone", RECORDS[6]["name"])]
    assert len(query(tmp_path / "seen.db", "SELECT * FROM history")) == len(RECORDS) + 2


class Watcher:
    """Runs on lists of records that need no page. A list in ``broken`` was not read to its end."""

    def __init__(self, file):
        self.file, self.day = file, 1_900_000_000

    def __call__(self, spec=SPEC, broken=(), lacks_detail=False, **lists):
        self.day += 86_400
        spec, store = Spec.load(spec), LocalStore()
        store.put("run", "began", self.day)
        fields = list(next(record for records in lists.values() for record in records))
        seen = Seen(self.file, store, spec, fields)
        states = {
            name: ListState.at_start(Request(f"https://shop.example/{name}"), "list", 0) for name in lists
        }
        changes = []
        for name, records in lists.items():
            found = [Found(record, "", 0, ("", None, None), lacks_detail) for record in records]
            changes += [c for some in in_pages(found, 4) for c in seen.compare(states[name], some)]
        for name in lists.keys() - set(broken):
            changes += seen.gone(states[name], [states[other] for other in broken])
        changes = [change for change in changes if change.status in REPORTED]
        for change in changes:
            seen.deliver(change)
        for _ in range(2):  # as two workers with one file do
            seen.save()
        seen.close()
        store.close()
        once = {change.identity: change for change in changes}.values()
        return sorted((c.status, c.row.record["name"], *(c.differences or ())) for c in once)


@pytest.fixture
def watch(tmp_path):
    return Watcher(tmp_path / "seen.db")


def item(name, price=5, url=None, **more):
    return {
        "name": name,
        "price": Decimal(price),
        "url": f"https://shop.example{url or '/p/' + name}",
        **more,
    }


OAK, ELM, ASH = map(item, ("oak", "elm", "ash"))


@pytest.mark.parametrize(
    ("link", "plain"),
    [
        ("/p/7?page=2&utm_source=x", "/p/7"),
        ("/p/7?p=3&colour=red&pos=12#position=3", "/p/7?colour=red"),
        ("/item.php?id=7&start=40&back=%2Flist", "/item.php?id=7"),
        ("/admin/book/7/change/?_changelist_filters=p%3D2", "/admin/book/7/change/"),
        ("/p/7?ref=list-page-2", "/p/7"),
        ("/shop/page/2/oak-lamp", "/shop/oak-lamp"),
        ("/collections/sale/products/oak-lamp?variant=3", "/products/oak-lamp?variant=3"),
        *((link, link) for link in ("/index.php?page=12", "/blog/?p=123", "/page/12", "/category/lamps")),
        *((link, link) for link in ("/p?ref=99", "/ann/dotfiles", "/#/lamp", "/p/7#red")),
    ],
)
def test_a_link_without_its_place(link, plain):
    assert without_place(f"https://shop.example{link}") == f"https://shop.example{plain}"


def test_a_page_number_that_names_the_record_stays(watch):
    plates = [item("plate", url=f"/atlas?page={n}") for n in range(4)]
    watch(all=plates[:3])
    assert watch(all=plates) == [("new", "plate")]
    assert watch(all=[*plates, item("index", url="/atlas?page=9")]) == [("new", "index")]


def test_a_record_may_move_and_change_at_once(watch):
    watch(new=[item("oak", url="/collections/new/products/oak"), ELM], sale=[ASH])
    moved = item("oak", 4, "/collections/sale/products/oak?page=2")
    assert watch(new=[ELM], sale=[ASH, moved]) == [("changed", "oak", "price")]
    assert watch(new=[ELM], sale=[ASH]) == [("gone", "oak")]
    assert query(watch.file, "SELECT status FROM history WHERE key LIKE '%/products/oak'") == [
        ("new",),
        ("changed",),
        ("gone",),
    ]


def test_a_record_is_not_gone_while_a_list_that_broke_off_may_have_it(watch):
    watch(all=[OAK, ELM], sale=[ASH, OAK])
    assert watch(all=[ELM], sale=[ASH], broken=["sale"]) == []
    assert watch(all=[ELM], sale=[ASH]) == [("gone", "oak")]


def test_a_list_that_is_no_longer_watched_hides_nothing(watch):
    watch(old=[OAK, ELM])
    assert watch(all=[OAK, ELM]) == []
    assert watch(all=[ELM]) == [("gone", "oak")]
    assert watch(all=[OAK, ELM]) == [("new", "oak")]
    assert watch(all=[item("oak", 4), ELM]) == watch(all=[OAK, ELM]) == [("changed", "oak", "price")]


def test_jobs_with_a_list_each_report_a_change_once(watch):
    watch(all=[OAK])
    assert watch(sale=[OAK]) == []
    assert (watch(all=[item("oak", 4)]), watch(sale=[item("oak", 4)])) == ([("changed", "oak", "price")], [])
    assert watch(sale=[OAK]) == [("changed", "oak", "price")]


def test_lists_that_share_keys_keep_their_own_values(watch):
    spec = {"attributes": {"name": "string", "rate": "float"}, "key": "name"}
    north, south = ([{"name": "USD", "rate": rate}] for rate in (1.1, 1.2))
    watch(spec, north=north)
    assert watch(spec, south=south) == [("new", "USD")]
    assert watch(spec, north=north) == watch(spec, south=south) == []


def test_records_that_share_a_link_are_each_held_against_their_own(watch):
    small, large, huge = (item(name, price, "/p/1") for name, price in (("S", 5), ("L", 7), ("XL", 9)))
    watch(all=[small, large])
    dearer = large | {"price": Decimal(8)}
    assert watch(all=[dearer, huge, small]) == [("changed", "L", "price"), ("new", "XL")]
    assert watch(all=[dearer, huge]) == [("gone", "S")]


def test_attributes_that_are_left_out_of_the_comparison(watch):
    attributes = {"rank": "int", "name": "string", "price": "price"}
    spec = {"attributes": attributes, "ignoreChanges": "rank"}
    assert Spec.load(spec).fingerprint == Spec.load({"attributes": attributes}).fingerprint

    def ranked(*names):
        return [{"rank": rank, "name": name, "price": Decimal(5)} for rank, name in enumerate(names)]

    watch({"attributes": attributes}, all=ranked("oak", "elm", "ash"))
    assert watch(spec, all=ranked("elm", "ash")) == [("gone", "oak")]
    dearer = [ranked("ash")[0] | {"price": Decimal(6)}, *ranked("ash", "elm")[1:]]
    assert watch(spec | {"key": "name"}, all=dearer) == [("changed", "ash", "price")]
    with pytest.raises(SpecError, match=r'ignoreChanges.*Did you mean "rank"'):
        Spec.load(spec | {"ignoreChanges": ["ranks"]})


def test_a_string_that_is_named_as_a_link_is_the_key(watch):
    watch("name,price:price,url", all=[OAK])
    assert watch("name,price:price,url", all=[item("oak", 4)]) == [("changed", "oak", "price")]


def test_a_change_while_the_detail_page_fails_is_reported_once(watch):
    spec = {**SPEC, "detail": {"attributes": {"sku": "string"}}}
    watch(spec, all=[item("oak", sku="007")])
    assert watch(spec, all=[item("oak", 4, sku=None)], lacks_detail=True) == [("changed", "oak", "price")]
    assert watch(spec, all=[item("oak", 4, sku="007")]) == []


@pytest.mark.parametrize("seed", range(10))
def test_any_days_give_exactly_their_changes(watch, seed):
    random, before, count = Random(seed), {}, 0
    for _ in range(8):
        prices = {f"lamp-{n}": random.choice((5, 5, 6)) for n in range(14) if random.random() < 0.8}
        names = {"all": [], "sale": []}
        for name in random.sample(sorted(prices), len(prices)):
            for title in random.choice((["all"], ["sale"], ["all", "sale"])):
                names[title].append(name)
        lists = {
            title: [item(name, prices[name], f"/p/{name}?page={at // 4}") for at, name in enumerate(some)]
            for title, some in names.items()
        }
        expected = [
            *(
                ("changed", name, "price")
                for name in prices
                if before.get(name, prices[name]) != prices[name]
            ),
            *(("gone", name) for name in before.keys() - prices.keys()),
            *(("new", name) for name in prices.keys() - before.keys()),
        ]
        assert watch(**lists) == sorted(expected)
        before, count = prices, count + len(expected)
    assert query(watch.file, "SELECT count(*) FROM history") == [(count,)]


def test_a_file_of_format_1_is_migrated_whole(watch):
    restore("seen-format-1.sql", watch.file)
    stored = "SELECT scope, key, digest, record, noted FROM records"
    before = query(watch.file, stored)
    shop = [item(name, price, f"/{name.split()[0]}?page=2") for name, price in PRICES.items()]

    assert watch(other=[OAK]) == [("new", "oak")]
    assert query(watch.file, "PRAGMA user_version") == [(VERSION,)]
    assert watch(all=shop) == []
    assert set(before) < set(query(watch.file, stored))

    shop[0]["price"] = Decimal(80)
    assert watch(all=shop[:3]) == [("changed", "Oak shelf", "price"), ("gone", "Ash bench")]
    past = "SELECT date(time), json_extract(record, '$.price') FROM history WHERE key = ? ORDER BY time"
    assert query(watch.file, past, "https://shop.example/Oak") == [("2026-12-25", 89), ("2030-03-20", 80)]


def test_a_record_of_format_1_may_have_moved_to_another_list(watch):
    restore("seen-format-1.sql", watch.file)
    shop = [item(name, price, f"/{name.split()[0]}") for name, price in PRICES.items()]
    assert watch(sale=shop[:1], all=shop[1:]) == []


def test_a_row_that_format_1_left_behind_is_no_gone_record(watch):
    restore("seen-format-1.sql", watch.file)
    with closing(sqlite3.connect(watch.file)) as database, database:
        database.execute(
            "INSERT INTO records SELECT scope, 'k', 'd', replace(record, '?', '?page=2&'), noted - 86400"
            " FROM records WHERE record LIKE '%Oak%'"
        )
    assert watch(all=[item(name, price, f"/{name.split()[0]}") for name, price in PRICES.items()]) == []


def test_an_item_class_gets_the_changes(tmp_path):
    @dataclass
    class Product:
        name: str
        price: Decimal
        url: str
        record_changes: dict | None = None

    for price in (6, 7):
        with Offline(Product, SEEN=tmp_path / "s", MARK_CHANGES=True) as spider:
            html = page(listing([RECORDS[0] | {"price": price}, *RECORDS[1:]]))
            items = spider.records("https://a.example/", html)
    assert [item.record_changes for item in items] == [{"price": {"old": 6, "new": 7}}]
