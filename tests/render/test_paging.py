"""Lists that go on by scrolling and clicking."""

import pytest

from model_scraper.crawl.render.buttons import pager_buttons
from model_scraper.document import Document
from tests.render.pages import LIST, lamps, rows, scripted, slowly
from tests.render.rig import SPIDER, by_name
from tests.support.crawl import crawl
from tests.support.site import Reply, Site

TALL = "li { height: 100px }"
FEED = """let n = 10, busy = false; show(0, n);
    const load = async () => {
      if (busy || n >= LAST) return;
      busy = true; await ask('/slow?s=0.1'); add(n, n += 10); busy = false;
    };"""
UP_TO_30 = FEED.replace("LAST", "30")
ON_SCROLL = "onscroll = () => scrollY + innerHeight > document.body.scrollHeight - 50 && load();"
ON_SIGHT = "new IntersectionObserver(([e]) => e.isIntersecting && load()).observe($('#end'));"
ON_CLICK = "$('#more').onclick = async () => { await load(); $('#more').hidden = n >= 30 };"
END = '<div id="end" style="height: 1px"></div>'
MORE = '<button id="more">Load more</button>'
TURN = """let page = 0; show(0, 10);
    const turn = async (to) => {
      $('#list').innerHTML = ''; await ask('/slow?s=0.1'); page = to; show(10 * to, 10 * to + 10);
    };"""
ON_NEXT = "$('#next').onclick = async () => { await turn(page + 1); $('#next').disabled = page == 2 };"
VIRTUAL = """const draw = () => {
      const first = Math.min(20, Math.floor(POSITION / 40));
      $('#list').style.transform = `translateY(${first * 40}px)`; show(first, first + 10);
    }; draw();"""
VIRTUAL_STYLE = "li { height: 40px } ul, h1 { margin: 0 }"
PANE = '<div id="pane" style="height: 400px; overflow: auto">{}</div>'
WRONG = "onclick=\"fetch('/wrong?' + encodeURIComponent(this.outerHTML))\""
CONSENT = f"""<div style="position: fixed; inset: 0; background: #0008">
    <button {WRONG}>Accept all</button><button {WRONG}>Show more</button>
    <button {WRONG}>Next</button></div>"""

THIRTY = {
    "infinite": scripted(UP_TO_30 + ON_SCROLL, style=TALL),
    "sentinel_above_tall_footer": scripted(
        UP_TO_30 + ON_SIGHT, LIST + END + '<footer style="height: 4000px"></footer>', TALL
    ),
    "shorter_than_the_screen": scripted(UP_TO_30 + ON_SCROLL),
    "inner_pane": scripted(UP_TO_30 + ON_SIGHT, PANE.format(LIST + END), TALL),
    "in_frame": '<iframe src="/infinite" width="600" height="500"></iframe>',
    "load_more": scripted(UP_TO_30 + ON_CLICK, LIST + MORE),
    "load_more_after_an_animation": scripted(
        UP_TO_30 + "$('#more').onclick = (e) => e.target.animate({opacity: 0}, 600).finished.then(load)",
        LIST + MORE,
    ),
    "table_with_icon_buttons": scripted(
        """let page = 0; const draw = () => { $('tbody').innerHTML = rows(10 * page, 10 * page + 10)
          .replaceAll('<li class="item">', '<tr class="item"><td>').replaceAll('</li>', '') }; draw();
        $('#go').onclick = (e) => { page++; draw(); e.target.disabled = page == 2 }""",
        f"""<table><thead><tr><th>Name<tbody></tbody><tfoot><tr><td>Rows per page:
        <button aria-haspopup="listbox" {WRONG}>10</button> 1–10 of 30
        <button aria-label="Go to previous page" {WRONG}><svg width="9" height="9"></svg></button>
        <button aria-label="Go to next page" id="go" class="disabled:faint"><svg width="9" height="9"></svg>
        </button></table>""",
    ),
    "modal_dialog": scripted(
        UP_TO_30 + ON_CLICK + "$('dialog').showModal()", f"{LIST}<dialog><a {WRONG}>Next</a></dialog>{MORE}"
    ),
    "in_shadow_root": scripted(
        "let n = 10; const root = $('p').attachShadow({mode: 'open'});"
        "const draw = () => { root.innerHTML = `<ul>${rows(0, n)}</ul><button>Load more</button>`;"
        "root.lastChild.hidden = n == 30; root.lastChild.onclick = () => draw(n += 10) }; draw()",
        "<p></p>",
    ),
    "load_more_in_czech": scripted(UP_TO_30 + ON_CLICK, LIST + '<div id="more">Načíst další</div>'),
    "load_more_as_last_row": scripted(
        "let n = 10; const more = '<li><a href=# onclick=\"draw(n += 10)\">Show more</a></li>';"
        "const draw = () => { $('#list').innerHTML = rows(0, n) + (n < 30 ? more : '') }; draw()"
    ),
    "next_button": scripted(TURN + ON_NEXT, LIST + f'<button {WRONG}>‹</button><button id="next">›</button>'),
    "numbers_only": scripted(
        TURN
        + """for (const b of document.querySelectorAll('p button')) b.onclick = () => {
          $('.active').className = ''; b.className = 'active'; turn(b.textContent - 1) }""",
        LIST + '<p><button class="active">1</button><button>2</button><button>3</button></p>',
    ),
    "rows_that_are_only_hidden": scripted(
        "show(0, 30); let page = 0; const draw = () => [...$('#list').children]"
        ".forEach((li, i) => { li.hidden = Math.floor(i / 10) != page }); draw();"
        "$('a').onclick = () => { if (page < 2) page++; draw() }",
        LIST + '<a href="javascript:void 0">Next</a>',
    ),
    "button_that_navigates": lambda visit: scripted(
        f"const page = {visit.query.get('page', 0)}; show(10 * page, 10 * page + 10);"
        "$('button').disabled = page == 2;"
        "$('button').onclick = () => { location.search = 'page=' + (page + 1) }",
        LIST + "<button>Next page</button>",
    ),
    "virtual": scripted(
        VIRTUAL.replace("POSITION", "$('#pane').scrollTop") + "$('#pane').onscroll = draw",
        PANE.format(f'<div style="height: 1200px">{LIST}</div>'),
        VIRTUAL_STYLE,
    ),
    "virtual_debounced_and_short_of_a_screen": scripted(
        VIRTUAL.replace("POSITION", "scrollY")
        + "let t; onscroll = () => { clearTimeout(t); t = setTimeout(draw, 150) }",
        f'<div style="height: 1600px">{LIST}</div>',
        VIRTUAL_STYLE,
    ),
    "consent_over_button": scripted(UP_TO_30 + ON_CLICK, LIST + CONSENT + MORE),
    "consent_pins_the_page": scripted(
        UP_TO_30 + ON_SCROLL,
        LIST + CONSENT,
        TALL + "body { position: fixed; overflow: hidden; height: 100% }",
    ),
    "slow_timer_after_a_click": scripted(
        UP_TO_30 + "$('#more').onclick = () => setTimeout(load, 20000)", LIST + MORE
    ),
    "slow_timer_on_each_turn": scripted(
        """let page = 0;
        const draw = (at = 10 * page) => { show(at, at + 4); setTimeout(() => add(at + 4, at + 10), 9000) };
        draw(); $('#next').onclick = () => { page++; draw(); $('#next').disabled = page == 2 }""",
        LIST + '<button id="next">Next</button>',
    ),
    "far_down_a_page_that_stirs": scripted(
        UP_TO_30 + ON_SIGHT + "onscroll = () => { $('h1').className = 'at' + scrollY }",
        LIST + '<div style="height: 42000px"></div>' + END,
    ),
    "pinned": scripted(TURN + ON_NEXT, LIST + '<h2>Go on</h2><button id="next">Yonder</button>'),
}
DECOYS = {
    "carousel": f'{LIST}<div class="carousel"><button {WRONG}>Next</button></div>',
    "slide_arrow": f'{LIST}<button aria-label="Next slide" {WRONG}>›</button>',
    "filters": f"<aside><button {WRONG}>Show more</button></aside>{LIST}<aside><a {WRONG}>More</a></aside>",
    "menu_above": f"<nav><button {WRONG}>More</button><button {WRONG}>Next</button></nav>{LIST}",
    "other_section": f"{LIST}<h2>Reviews</h2><button {WRONG}>Load more</button>",
    "description": f"{LIST}<p>{'All about our lamps. ' * 12}</p><button {WRONG}>Show more</button>",
    "checkout": f'<form onsubmit="return false">{LIST}<button {WRONG}>Next</button></form>',
    "shop_buttons": f"{LIST}<button {WRONG}>Add to cart</button><button {WRONG}>Read more</button>",
    "rating": f'{LIST}<div class="rating"><b>1</b><button {WRONG}>2</button><button {WRONG}>3</button></div>',
    "link_for_the_spider": f'{LIST}<a href="?page=2" {WRONG}>Next</a><button {WRONG}>Next</button>',
    "each_record": f"{LIST}<script>onload = () => {{ for (const li of $('#list').children)"
    f" li.insertAdjacentHTML('beforeend', `<button {WRONG}>Show more</button>`) }}</script>",
}
OTHERS = {
    "endless": scripted(FEED.replace("LAST", "Infinity") + ON_SCROLL, style=TALL),
    "dead_button": scripted("show(0, 10)", f"{LIST}<button {WRONG.replace('wrong', 'right')}>More</button>"),
    "broken_button": scripted("show(0, 10); $('#more').onclick = () => ask('/broken')", LIST + MORE),
    "broken_feed": scripted("show(0, 10); onscroll = () => ask('/broken')", style=TALL),
    "blocked_feed": scripted(
        "show(0, 10); let n = 0; onscroll = () => n++ ? ask('/shut') : add(10, 20)", style=TALL
    ),
    "just_within_the_cap": scripted(FEED.replace("LAST", "90") + ON_CLICK.replace("30", "90"), LIST + MORE),
    "lazy_pictures": scripted(
        """$('#list').innerHTML = rows(0, 20).replaceAll('</li>', '<img alt=" blurred"></li>');
        const watcher = new IntersectionObserver((all) => all.forEach((e) => {
          if (e.isIntersecting) { e.target.alt = ' sharp'; e.target.className = 'loaded' } }));
        document.querySelectorAll('img').forEach((picture) => watcher.observe(picture))""",
        style=TALL,
    ),
}
CAP = 8


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    served = THIRTY | OTHERS | {name: scripted("show(0, 10)", body) for name, body in DECOYS.items()}
    with Site({f"/{name}": page for name, page in served.items()}) as site:
        site.routes |= {"/slow": slowly, "/broken": Reply(status=500), "/shut": Reply(status=403)}

        def job(name, **plan):
            return {"url": site.url(f"/{name}"), "plan": {"mode": "always", **plan}, "dont_filter": True}

        jobs = {name: job(name) for name in served} | {
            "pinned": job("pinned", pager="//*[@id='next']"),
            "one_step": job("load_more", steps=1),
            "no_step": job("infinite", steps=0),
            "detail": job("load_more", kind="detail"),
        }
        settings = {"MODEL_SCRAPER_RENDER_MAX_STEPS": CAP}
        yield crawl(tmp_path_factory.mktemp("paging"), SPIDER, jobs=jobs, settings=settings), site


@pytest.fixture(scope="module")
def pages(crawled):
    return by_name(crawled[0])


def outcome(page):
    return len(page["records"]), page["steps"], page["stop"]


@pytest.mark.parametrize("name", THIRTY)
def test_every_record_comes_out_in_order(pages, name):
    assert pages[name]["records"] == lamps(30)


def test_earlier_snapshots_are_kept_only_where_records_left_the_page(pages):
    assert [pages[name]["earlier"] for name in ("infinite", "load_more", "next_button")] == [0, 0, 2]
    assert pages["next_button"]["longest_header"] < 200


def test_steps_are_counted_and_the_stop_has_a_reason(pages):
    assert outcome(pages["infinite"]) == outcome(pages["next_button"]) == (30, 2, "end")
    assert outcome(pages["dead_button"]) == (10, 0, "no_new_records")
    assert outcome(pages["broken_button"]) == (10, 0, "failed")


def test_a_list_that_was_cut_short_says_why(pages):
    short = {name: page["shortfall"] for name, page in pages.items() if page["shortfall"]}
    assert set(short) == {"broken_button", "broken_feed", "blocked_feed", "endless"}
    assert "failed" in short["broken_button"] and "MAX_STEPS" in short["endless"]


def test_max_pages_counts_steps(pages):
    assert outcome(pages["one_step"]) == (20, 1, "max_pages")
    assert outcome(pages["no_step"]) == (10, 0, "")


def test_a_detail_page_is_never_paged(pages):
    assert outcome(pages["detail"]) == (10, 0, "")


def test_an_endless_feed_stops_at_the_cap_and_says_so(crawled, pages):
    assert outcome(pages["endless"])[1:] == (CAP, "max_steps")
    assert f"/endless after {CAP} scrolls and clicks; raise MODEL_SCRAPER_RENDER_MAX_STEPS" in crawled[0].log
    assert crawled[0].stat("render/stop/max_steps") == 1
    assert outcome(pages["just_within_the_cap"]) == (90, CAP, "end")


def test_a_picture_that_loads_on_scrolling_makes_no_second_record(pages):
    assert pages["lazy_pictures"]["records"] == [f"{lamp} sharp" for lamp in lamps(20)]
    assert pages["lazy_pictures"]["steps"] == 0


def test_nothing_but_a_pager_is_clicked(crawled, pages):
    assert crawled[1].hits("/right") == 1
    assert [visit.target for visit in crawled[1].visits if visit.path == "/wrong"] == []
    assert {name: outcome(pages[name]) for name in DECOYS} == dict.fromkeys(DECOYS, (10, 0, ""))


@pytest.mark.parametrize(
    ("before", "after", "roles"),
    [
        ("", "<button>Mehr laden</button>", ["more"]),
        ("<button>Mehr laden</button>", "", []),
        ("", '<button title="Next page">chevron_right</button>', ["next"]),
        ("", '<button title="Next month">Next</button>', []),
        ("", '<button title="Last page">»</button>', []),
        ('<div class="pager"><button>Next</button></div>', "", ["next"]),
        ("", '<form class="pager"><button>Next</button></form>', ["next"]),
        ("", '<div class="pager"><button class="btn next"></button></div>', ["next"]),
        ("", '<div class="comments-footer"><button>Load more</button></div>', ["more"]),
        ("", '<div class="related"><button>Load more</button></div>', []),
        ("", '<div class="wizard"><button>Next</button></div>', []),
        ("", "<button></button>", []),
    ],
)
def test_a_control_is_judged_by_its_words_and_place(before, after, roles):
    document = Document.of(f"{before}<ul>{rows(3)}</ul>{after}")
    assert [button.role for button in pager_buttons(document, document.tree.xpath("//li"), "", 1)] == roles


@pytest.mark.parametrize(
    "entries",
    [
        "".join(f"<b class=item>Lamp {n}</b><h3>Brass</h3><p>{'It shines. ' * 20}</p>" for n in range(3)),
        "".join(f"<p class='card item'>Lamp {n}</p>" for n in range(3))
        + "<div class=ad>Ad</div><p class=card>Sold</p>",
        "".join(f"<div class='card {'item' * (n < 3)}'><h3>Lamp {n}</h3></div>" for n in range(5)),
    ],
    ids=["runs of siblings", "an advert", "entries left out"],
)
def test_the_pager_is_looked_for_after_the_lists_last_entry(entries):
    document = Document.of(f"<div>{entries}</div><button>Load more</button>")
    records = document.tree.xpath("//*[contains(@class, 'item')]")
    assert [button.role for button in pager_buttons(document, records, "", 1)] == ["more"]
