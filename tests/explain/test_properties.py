"""Whatever a user does in a report, its table shows what its spec then gives."""

import json
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from random import Random

import pytest

from model_scraper import analyze
from tests.cli.command import DEMO
from tests.explain.pages import TWO_LISTS, URL, table
from tests.explain.reports import as_shown, report_of, table_of
from tests.generator import generate
from tests.support import shops

SEED = 1
STEPS = 14
NAMES = ["title", "link", "weight_kg", "old_price", "price", "rating", "2024", "sold_out", "__proto__", "a b"]

# Each takes a die and does one thing, by the report's own controls.
ACT = """([action, die, name]) => {
    const all = selector => [...document.querySelectorAll(selector)];
    const any = (found, turn = die) => found[turn % found.length];
    const press = id => document.getElementById(id)?.click();
    const open = () => any(all("#records thead button:not([aria-pressed=true])"), die >> 8)?.click();
    const column = () => {
        if (die % 2) press("more");
        any(all("#options :is(input, button.option)"), die >> 1)?.click();
    };
    const onPage = () => {
        const target = any([...frames[0].document.querySelectorAll("ms-text, img")]);
        if (!target) return;
        target.scrollIntoView();
        const { left, top, width, height } = target.getBoundingClientRect();
        const at = { clientX: left + (width * (die % 7 + 1)) / 8, clientY: top + height / 2, bubbles: true };
        target.dispatchEvent(new MouseEvent("click", at));
    };
    const rename = () => {
        const input = document.getElementById("name");
        if (input) Object.assign(input, { value: name }).dispatchEvent(new Event("input"));
    };
    const [lacking] = all("#records .lacking");
    const steps = {
        column: [open, column, () => press("optional")],
        click: [open, onPage],
        absent: [open, () => press("absent")],
        rename: [open, rename],
        add: [() => press("add"), die % 3 ? onPage : column, rename],
        list: [() => press("close"), () => any(all("#lists input"))?.click()],
        mend: [() => press("close"), () => press(`header-${lacking?.cellIndex - 1}`), () => press("absent")],
        undo: [() => press("undo")],
        revert: [() => any(all("#changes button"))?.click()],
    };
    steps[action].forEach(step => step());
    return document.getElementById("spec").textContent;
}"""
ACTIONS = {"column": 5, "click": 3, "absent": 2, "rename": 3, "add": 3, "list": 1, "undo": 1, "revert": 1}

SALES = shops.page(
    "".join(
        f'<div class="card"><h2><a href="/p/{n}">{p["name"]}</a></h2><p class="cost"><span class="now">'
        + (
            f"<del>${p['price'] + 20:.2f}</del></span> <b>${p['price']:.2f}</b>"
            if n in (2, 5)
            else f"${p['price']:.2f}</span>"
        )
        + f'</p><p class="facts">{300 + 45 * n} g | {n + 2} h | Shipping ${n % 3 + 4}.00</p>'
        + '<span class="badge">Sold out</span>' * (n % 3 == 1)
        + "</div>"
        for n, p in enumerate(shops.products(8))
    )
)
RATES = shops.page(
    table(
        ["Code", "Buy", "Sell", "Change"],
        [
            ("USD", "1.0712", "1.1034", "(0.2)"),
            ("GBP", "0.8420", "0.8731", "0.4"),
            ("CHF", "0.9311", "", "1"),
        ],
    )
)


def _comment(number, replies=""):
    votes = f'<span class="votes">{number * 7} points</span>' * (number != 1)
    words = f"I bought the {shops.products(1, number)[0]['name']} last year, and it still works well."
    return f'<li class="comment"><b class="author">reader{number}</b> {votes}<p>{words}</p>{replies}</li>'


THREAD = shops.page(
    f"<ul>{''.join(_comment(n, f'<ul>{_comment(n + 10)}</ul>' * (n % 2)) for n in range(1, 7))}</ul>"
)

DATA = {
    "meta": {"shop": "Alder & Co", "currency": "EUR"},
    "products": [
        p
        | {
            "tags": ["new", "oak"][: n % 3],
            "stock": {"count": n * 3, "sold_out": n % 2 == 0},
            "added": 1773057600 + n,
        }
        for n, p in enumerate(shops.products(6))
    ],
    "related": [{"title": p["name"], "cost": p["price"]} for p in shops.products(3, 20)],
}
FEED = "<?xml version='1.0'?><rss version='2.0'><channel><title>News</title>{}</channel></rss>".format(
    "".join(
        f"<item><title>{p['name']}</title><link>https://shop.example{p['url']}</link><category>Home</category>"
        f"<pubDate>0{n + 1} Mar 2026 10:00:00 GMT</pubDate></item>"
        for n, p in enumerate(shops.products(5))
    )
)


@dataclass
class Product:
    name: str
    price: Decimal
    link: str


RICH = {
    "attributes": {
        "name": "string",
        "link": "string",
        "price": "price",
        "was": {"type": "price", "optional": True, "greaterThan": "price"},
        "facts": {"attributes": {"weight_kg": "float", "duration": "int?"}},
        "sold_out": "bool",
        "badge": {"optional": True, "dontExtract": True},
    },
    "example": {"name": "Oak shelf", "facts": {"weight_kg": 1.0}},
    "key": "name",
    "detail": {"attributes": {"rating": "float?"}},
    "sites": {
        "example": {"attributes": {"was": "price?"}, "within": "main"},
        "https://www.shop.example/": {"attributes": {"name": {"css": "h2"}, "badge": {"absent": True}}},
        "other.example": {"attributes": {"price": {"css": "b"}}, "example": {"name": "Elm desk"}},
    },
}
OWN = {
    "ready spec": (Path(DEMO).read_text("utf-8"), "eshop"),
    "sales": (SALES, "name,price:price,currency:currency?,sold_out:bool"),
    "every key": (SALES, RICH),
    "item class": (TWO_LISTS, Product),
    "example": (RATES, {"example": {"code": "USD", "buy": 1.0, "sell": 1.11}}),
    "no records": (TWO_LISTS, "name,price:price,born:date"),
    "json": (json.dumps(DATA), "name,price:price,url:url,currency:currency?,count:int?"),
    "feed": (FEED, "news"),
    "thread": (THREAD, "author,text,votes:int?"),
}
SHAPES = ["cards", "lead", "grouped", "runs", "nested", "spans", "across", "state"]


def follow(tab, folder, html, spec, url, dice):
    report_of(tab, folder, html, spec, url)
    given = tab.text_content("#spec") or spec
    assert table_of(tab) == as_shown(analyze(html, given, url).records, given, url)
    specs = set()
    for _ in range(STEPS):
        [action] = dice.choices(list(ACTIONS), list(ACTIONS.values()))
        action = "list" if tab.is_hidden("#records") else action
        saved = tab.evaluate(ACT, [action, dice.getrandbits(24), dice.choice(NAMES)])
        if not saved:
            assert tab.is_disabled("#download") and tab.text_content("#problem")
            # Mending the one required attribute that no record has lets the walk go on.
            saved = tab.evaluate(ACT, ["mend", 0, ""])
        if saved:
            assert table_of(tab) == as_shown(analyze(html, saved, url).records, saved, url), saved
            specs.add(saved)
    assert len(specs) > 2
    return max(specs, key=len)


@pytest.mark.parametrize("name", OWN)
def test_the_table_is_what_the_spec_gives(tab, tmp_path, name):
    page, spec = OWN[name]
    dice = Random(f"{SEED} {name}")
    saved = follow(tab, tmp_path, page, spec, URL, dice)
    if name in ("every key", "example", "json"):
        follow(tab, tmp_path, page, json.loads(saved), URL, dice)  # a corrected spec is corrected again


@pytest.mark.parametrize("shape", SHAPES)
def test_the_table_is_what_the_spec_gives_on_any_layout(tab, tmp_path, shape):
    case = generate(SEED, shape)
    follow(tab, tmp_path, case.html, case.spec, case.url, Random(f"{SEED} {shape}"))
