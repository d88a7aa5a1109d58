"""A fault costs a retry, never the crawl, and nothing is left running."""

import contextlib
import os
import signal

import psutil
import pytest

from tests.render.pages import assert_all_end, descendants, lamps, scripted
from tests.render.rig import SPIDER, by_name
from tests.support.crawl import Crawl, crawl
from tests.support.processes import wait_for
from tests.support.site import Reply

ALWAYS = {"mode": "always"}
BUILT = scripted("show(0, 12)")
ENDLESS = scripted(
    "let n = 10; show(0, n); onscroll = () => { ask('/step'); add(n, n += 10) }", style="li { height: 100px }"
)


def first_then(first, later):
    answers = iter([first])

    def answer(visit):
        chosen = next(answers, later)
        return chosen(visit) if callable(chosen) else chosen

    return answer


def kill(crawling, is_victim):
    """Only among the crawl's own processes."""
    victims = []
    for process in descendants(crawling.process):
        with contextlib.suppress(psutil.NoSuchProcess):
            if is_victim(" ".join(process.cmdline())):
                process.kill()
                victims.append(process)
    assert victims


def test_pages_that_hang_or_fail_are_retried(site, tmp_path):
    def hang(visit):
        site.closing.wait()
        return ""

    site.routes |= {
        "/no_answer": first_then(hang, BUILT),
        "/endless_script": first_then(scripted("setTimeout(() => { for (;;); })"), BUILT),
        "/unavailable": first_then(Reply("Later", status=503), BUILT),
        "/bare_503": first_then(Reply(status=503), BUILT),
        "/bare_404": Reply(status=404),
        "/always_reset": Reply(fault="reset"),
        "/only_plainly": first_then(BUILT, Reply(fault="reset")),
    }
    jobs = {path[1:]: {"url": site.url(path), "plan": ALWAYS} for path in site.routes}
    jobs["only_plainly"]["plan"] = {}
    jobs["no_file"] = {"url": (tmp_path / "none.html").as_uri(), "plan": ALWAYS, "meta": {"dont_retry": True}}
    result = crawl(tmp_path, SPIDER, jobs=jobs, settings={"MODEL_SCRAPER_RENDER_TIMEOUT": 8})
    pages = by_name(result)
    assert [pages[name]["records"] for name in ("no_answer", "endless_script", "unavailable")] == [
        lamps(12)
    ] * 3
    assert pages["bare_503"]["records"] == lamps(12)
    assert pages["always_reset"]["error"] == "DownloadFailedError"
    assert pages["only_plainly"]["lack"] == "failed"
    assert (pages["bare_404"]["error"], pages["no_file"]["error"]) == ("HttpError", "FileNotFoundError")
    assert result.stat("render/failed") == 3


def test_a_killed_tab_browser_and_driver_each_cost_a_retry(site, tmp_path):
    victims = {
        "tab": lambda command: "--type=renderer" in command,
        "browser": lambda command: "--remote-debugging-pipe" in command and "--type=" not in command,
        "driver": lambda command: "run-driver" in command,
    }
    jobs = {}
    for name in reversed(victims):
        site.routes[f"/{name}"] = first_then(scripted(f"ask('/waiting/{name}')"), BUILT)
        site.routes[f"/waiting/{name}"] = lambda visit: site.closing.wait() and ""
        jobs = {name: {"url": site.url(f"/{name}"), "plan": ALWAYS, "then": jobs}}
    started = []
    with Crawl(tmp_path, SPIDER, jobs=jobs, settings={"MODEL_SCRAPER_RENDER_WAIT": 200}) as crawling:
        for name, is_victim in victims.items():
            wait_for(lambda name=name: site.hits(f"/waiting/{name}"), f"the page that loses its {name}")
            started += descendants(crawling.process)
            kill(crawling, is_victim)
        result = crawling.finish()
    assert {name: page["records"] for name, page in by_name(result).items()} == dict.fromkeys(
        victims, lamps(12)
    )
    assert result.stats["retry/count"] == 3
    assert_all_end(started)


@pytest.mark.parametrize("signals", [[signal.SIGINT], [signal.SIGINT, signal.SIGINT], [signal.SIGKILL]])
def test_no_process_outlives_a_stopped_crawl(site, tmp_path, signals):
    site.routes |= {"/": ENDLESS, "/step": "ok", "/stuck": scripted("ask('/hang')")}
    site.routes["/hang"] = lambda visit: site.closing.wait() and ""
    paths = ["/"] if signals == [signal.SIGINT] else ["/", "/stuck"]
    jobs = {path: {"url": site.url(path), "plan": ALWAYS} for path in paths}
    settings = {"MODEL_SCRAPER_RENDER_MAX_STEPS": 10_000, "MODEL_SCRAPER_RENDER_WAIT": 1000}
    with Crawl(tmp_path, SPIDER, jobs=jobs, settings=settings) as crawling:
        wait_for(lambda: site.hits("/step") > 1, "scrolling")
        started = descendants(crawling.process)
        for number in signals:
            os.killpg(crawling.process.pid, number)  # as a terminal does
            wait_for(lambda: "Received SIGINT" in crawling.log or crawling.process.poll(), "the signal")
        result = crawling.finish()
    assert_all_end(started)
    if signals == [signal.SIGINT]:
        page = by_name(result)["/"]
        assert page["stop"] == "interrupted"
        assert page["records"] == lamps(max(20, len(page["records"])))


def test_a_job_resumes_with_its_rendered_requests(site, tmp_path):
    site.routes |= {f"/{n}": first_then(Reply(status=503), BUILT) for n in range(3)}
    site.routes["/"] = BUILT
    later = {str(n): {"url": site.url(f"/{n}")} for n in range(3)}
    jobs = {"start": {"url": site.url(), "then": later}}
    settings = {"JOBDIR": tmp_path / "job", "CONCURRENT_REQUESTS": 1}
    with Crawl(tmp_path, SPIDER, jobs=jobs, settings=settings) as crawling:
        wait_for(lambda: any(site.hits(f"/{n}") for n in range(3)), "a later page")
        crawling.process.send_signal(signal.SIGINT)
        first = crawling.finish()
    second = crawl(tmp_path, SPIDER, jobs=jobs, settings=settings)
    assert second.items
    assert sorted(first.column("name") + second.column("name")) == ["0", "1", "2", "start"]
    assert first.column("records") + second.column("records") == [lamps(12)] * 4
    assert "scheduler/unserializable" not in first.stats


def test_tabs_and_contexts_do_not_pile_up(site, tmp_path):
    site.routes["*"] = scripted("show(0, 12); window.open('about:blank')")
    jobs = {n: {"url": site.url(f"/{n}"), "plan": ALWAYS, "meta": {"cookiejar": n // 2}} for n in range(6)}
    settings = {"MODEL_SCRAPER_RENDER_TABS": 1}
    result = crawl(tmp_path, SPIDER, jobs=jobs, settings=settings)
    assert result.column("records") == [lamps(12)] * 6
    assert result.stats["playwright/page_count/max_concurrent"] <= 3
    assert result.stats["playwright/context_count/max_concurrent"] <= 2
