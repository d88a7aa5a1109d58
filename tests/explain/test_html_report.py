"""The HTML report, in Chromium."""

import json
from html import escape, unescape

import pytest

from model_scraper.document import Document
from model_scraper.explain.assets import Assets
from model_scraper.explain.css import StyleSheet
from model_scraper.explain.document import html_report
from tests.cli.command import DEMO, QUICK, SHORT, run
from tests.explain.pages import GOODS, URL, explained, table
from tests.explain.reports import marked, opened, report_of
from tests.support import shops
from tests.support.site import Reply, Site

DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'


def test_the_demo_shops_report(tab, tmp_path):
    assert run(tmp_path, "explain", "eshop", DEMO, "--html", "report.html").returncode == 0
    asked = []
    tab.on("request", lambda request: asked.append(request.url))
    page = opened(tab, tmp_path / "report.html")
    assert [url for url in asked if not url.startswith("data:")] == [tab.url]

    cards = page.locator("[data-report-record]")
    assert cards.count() == tab.locator("#records tbody tr").count() == 8
    assert cards.evaluate_all("all => all.every(card => getComputedStyle(card).outlineStyle !== 'none')")
    assert page.evaluate("getComputedStyle(document.querySelector('.grid')).display") == "grid"
    assert page.evaluate("document.images.length === 8 && [...document.images].every(i => i.naturalWidth)")

    colours = "all => Object.fromEntries(all.map(e => [e.textContent, getComputedStyle(e).backgroundColor]))"
    names = tab.locator("#records .name").evaluate_all(colours)
    values = marked(page)
    assert len(set(names.values())) == 6
    assert [values[text] for text in ("Burr Hand Grinder", "64.00", "79.00")] == [
        names[name] for name in ("name", "price", "old_price")
    ]

    chosen, in_view = page.locator("[data-report-chosen]"), "e => e.getBoundingClientRect().top < innerHeight"
    assert not cards.nth(7).evaluate(in_view)
    tab.click("#records tbody tr:nth-child(8)")
    assert "Cappuccino" in chosen.inner_text() and chosen.evaluate(in_view)
    tab.keyboard.press("ArrowUp")
    assert "Teapot" in chosen.inner_text()
    cards.nth(2).locator("h2").click()
    assert "Porcelain Dripper" in tab.inner_text("#records tr[aria-current]")


def test_it_runs_no_script_loads_nothing_and_keeps_text_as_text(tab, site, tmp_path):
    name = '</td></iframe>"><img src=x onerror=alert(1)> &amp; Co'
    products = [{**p, "name": f"{name} {p['name']}"} for p in shops.products(6)]
    at = site.url
    run_it = "parent.ran = true"
    active = f"""
        <meta http-equiv="refresh" content="900;url={at("/refresh")}">
        <link rel="prefetch" href="{at("/prefetch")}"><link rel="stylesheet" href="/look.css">
        <style>p {{ background: image-set("{at("/set.png")}" 1x) }}</style>
        <script>{run_it}</script><script src="{at("/own.js")}"></script>
        <img id="dot" data-src="/dot.svg" src="/blank.gif"><img src="{at("/gone.png")}" onerror="{run_it}">
        <svg onload="{run_it}"><image href="{at("/svg.png")}"/><script>{run_it}</script></svg>
        <iframe src="{at("/frame")}"></iframe><object data="{at("/object")}"></object>
        <video poster="{at("/poster.png")}"></video><p style="background: url({at("/back.png")})">Hello</p>
        <p><a id="away" href="{at("/away")}" onclick="{run_it}">Away</a></p>
        <form action="{at("/form")}"><button id="send">Send</button></form>
        <p data-report-record="0">Not one</p>"""
    site.routes |= {
        "/": shops.page(shops.listing(products) + active),
        "/look.css": Reply(
            '@import "more.css"; body { background: url(/body.png) }', headers={"Content-Type": "text/css"}
        ),
        "/more.css": Reply("h1 { color: rgb(1, 2, 3) } </style><b>", headers={"Content-Type": "text/css"}),
        "/dot.svg": Reply(DOT, headers={"Content-Type": "image/svg+xml"}),
    }
    done = run(tmp_path, "explain", SHORT, at("/"), "--html", "report.html", "--render", "never", *QUICK)
    assert done.returncode == 0
    site.visits.clear()

    page = opened(tab, tmp_path / "report.html")
    page.click("#away")
    page.click("#send")
    tab.wait_for_load_state("networkidle")
    assert site.visits == [] and tab.evaluate("window.ran") is None and page.url == "about:srcdoc"
    assert page.locator("script, iframe, object, [onerror], [onload], [onclick], a[href]").count() == 0
    assert tab.locator("img").count() == 0 and page.locator("[data-report-record]").count() == 6
    assert tab.get_attribute("#records td", "title") == products[0]["name"]
    assert products[0]["name"] in marked(page)
    assert page.evaluate("getComputedStyle(document.querySelector('h1')).color") == "rgb(1, 2, 3)"
    assert page.evaluate("document.querySelector('#dot').naturalWidth") == 9


def test_records_that_are_no_element_are_shown_too(tab, tmp_path):
    products = shops.products(6)
    lines = "".join(f"<b>{escape(p['name'])}</b> ${p['price']:.2f}<br>" for p in products)
    turned = [
        ["Price", *(f"${p['price']:.2f}" for p in products)],
        ["Weight", *(f"{n} kg" for n in range(2, 8))],
    ]
    pages = {
        "lines": f"<div>{lines}</div>",
        "columns": table(["Name", *(p["name"] for p in products)], turned),
        "json": f'<script type="application/json">{json.dumps(products)}</script>',
    }
    for kind, body in pages.items():
        explanation = explained(shops.page(body), "name,price:price")
        (file := tmp_path / f"{kind}.html").write_text(
            html_report(explanation, Assets(explanation.page)), "utf-8"
        )
        page = opened(tab, file)
        tab.click("#records tbody tr:nth-child(3)")
        name, price = marked(page, "[data-report-chosen]")
        assert (name, float(price)) == (products[2]["name"], products[2]["price"]), kind


@pytest.mark.parametrize("html", ["", shops.page("<p>Closed.</p>"), "<div>" * 900 + "Deep"], ids=len)
def test_a_report_without_records_says_why(tab, tmp_path, html):
    report_of(tab, tmp_path, html, GOODS, URL)
    assert "Why there are no records" in tab.inner_text("main") and tab.is_disabled("#download")


def test_only_a_saved_pages_own_folder_is_read(tmp_path):
    markup = (
        '<img src="a.png"><img src="../b.png"><img src="file:///c.png"><img src="https://shop.example/d.png">'
    )
    assert Assets(Document.of(markup, (tmp_path / "p.html").as_uri())).wanted_pictures() == [
        (tmp_path / "a.png").as_uri()
    ]
    assert not any(
        url.startswith("file:")
        for url in Assets(Document.of(markup, "https://shop.example/")).wanted_pictures()
    )


def test_the_users_headers_stay_with_the_pages_origin(site, tmp_path):
    with Site(
        {"/look.css": Reply("p { color: red }", headers={"Content-Type": "text/css"}), "*": DOT}
    ) as other:
        foreign = f'<link rel="stylesheet" href="{other.url("/look.css")}"><img src="/moved.svg">'
        site.routes |= {
            "/": shops.page(shops.listing(shops.products(6)) + foreign),
            "/moved.svg": Reply(status=302, headers={"Location": other.url("/dot.svg")}),
        }
        headers = 'DEFAULT_REQUEST_HEADERS={"Authorization": "Bearer made-up", "X-Key": "made-up"}'
        run(tmp_path, "explain", SHORT, site.url(), "--html", "report.html", "-s", headers, *QUICK)
    assert {visit.path for visit in other.visits} == {"/robots.txt", "/look.css", "/dot.svg"}
    assert not any("made-up" in str(visit.headers) for visit in other.visits)
    assert all(visit.headers["X-Key"] for visit in site.visits)


def test_a_password_or_key_in_the_url_reaches_no_report(site, tmp_path):
    key = "api_key=s3cret" + "0" * 80
    site.routes["/"] = shops.page(shops.listing(shops.products(6))).replace('href="/', f'href="/?{key}&amp;')
    url = site.url(f"/?{key}").replace("//", "//ann:s3cret@")
    done = run(tmp_path, "explain", "name,price:price,url:url", url, "--html", "report.html", *QUICK)
    report = (tmp_path / "report.html").read_text("utf-8")
    assert done.returncode == 0 and "api_key=REDACTED" in report and "s3cret" not in report


def test_what_nobody_sees_stays_out_of_the_report():
    products = shops.products(6)
    unseen = """<style>[data-state=open], [data-key] { color: red } td::before { content: attr(data-label) }
        /* s3cret */ p { background: url("/a.png?key=s3cret") }</style>
        <form data-state="open" data-key="s3cret" data-token="s3cret" data-label="Size">
        <input type="hidden" value="s3cret"><input type="password" value="s3cret">
        <input value="s3cret" hidden>
        <textarea hidden>s3cret</textarea><span style="display: none">s3cret</span>
        <svg data-token="s3cret"><path style="fill: url(/s3cret)"/></svg><input type="submit" value="Send">"""
    state = json.dumps({"session": {"token": "s3cret"}, "products": products})
    reports = [
        html_report(explanation, Assets(explanation.page))
        for body in (shops.listing(products) + unseen, f'<script type="application/json">{state}</script>')
        for explanation in [explained(shops.page(body), "name,price:price")]
    ]
    assert all("s3cret" not in report and "ms-text data" in report for report in reports)
    assert all(kept in unescape(reports[0]) for kept in ('"open"', 'data-key=""', '"Size"', '"Send"'))


@pytest.mark.parametrize(
    "css",
    [
        "p { background: url(/away) }",
        "p { background: URL( '/away(1).png' ) }",
        "p { background: \\75rl(/away) }",
        '@media screen { p { background: image-set("/away" 1x) } }',
        "/* /away */ p { background: url(/away it) }",
        "p " + "{" * 3000 + "url(/away)",
    ],
    ids=len,
)
def test_no_url_is_left_in_a_style_sheet(css):
    rules = StyleSheet.parse(css).rules
    assert "p {" in rules and "away" not in rules


def test_an_import_stands_in_place_under_its_media_query():
    own = """<style>@import url("a;b.css") print; /* @import "c.css"; */ q { content: "url(x)" }</style>"""
    assets = Assets(Document.of(own, "https://shop.example/"))
    assert assets.wanted_sheets() == ["https://shop.example/a;b.css"]
    assets.add_sheets({"https://shop.example/a;b.css": '@import "a;b.css"; p { color: red }'})
    assert assets.wanted_sheets() == []
    assert assets.style_sheets() == ['@media print {\np { color: red }\n}\nq { content: "url(x)" }']
