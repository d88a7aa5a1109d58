from html import escape
from urllib.parse import urlsplit

from hypothesis import given, settings
from hypothesis import strategies as st

from model_scraper.pagination import next_page, phrases

seeded = settings(max_examples=150, derandomize=True, deadline=None, database=None)

ADDRESSES = [
    lambda n: f"/list?page={n}",
    lambda n: f"/list?q=tea&page={n - 1}",
    lambda n: f"/list/page/{n}/",
    lambda n: f"/list?offset={20 * (n - 1)}&limit=20",
    lambda n: f"/list-{n}.html",
    lambda n: f"/list?zz={n}",
]
CURRENT = ["<span>{n}</span>", "[{n}]", '<a href="{url}" aria-current="page">{n}</a>', '<a href="#">{n}</a>']
DECOYS = '<p><a href="/list?sort=name">Name</a> <a href="/item/2">Item 2</a> <a href="/terms">More</a></p>'


@seeded
@given(
    address=st.sampled_from(ADDRESSES),
    current=st.sampled_from(CURRENT),
    wrapper=st.sampled_from(["{} ", "<li>{}</li>", "<div><span>{}</span></div>"]),
    word=st.none() | st.sampled_from(phrases("next")),
    last=st.integers(1, 8),
    window=st.integers(1, 4),
    copies=st.integers(1, 2),
)
def test_a_walk_visits_every_page_once_and_ends(address, current, wrapper, word, last, window, copies):
    def render(here):
        parts = [
            (current if n == here else '<a href="{url}">{n}</a>').format(n=n, url=escape(address(n)))
            for n in range(1, last + 1)
            if abs(n - here) <= window or n in (1, last)
        ]
        if word and here < last:
            parts.append(f'<a href="{escape(address(here + 1))}">{word}</a>')
        return DECOYS + f"<div>{''.join(map(wrapper.format, parts))}</div>" * copies

    urls = [f"https://site.example{address(n)}" for n in range(1, last + 1)]
    assert [next_page(render(n), url) for n, url in enumerate(urls, 1)] == [*urls[1:], None]


pieces = st.sampled_from(
    ["/", "//", "..", "?page=", "2", "²", "9" * 30, "file:", "http:", "data:", "[", "%", "#"]
)


@seeded
@given(href=st.lists(pieces | st.text(max_size=3)).map("".join), label=st.just("Next") | st.text(max_size=8))
def test_any_link_gives_a_web_address_or_none(href, label):
    html = f'<div>1 <a rel="next" href="{escape(href)}">{escape(label)}</a></div>'
    found = next_page(html, "https://site.example/list")
    assert found is None or urlsplit(found).scheme in ("http", "https")
