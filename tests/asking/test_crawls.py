"""The real `openai` client, against a server on loopback."""

import json
import threading

import pytest

from model_scraper import extract
from tests.support import shops
from tests.support.crawl import crawl
from tests.support.language_model import BIRD, SPEC, STONE, choosing, completion, nameless, pairs
from tests.support.site import Reply, Site

KEY = "sk-test-5ecre7-0123456789"


def against_the_local_choice():
    """A model that is right only by its answer, and the order of a pair that it gives."""
    is_bird = extract(nameless(pairs()), SPEC)[0]["zorp"] == pairs()[0][0]
    return (choosing(zorp=STONE, blick=BIRD), -1) if is_bird else (choosing(zorp=BIRD, blick=STONE), 1)


def server_of(llm):
    return Site(
        {"/v1/chat/completions": lambda v: completion(llm(json.loads(v.body)["messages"][0]["content"]))}
    )


def asking(tmp_path, server, key=KEY, **options):
    env = {"OPENAI_BASE_URL": server.url("/v1"), "OPENAI_API_KEY": key}
    return crawl(tmp_path, env=env, **{"spec": SPEC, "llm": "small"} | options)


def found(result):
    return sorted((item["zorp"], item["blick"]) for item in result.items)


def start_pages(tmp_path, urls):
    (tmp_path / "urls.txt").write_text("\n".join(urls))
    return "urls.txt"


def test_fifty_pages_on_two_layouts_ask_twice_and_a_later_run_asks_nothing(tmp_path):
    llm, order = against_the_local_choice()
    routes = {
        f"/{n // 5}?page={n % 5 + 1}": nameless(
            pairs(6 * n), n // 25, f"?page={n % 5 + 2}" if n % 5 < 4 else None
        )
        for n in range(50)
    }
    with Site(routes) as site, server_of(llm) as server:
        urls = start_pages(tmp_path, [site.url(f"/{n}?page=1") for n in range(10)])
        first, second = (asking(tmp_path, server, urls=urls, signatures="kept.json") for _ in range(2))
    assert found(first) == found(second) == sorted(pair[::order] for pair in pairs(count=300))
    assert (first.stat("llm/questions"), second.stat("llm/questions"), len(server.visits)) == (2, 0, 2)
    assert "language model: 2 questions" in first.log
    request = server.visits[0]
    assert (request.headers["Authorization"], json.loads(request.body)["model"]) == (f"Bearer {KEY}", "small")


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        (lambda server: completion("Forty-two."), "its answer names none of the columns"),
        (lambda server: Reply(f"<h1>Welcome, {KEY}"), "its server gave no chat completion"),
        (
            lambda server: Reply(json.dumps({"error": {"message": KEY}}), 429, {"Retry-After-Ms": 1}),
            "status 429",
        ),
        (lambda server: server.closing.wait(), "it did not answer in 2 s"),
    ],
    ids=["nonsense", "no completion", "429", "hang"],
)
def test_without_an_answer_the_local_choice_stands(tmp_path, answer, why):
    routes = {f"/{n}": nameless(pairs(6 * n)) for n in range(3)}
    with Site(routes) as site, Site() as server:
        server.routes["*"] = lambda visit: answer(server) or ""
        settings = {"LOG_LEVEL": "DEBUG", "MODEL_SCRAPER_LLM_TIMEOUT": 2 if "2 s" in why else 60}
        result = asking(
            tmp_path, server, urls=start_pages(tmp_path, map(site.url, routes)), settings=settings
        )
    assert sorted(map(sorted, found(result))) == sorted(map(sorted, pairs(count=18)))
    assert (result.stat("llm/questions"), result.stat("llm/unanswered")) == (1, 1)
    assert result.log.count("the local choice is used") == 1 and why in result.log
    assert KEY not in result.log + json.dumps(result.stats)


def test_other_pages_are_fetched_while_a_question_waits(tmp_path):
    llm, order = against_the_local_choice()
    has_gone_on = threading.Event()

    def patient(question):
        return llm(question) if has_gone_on.wait(60) else "The crawl stood still."

    def visited(visit):
        number = int(visit.path[1:])
        if sum(earlier.path[1:].isdigit() for earlier in site.visits) == 8:
            has_gone_on.set()
        return nameless(pairs(6 * number))

    with Site({"/robots.txt": "", "*": visited}) as site, server_of(patient) as server:
        urls = start_pages(tmp_path, [site.url(f"/{n}") for n in range(8)])
        result = asking(tmp_path, server, key="", urls=urls, settings={"CONCURRENT_REQUESTS": 2})
    assert found(result) == sorted(pair[::order] for pair in pairs(count=48))


def test_questions_end_at_the_cap(tmp_path):
    llm, _ = against_the_local_choice()
    with Site({f"/{n}": nameless(pairs(6 * n), n) for n in range(2)}) as site, server_of(llm) as server:
        urls = start_pages(tmp_path, [site.url("/0"), site.url("/1")])
        result = asking(tmp_path, server, urls=urls, settings={"MODEL_SCRAPER_LLM_MAX_QUESTIONS": 1})
    assert (len(server.visits), len(result.items)) == (1, 12)
    assert "asked again in this crawl: MODEL_SCRAPER_LLM_MAX_QUESTIONS is 1" in result.log


def test_a_rendered_list_is_asked_about_once_it_is_built(tmp_path):
    llm, order = against_the_local_choice()
    with Site({"/": shops.scripted(nameless(pairs()))}) as site, server_of(llm) as server:
        result = asking(tmp_path, server, url=site.url())
    assert (found(result), len(server.visits)) == (sorted(pair[::order] for pair in pairs()), 1)


def test_a_callback_that_nobody_declared_gets_the_answer_too(tmp_path):
    llm, order = against_the_local_choice()
    spider = f"""
        import scrapy
        from model_scraper import ModelSpiderMixin

        class Own(ModelSpiderMixin, scrapy.Spider):
            name = "own"
            custom_settings = {{"MODEL_SCRAPER_LLM": "small"}}
            spec = {SPEC}

            async def start(self):
                yield scrapy.Request(self.url, self.rows)

            def rows(self, response):
                return self.extract_records(response)
        """
    with Site({"/": nameless(pairs())}) as site, server_of(llm) as server:
        result = asking(tmp_path, server, spider=spider, url=site.url(), spec=None, llm=None)
    assert found(result) == sorted(pair[::order] for pair in pairs())


def test_with_no_key_and_no_server_the_crawl_is_refused(tmp_path):
    with Site() as site:
        env = {"OPENAI_BASE_URL": "", "OPENAI_API_KEY": ""}
        result = crawl(tmp_path, spec=SPEC, url=site.url(), llm="small", env=env)
    assert (result.status, site.visits) == (2, [])
    assert "needs the variable OPENAI_API_KEY" in result.log
