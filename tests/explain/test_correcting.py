"""Correcting a result in the HTML report, as a user does it in Chromium."""

import json

import pytest

from model_scraper import analyze, extract
from model_scraper.document.tree import ROWS_TYPE
from tests.cli.command import QUICK, run
from tests.explain.pages import GOODS, TWO_LISTS, URL, explained
from tests.explain.reports import marked, opened, report_of, table_of
from tests.support import shops
from tests.support.crawl import crawl

PLACES = ["Kilnsey", "Hebden", "Arncliffe", "Litton", "Buckden"]
MAKERS = ["Ada Brook", "Ben Shaw", "Cy Dunn", "Di Eaves"]


def goods(count, first=0):
    return [
        product | {"place": PLACES[number % 5], "maker": MAKERS[number % 4], "reviews": 11 + 3 * number}
        for number, product in enumerate(shops.products(count, first), first)
    ]


def cards(products):
    """The class says "price" of the amount without tax, and nothing of the one that is paid."""
    card = (
        '<li class="card"><h2><a href="{url}">{name}</a></h2><p class="meta">🏭 {maker} | {place}</p>'
        '<p class="stars">{reviews} reviews</p><p class="price">${net:.2f}</p><p class="b7">{cost}</p></li>'
    )
    struck = {product["url"]: f"<del>${product['was']}</del> " for product in products if "was" in product}
    items = (
        card.format(**p, net=p["price"] / 1.2, cost=f"{struck.get(p['url'], '')}${p['price']:.2f}")
        for p in products
    )
    return f'<h3>Homeware</h3><ul class="cards">{"".join(items)}</ul>'


SHOP = shops.page(cards(goods(6)))


@pytest.fixture
def tab(tab):
    tab.set_viewport_size({"width": 1200, "height": 800})
    return tab


def column(tab, name):
    return [row.get(name) for row in table_of(tab)]


def attribute(tab, name):
    tab.locator("#records").get_by_role("button", name=name, exact=True).click()


def point_at(tab, page, words, edge=0.5):
    """Where some words of the page lie in the window."""
    find = """([words, edge]) => {
        const text = [...document.querySelectorAll("ms-text")].find(e => e.textContent.includes(words));
        const range = document.createRange(), at = text.textContent.indexOf(words);
        range.setStart(text.firstChild, at);
        range.setEnd(text.firstChild, at + words.length);
        const box = range.getBoundingClientRect();
        return [box.left + box.width * edge, box.top + box.height / 2];
    }"""
    (x, y), frame = page.evaluate(find, [words, edge]), tab.locator("iframe").bounding_box()
    return frame["x"] + x, frame["y"] + y


def drag(tab, start, end):
    """Playwright's own drag waits for a timer in each frame, and the page's copy runs none."""
    session = tab.context.new_cdp_session(tab)
    for kind, (x, y) in (("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end)):
        event = {"type": kind, "x": x, "y": y, "button": "left", "buttons": 1, "clickCount": 1}
        session.send("Input.dispatchMouseEvent", event)


def saved(tab):
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download spec").click()
    return download.value.path().read_text("utf-8")


def test_a_column_that_is_corrected_by_clicks_is_right_on_three_pages(tab, site, tmp_path):
    products = goods(18)
    products[14]["was"] = 420  # the first page has no sale
    for number, some in enumerate(shops.in_pages(products, 6), 1):
        site.routes[f"/list/{number}"] = shops.page(cards(some), f"/list/{number + 1}" * (number < 3))
    (tmp_path / "shop.json").write_text(json.dumps(GOODS | {"webpages": [site.url("/list/1")]}))
    assert run(tmp_path, "explain", "shop.json", "--html", "report.html", *QUICK).returncode == 0

    page, right = opened(tab, tmp_path / "report.html"), [f"{p['price']:.2f}" for p in products[:6]]
    assert column(tab, "price") != right
    attribute(tab, "price")
    page.get_by_text(f"${right[1]}").click()
    assert column(tab, "price") == right and set(right) <= set(marked(page))
    assert "price is read from p.b7" in tab.inner_text("#changes")
    (tmp_path / "corrected.json").write_text(saved(tab), "utf-8")

    result = crawl(tmp_path, spec="corrected.json")
    wanted = [{name: product[name] for name in GOODS["attributes"]} for product in products]
    assert result.items == shops.as_found(wanted, site)


def test_a_piece_of_a_text_and_a_heading_can_be_chosen(tab, tmp_path):
    page = report_of(tab, tmp_path, SHOP, "name,zorp:string?,quux:string?", URL)
    attribute(tab, "zorp")
    drag(tab, point_at(tab, page, "Hebden", 0.02), point_at(tab, page, "Hebden", 0.98))
    attribute(tab, "quux")
    page.get_by_text("Homeware").click()
    later = extract(shops.page(cards(goods(4, 20))), saved(tab), URL)
    assert column(tab, "zorp") == [product["place"] for product in goods(6)]
    assert [(r["zorp"], r["quux"]) for r in later] == [(p["place"], "Homeware") for p in goods(4, 20)]


def test_a_further_click_takes_another_part_of_the_text(tab, tmp_path):
    page = report_of(tab, tmp_path, SHOP, "name,zorp:string?", URL)
    attribute(tab, "zorp")
    firsts = set()
    for _ in range(4):
        tab.mouse.click(*point_at(tab, page, "Kilnsey"))
        firsts.add(column(tab, "zorp")[0])
    assert {"Kilnsey", "🏭 Ada Brook | Kilnsey"} <= firsts


def test_a_clicked_value_is_added_with_its_type(tab, tmp_path):
    page = report_of(tab, tmp_path, SHOP, GOODS, URL)
    tab.get_by_role("button", name="Add attribute").click()
    tab.mouse.click(*point_at(tab, page, "reviews"))
    assert tab.input_value("#name") == "reviews"
    tab.keyboard.type("price")
    assert "Another attribute is called price" in tab.inner_text("#status")
    assert "reviews" in table_of(tab)[0]
    tab.fill("#name", "votes")
    tab.get_by_role("button", name="Done").click()
    assert tab.is_visible("#overview")
    spec = saved(tab)
    assert json.loads(spec)["attributes"]["votes"] == "int?"
    assert [record["votes"] for record in extract(SHOP, spec, URL)] == [p["reviews"] for p in goods(6)]


def test_it_all_works_by_keyboard(tab, tmp_path):
    report_of(tab, tmp_path, SHOP, "name,price:price,zorp:string?", URL)

    def tab_to(name):
        for _ in range(30):
            tab.keyboard.press("Tab")
            if tab.evaluate("document.activeElement.id").startswith(name):
                return
        pytest.fail(f"Tab never reaches {name}")

    before = table_of(tab)
    tab_to("header-2")
    tab.keyboard.press("Enter")
    tab_to("name")
    tab.keyboard.type("maker")
    tab_to("filter")
    tab.keyboard.type("ben sh")
    tab_to("column-")
    while column(tab, "maker")[1] != "Ben Shaw":
        shown = column(tab, "maker")
        tab.keyboard.press("ArrowDown")
        assert column(tab, "maker") != shown
    tab.keyboard.press("Escape")
    assert tab.evaluate("document.activeElement.textContent") == "maker"
    with tab.expect_download() as download:
        tab.keyboard.press("Control+s")
    assert extract(SHOP, download.value.path(), URL)[2]["maker"] == "Cy Dunn"
    after = table_of(tab)
    while tab.is_enabled("#undo"):
        tab.keyboard.press("Control+z")
    assert table_of(tab) == before and tab.inner_text("#tally") == "No changes"
    while tab.is_enabled("#redo"):
        tab.keyboard.press("Control+Shift+z")
    assert table_of(tab) == after


def test_a_click_in_another_list_offers_it(tab, tmp_path):
    page = report_of(tab, tmp_path, TWO_LISTS, GOODS, URL)
    page.get_by_text("Wool Blanket").click()
    tab.get_by_role("button", name="Use that list").click()
    spec, names = saved(tab), ["Linen Apron", "Wool Blanket", "Cork Mat"]
    assert column(tab, "name") == [record["name"] for record in extract(TWO_LISTS, spec, URL)] == names
    # Where that list is missing, the page's other one is not taken in its place.
    assert analyze(shops.page(shops.listing(shops.products(10))), spec, URL).records == []


def test_a_page_with_no_records_is_mended_by_marking_an_attribute_absent(tab, tmp_path):
    page = report_of(tab, tmp_path, SHOP, "name,born:date", URL)
    assert tab.is_disabled("#download")
    page.get_by_text("14 reviews").click()
    tab.get_by_role("button", name="Use that list").click()
    assert tab.is_disabled("#download") and tab.locator("#records .left-out").count() == 6
    attribute(tab, "born")
    tab.get_by_label("Absent on this site").check()
    assert extract(SHOP, saved(tab), URL) == [{"name": p["name"], "born": None} for p in goods(6)]


def test_records_that_lack_the_new_column_can_be_kept(tab, tmp_path):
    html = SHOP.replace('<p class="stars">14 reviews</p>', "").replace("</h2>", '</h2><i class="id">7</i>')
    spec = {"attributes": {"name": "string", "count": "int"}}
    spec["sites"] = {"shop.example": {"attributes": {"count": {"css": ".id"}}}}
    page = report_of(tab, tmp_path, html, spec, URL)
    attribute(tab, "count")
    tab.mouse.click(*point_at(tab, page, "17"))
    assert tab.inner_text("#count") == "5 records, 1 skipped"
    tab.get_by_label("Keep the records that lack it").check()
    assert [record["count"] for record in extract(html, saved(tab), URL)] == [11, None, 17, 20, 23, 26]


def test_a_copied_spec_finds_its_saved_pages_from_any_folder(tab, tmp_path):
    (tmp_path / "shop.html").write_text(SHOP, "utf-8")
    spec = {
        "webpages": [{"url": "shop.html", "output": "out.json"}],
        "example": {"name": "Mug", "price": 5.0},
    }
    (tmp_path / "shop.json").write_text(json.dumps(spec))
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    report_of(tab, tmp_path, SHOP, tmp_path / "shop.json", (tmp_path / "shop.html").as_uri())
    tab.get_by_role("button", name="Copy spec").click()
    copied = tab.evaluate("navigator.clipboard.readText()")
    assert json.loads(copied)["webpages"] == [
        {"url": (tmp_path / "shop.html").as_uri(), "output": "out.json"}
    ]
    assert '"price": 5.0' in copied  # 5 would make it an int


def test_a_secret_in_the_spec_or_in_another_column_stays_out(tab, tmp_path):
    hidden = '<input type="hidden" value="s3cret-{0}"><a href="/buy/{0}?token=s3cret">Buy</a>'
    html = shops.page(cards([p | {"place": hidden.format(n)} for n, p in enumerate(goods(6))]))
    spec = GOODS | {"webpages": ["https://ann:s3cret@other.example/?api_key=s3cret"]}
    report_of(tab, tmp_path, html, spec, URL)
    report = (tmp_path / "report.html").read_text("utf-8")
    assert "s3cret" not in report and "/buy/1?token=REDACTED" in report
    assert "put it back" in tab.inner_text("#problem")


def test_a_column_that_breaks_greater_than_says_so(tab, tmp_path):
    page = report_of(tab, tmp_path, SHOP, "name,price:price,old_price:price?", URL)
    for name, amount in (("price", goods(1)[0]["price"]), ("old_price", goods(1)[0]["price"] / 1.2)):
        attribute(tab, name)
        page.get_by_text(f"${amount:.2f}").click()
    assert column(tab, "old_price") == [None] * 6
    assert "greater than price, which drops 6 values" in tab.inner_text("#editor")


def test_any_key_of_a_page_that_is_data_can_be_chosen(tab, tmp_path):
    text = json.dumps({"items": goods(5), "brands": [{"label": maker} for maker in MAKERS]})
    page = report_of(tab, tmp_path, text, "name,price:price", URL)
    attribute(tab, "name")
    page.get_by_text("Hebden").click()
    tab.get_by_role("button", name="Add attribute").click()
    page.get_by_text("14", exact=True).click()
    [later] = extract(json.dumps({"items": goods(1, 7)}), saved(tab), URL)
    assert (later["name"], later["reviews"]) == ("Arncliffe", 32)
    assert tab.locator("#lists input").count() == 2


def test_the_json_behind_a_list_still_counts_after_a_correction(tab, tmp_path):
    rows = json.dumps(
        {"rows": [{"name": p["name"], "ean": f"40{n}77", "colour": "red"} for n, p in enumerate(goods(6))]}
    )
    html = SHOP.replace("</main>", f'</main><script type="{ROWS_TYPE}">{rows}</script>')
    page = report_of(tab, tmp_path, html, "name,price:price,ean,colour", URL)
    assert tab.get_by_text("The table has what the page shows").is_visible()
    attribute(tab, "price")
    page.get_by_text(f"${goods(1)[0]['price']:.2f}").click()
    attribute(tab, "colour")
    tab.get_by_label("Absent on this site").check()
    first = analyze(html, saved(tab), URL).records[0]
    assert (float(first["price"]), first["ean"], first["colour"]) == (goods(1)[0]["price"], "40077", None)


def test_a_long_list_is_cut_and_says_so(tab, tmp_path):
    report_of(tab, tmp_path, shops.page(shops.listing(shops.products(1010))), GOODS, URL)
    assert tab.inner_text("#count") == "1,000 records, of the first 1,000 entries"


def test_the_terminal_explains_a_corrected_spec(tab, tmp_path):
    page = report_of(tab, tmp_path, SHOP, GOODS, URL)
    attribute(tab, "price")
    page.get_by_text(f"${goods(1)[0]['price']:.2f}").click()
    explanation = explained(SHOP, saved(tab))
    name, price, _ = explanation.choices
    assert "learnt" in explanation.why and price.found.startswith("6/6 from p.b7") and name.offered
