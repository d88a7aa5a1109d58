"""A rendered page is read when its records are there, whatever its network does."""

from pathlib import Path

import pytest

from tests.render.pages import lamps, rows, scripted, slowly
from tests.render.rig import SPIDER, by_name
from tests.support.crawl import crawl
from tests.support.site import Reply, Site

VUE = Path(__file__).parent / "node_modules/vue/dist/vue.global.prod.js"
SKELETONS = '<ul id="list">' + '<li class="item">…</li>' * 12 + "</ul>"

WHOLE = {
    "at_once": scripted("show(0, 12)"),
    "slow_request": scripted("ask('/slow?s=1.5').then(() => show(0, 12))"),
    "three_second_timer": scripted("setTimeout(() => show(0, 12), 3000)"),
    "rest_by_timer": scripted("show(0, 3); setTimeout(() => add(3, 12), 3000)"),
    "rest_by_slow_timer": scripted("show(0, 3); setTimeout(() => add(3, 12), 45000)"),
    "all_by_slow_timers": scripted("setTimeout(() => setTimeout(() => show(0, 12), 7000), 7000)"),
    "batches_by_slow_interval": scripted(
        "let n = 3; show(0, n); setInterval(() => n < 12 && ask('/slow').then(() => add(n, n += 3)), 8000)"
    ),
    "reloads_when_idle": scripted("show(0, 12); setTimeout(() => location.assign('/empty'), 50000)"),
    "rest_by_requests_at_once": scripted(
        "show(0, 3); Promise.all([0, 0, 0, 1.5].map((s) => ask('/slow?s=' + s))).then(() => add(3, 12))"
    ),
    "long_poll": scripted("show(0, 12); ask('/longpoll')"),
    "batches_by_interval": scripted(
        "let n = 0; const t = setInterval(() => { add(n, n += 3); if (n == 12) clearInterval(t) }, 700)"
    ),
    "batches_by_request": scripted(
        "(async () => { for (let n = 0; n < 12; n += 4) { await ask('/slow?s=0.7'); add(n, n + 4) } })()"
    ),
    "batches_by_xhr": scripted(
        "show(0, 4); const x = new XMLHttpRequest(); x.open('GET', '/slow?s=1');"
        "x.onload = () => add(4, 12); x.send()"
    ),
    "a_row_each_frame": scripted(
        "let n = 0; (function draw() { add(n, ++n); if (n < 12) requestAnimationFrame(draw) })()"
    ),
    "animates_for_ever": scripted("show(0, 12); (function draw() { requestAnimationFrame(draw) })()"),
    "skeletons": scripted("ask('/slow?s=1').then(() => show(0, 12))", SKELETONS),
    "polls_for_ever": scripted("show(0, 12); setInterval(() => ask('/poll?' + Math.random()), 100)"),
    "polls_by_chain": scripted(
        "(function again() { ask('/poll').then(() => setTimeout(again, 300)) })();"
        "setTimeout(() => show(0, 12), 1500)"
    ),
    "request_never_ends": scripted("show(0, 12); ask('/hang')"),
    "script_never_comes": scripted("show(0, 12)") + '<script src="/hang"></script>',
    "ticking_clock": scripted(
        "show(0, 12); setInterval(() => { $('h1').textContent = Date.now() }, 50); alert('Hello')"
    ),
    "takes_the_browsers_names": scripted(
        "var URL = '/poll', Node = 1, Element = 2; ask(URL).then(() => show(0, 12))",
        '<form><input name="children"><input name="id"></form><ul id="list"></ul>',
    ),
    "strict_policy": Reply(
        '<ul></ul><script src="/list.js"></script>', headers={"Content-Security-Policy": "script-src 'self'"}
    ),
    "sandboxed_frame": f"<iframe sandbox srcdoc='{rows(12)}'></iframe>",
    "goes_elsewhere": scripted("setTimeout(() => location.replace('/at_once'), 300)"),
    "below_the_fold": scripted(
        "new IntersectionObserver(([e]) => e.isIntersecting && show(0, 12)).observe($('#list'))",
        '<div style="height: 2500px"></div><ul id="list"></ul>',
    ),
    "vue": """<!DOCTYPE html><div id="app"></div><script src="/vue.js"></script><script>
        Vue.createApp({
          data: () => ({lamps: [], loading: false}),
          methods: {
            async load() {
              this.loading = true;
              this.lamps.push(...await (await fetch("/lamps?from=" + this.lamps.length)).json());
              this.loading = false;
            },
          },
          mounted() { this.load() },
          template: `<ul><li class="item" v-for="lamp in lamps" :key="lamp">{{ lamp }}</li></ul>
            <p v-if="loading">Loading…</p>
            <button v-else-if="lamps.length < 12" @click="load">Load more</button>`,
        }).mount("#app")</script>""",
}
CZECH = scripted("$('#list').innerHTML = '<li class=item>Žluťoučký kůň \\u20b9</li>'")
ALWAYS = {"mode": "always"}


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    with Site({f"/{name}": page for name, page in WHOLE.items()}) as site:
        site.routes |= {
            "/slow": slowly,
            "/poll": "ok",
            "/list.js": f"setTimeout(() => {{ document.querySelector('ul').innerHTML = `{rows(12)}` }}, 500)",
            "/hang": lambda visit: site.closing.wait() and "",
            "/longpoll": lambda visit: site.closing.wait() and "",
            "/broken": Reply(status=502),
            "/rest_fails": scripted("show(0, 3); ask('/broken')"),
            "/vue.js": VUE.read_bytes(),
            "/lamps": lambda visit: lamps(12)[int(visit.query["from"]) :][:4],
            "/czech_by_header": Reply(
                CZECH.encode("cp1250"), headers={"Content-Type": "text/html; charset=windows-1250"}
            ),
            "/czech_by_meta": CZECH.replace("<title>", '<meta charset="windows-1250"><title>').encode(
                "cp1250"
            ),
            "/empty": scripted("setInterval(() => ask('/poll'), 200)"),
            "/live": scripted(
                "const tick = () => $('#list').innerHTML = rows(0, 12).replaceAll('</', ` ${Date.now()}</`);"
                "tick(); setInterval(tick, 300)",
                style="li { height: 100px }",
            ),
            "/data.json": {"a": "<b>"},
        }
        others = ["czech_by_header", "czech_by_meta", "empty", "live", "data.json", "rest_fails"]
        jobs = {name: {"url": site.url(f"/{name}"), "plan": ALWAYS} for name in [*WHOLE, *others]}
        yield by_name(crawl(tmp_path_factory.mktemp("waiting"), SPIDER, jobs=jobs))


@pytest.mark.parametrize("name", WHOLE)
def test_the_list_is_read_whole(pages, name):
    assert pages[name]["records"] == lamps(12)


def test_a_page_whose_own_request_hangs_or_fails_is_short_and_no_other_is(pages):
    assert {name: page["stop"] for name, page in pages.items() if page["shortfall"]} == {
        "request_never_ends": "timeout",
        "script_never_comes": "timeout",
        "rest_fails": "failed",
    }


def test_a_list_that_grows_for_ever_is_cut_off_and_says_so(site, tmp_path):
    site.routes["/"] = scripted("let n = 0; setInterval(() => add(n, ++n), 100)")
    jobs = {"growing": {"url": site.url(), "plan": {"mode": "always", "steps": 0}}}
    page = by_name(crawl(tmp_path, SPIDER, jobs=jobs, settings={"MODEL_SCRAPER_RENDER_WAIT": 2}))["growing"]
    assert page["records"] and "MODEL_SCRAPER_RENDER_WAIT" in page["shortfall"]


def test_what_brought_nothing_to_one_list_may_bring_more_to_the_next(site, tmp_path):
    def page(visit):
        size = int(visit.query["size"])
        later = f"ask('/slow?s=1').then(() => add(6, {size}))", f"setTimeout(() => add(6, {size}), 1500)"
        return scripted("show(0, 6);" + later[visit.path == "/timer"])

    site.routes |= {"/request": page, "/timer": page, "/slow": slowly}
    jobs = {}
    for target in ("/timer?size=12", "/timer?size=6", "/request?size=12", "/request?size=6"):
        jobs = {target: {"url": site.url(target), "plan": ALWAYS, "then": jobs}}
    result = crawl(tmp_path, SPIDER, jobs=jobs)
    assert [len(records) for records in result.column("records")] == [6, 12, 6, 12]


def test_the_spider_has_already_read_the_response_that_it_gets(pages):
    assert all(pages[name]["already_read"] for name in WHOLE)


def test_the_response_has_the_address_where_the_page_ended(pages):
    assert pages["goes_elsewhere"]["url"].endswith("/at_once")


@pytest.mark.parametrize("name", ["czech_by_header", "czech_by_meta"])
def test_a_page_in_another_encoding_comes_out_as_utf8(pages, name):
    assert pages[name]["records"] == ["Žluťoučký kůň ₹"]
    assert pages[name]["content_type"] == "text/html; charset=utf-8"
    assert "1250" not in pages[name]["html"]


def test_a_page_that_polls_and_never_has_records_ends(pages):
    assert (pages["empty"]["rendered"], pages["empty"]["records"]) == (True, [])


def test_values_that_keep_changing_are_read_once(pages):
    assert (len(pages["live"]["records"]), pages["live"]["steps"]) == (12, 0)


def test_what_is_not_html_arrives_as_it_was_sent(pages):
    assert pages["data.json"]["html"] == '{"a": "<b>"}'


def test_a_request_that_brought_nothing_is_not_waited_for_again_unless_records_are_missing(site, tmp_path):
    answered = []

    def tracker(visit):
        if visit.query["page"] == "second":
            site.closing.wait()
        slowly(visit)
        answered.append(visit.query["page"])
        return "ok"

    site.routes |= {
        "/track": tracker,
        "/first": scripted("show(0, 12); ask('/track?s=4&page=first')"),
        "/second": scripted("show(0, 12); ask('/track?page=second')"),
        "/third": scripted("show(0, 3); ask('/track?s=1&page=third').then(() => add(3, 12))"),
    }
    later = {name: {"url": site.url(f"/{name}"), "plan": ALWAYS} for name in ("second", "third")}
    jobs = {"first": {"url": site.url("/first"), "plan": ALWAYS, "then": later}}
    # Were the second page's request waited for, the crawl would outlast its deadline.
    pages = by_name(crawl(tmp_path, SPIDER, jobs=jobs, settings={"MODEL_SCRAPER_RENDER_WAIT": 1000}))
    assert [page["records"] for page in pages.values()] == [lamps(12)] * 3
    assert answered == ["first", "third"]
