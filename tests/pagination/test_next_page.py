import pytest

from model_scraper.document import Document
from model_scraper.document.tree import MAX_DEPTH
from model_scraper.pagination import next_page, next_part, pinned_page

SITE = "https://shop.example"
MENU = '<nav><a href="/">Home</a> <a href="/about">About us</a> <a href="/help">More</a></nav>'


def page(body, head=""):
    return f"<html><head>{head}</head><body>{MENU}<main><p>Records</p>{body}</main></body></html>"


def a(href, text, attributes=""):
    return f'<a href="{href}" {attributes}>{text}</a>'


def box(*parts, name=""):
    return f'<div class="{name}">{" ".join(parts)}</div>'


# (this page, its pager, the next page)
FOUND = {
    "rel=next": ("/l", a("/l?c=Zm9v", "Onward", 'rel="nofollow next"'), "/l?c=Zm9v"),
    "word": ("/l", a("/l/2", "Následující"), "/l/2"),
    "word in capitals without accents": ("/l", a("?x=b", "NASLEDUJICI"), "/l?x=b"),
    "word with a count": ("/l?from=0", a("?from=50", "next 50"), "/l?from=50"),
    "script without spaces": ("/l", a("/l?o=20", "次の20件"), "/l?o=20"),
    "unknown language": ("/l?page=3", a("?page=2", "Qhipa") + a("?page=4", "Ñawpa"), "/l?page=4"),
    "arrow": ("/l/3", box(a("/l/2", "‹"), a("/l/4", "›")), "/l/4"),
    "arrow beside the last page's": ("/l", box(a("?p=2", "›"), a("?p=9", "»"), name="pager"), "/l?p=2"),
    "icon": ("/l?s=1", a("?s=2", '<i class="fa fa-chevron-right"></i>'), "/l?s=2"),
    "picture": ("/l", a("?o=b", '<img src="/b.gif" alt="Next page">'), "/l?o=b"),
    "spoken label": ("/l", a("?o=b", "<svg></svg>", 'aria-label="Go to the next page"'), "/l?o=b"),
    "from a name on": ("/l?namefrom=Ash", a("?namefrom=Elm", "Next page"), "/l?namefrom=Elm"),
    "the script behind a rewritten path": (
        "/trees/Old_oaks",
        a("/index.php?topic=Old+oaks&at=Elm", "Next page"),
        "/index.php?topic=Old+oaks&at=Elm",
    ),
    "load more": ("/l", a("?page=1", "Load more"), "/l?page=1"),
    "cursor": ("/l?after=a1", a("?before=a2", "Previous") + a("?after=b7", "Next"), "/l?after=b7"),
    "plain current number": ("/l?n=b", box(a("?n=a", 1), "2", a("?n=c", 3), a("?n=d", 4)), "/l?n=c"),
    "marked current number": (
        "/l",
        "<ul><li>" + a("?n=a", 1) + '<li class="is-active">' + a("?n=b", 2) + "<li>" + a("?n=c", 3) + "</ul>",
        "/l?n=c",
    ),
    "numbers counted from zero": ("/l", box("<b>1</b>", a("?page=1", 2), a("?page=2", 3)), "/l?page=1"),
    "ranges": ("/l?o=20", box(a("?o=0", "1-20"), "<b>21-40</b>", a("?o=40", "41-60")), "/l?o=40"),
    "other digits": ("/l", box("<b>۱</b>", a("?n=b", "۲"), a("?n=c", "۳")), "/l?n=b"),
    "numbers on a new path": ("/l/", box("<b>1</b>", a("list_7_2.html", 2)), "/l/list_7_2.html"),
    "addresses that count down": (
        "/l?page=49",
        box(a("?page=50", 1), "<b>2</b>", a("?page=48", 3), a("?page=48", "Next")),
        "/l?page=48",
    ),
    "drop-down": (
        "/l",
        '<select><option value="/l" selected>1<option value="/l?n=b">2<option value="/l?n=c">3</select>',
        "/l?n=b",
    ),
    "button that sets the location": (
        "/l",
        "<button onclick=\"location.href='/l?page=2'\">Next</button>",
        "/l?page=2",
    ),
    "older": ("/page/2/", a("/page/3/", "« Older posts") + a("/", "Newer posts »"), "/page/3/"),
    "a blog's previous entries": ("/", a("/page/2/", "« Previous entries"), "/page/2/"),
    "an archive by day": ("/news/", a("/news/2026/03/01/", "Older news"), "/news/2026/03/01/"),
    "sizes and orders beside it": (
        "/l?page=2",
        box(a("?page=2&limit=3", 3), a("?page=2&limit=4", 4), a("?sort=up", "Price ›")) + a("?page=3", "›"),
        "/l?page=3",
    ),
    "a side bar's pager first": (
        "/l",
        f"<aside>{a('?tips_page=2', 'Next')}</aside>" + a("?page=2", "Next"),
        "/l?page=2",
    ),
    "each thread's pager first": (
        "/forum",
        box(a("/t/7/page-1", 1), a("/t/7/page-2", 2)) + box("<b>1</b>", a("/forum/page-2", 2)),
        "/forum/page-2",
    ),
    "fragment": ("/l", a("?page=2#results", "Next"), "/l?page=2"),
}

NONE = {
    "no pager": ("/l", ""),
    "last number": ("/l?page=3", box(a("?page=2", "‹"), a("?page=1", 1), a("?page=2", 2), "<b>3</b>")),
    "disabled": ("/l?page=3", '<li class="disabled">' + a("?page=4", "Next") + "</li>"),
    "aria-disabled": ("/l?page=3", a("?page=4", "Next", 'aria-disabled="true"')),
    "next is this page": ("/l?page=3", a("?page=3", "Next", 'rel="next"')),
    "next wraps round": ("/l?page=3", a("?page=1", "Next")),
    "only a script": ("/l", a("#", "Next") + a("javascript:go(2)", "Next")),
    "only newer": ("/page/9/", a("/page/8/", "Newer posts »", 'class="next"')),
    "sizes": ("/l", box("<b>1</b>", a("?per_page=2", 2), a("?per_page=3", 3))),
    "order": ("/l", a("?sort=price", "»", 'class="next"')),
    "next story": ("/a-quiet-day", a("/storm-hits-the-coast", "Next", 'rel="next" class="next"')),
    "another topic's script": ("/trees/Old_oaks", a("/index.php?topic=Elms", "Next")),
    "next id": ("/show?id=7", a("?id=8", "Next")),
    "next month": ("/events", a("?m=4", "Next month")),
    "next day": ("/tv?d=2026-03-01", a("?d=2026-03-02", "Next")),
    "years": ("/l", box(a("?y=2024", 2024), "<b>2025</b>", a("?y=2026", 2026))),
    "carousel": ("/l", box(a("?slide=b", "›", 'class="next"'), name="carousel")),
    "read more": ("/l", a("/l/7", "Read more")),
    "a folder is not older": ("/l", a("?open=a&page=1", '<img src="folder.gif">')),
    "another site": ("/l", a("https://ads.example/l?page=2", "Next")),
    "not the web": ("/l", a("ftp://shop.example/l?page=2", "Next") + a("file:///l?page=2", "Next")),
    "malformed": ("/l", a("http://[bad/?page=2", "Next")),
}


@pytest.mark.parametrize(("here", "pager", "expected"), FOUND.values(), ids=FOUND)
def test_finds(here, pager, expected):
    assert next_page(page(pager), SITE + here) == SITE + expected


@pytest.mark.parametrize(("here", "pager"), NONE.values(), ids=NONE)
def test_finds_none(here, pager):
    assert next_page(page(pager), SITE + here) is None


def test_head_is_believed_unless_the_visible_pager_has_ended():
    head = '<link rel="next" href="/page/3/">'
    assert next_page(page("", head), f"{SITE}/page/2/") == f"{SITE}/page/3/"
    assert next_page(page(box(a("/page/1/", 1), "<b>2</b>"), head), f"{SITE}/page/2/") is None


def test_a_product_does_not_lead_to_its_neighbour():
    head = '<meta property="og:type" content="product">'
    assert next_page(page(a("/p/kettle", "Next", 'class="next"'), head), f"{SITE}/p/toaster") is None


def test_a_calendar_is_no_pager():
    days = [a(f"?d={day}", day) if day != 9 else "9" for day in range(1, 29)]
    rows = "".join(
        "<tr>" + "".join(f"<td>{d}</td>" for d in days[i : i + 7]) + "</tr>" for i in range(0, 28, 7)
    )
    assert next_page(page(f"<table>{rows}</table>"), f"{SITE}/l") is None


def test_links_resolve_against_the_base():
    assert next_page(page(a("?page=2", "Next"), '<base href="/all">'), f"{SITE}/l") == f"{SITE}/all?page=2"


def test_without_an_address_only_an_absolute_link_is_given():
    assert next_page(page(a("/l?page=2", "Next"))) is None
    assert next_page(page(a(f"{SITE}/l?page=2", "Next"))) == f"{SITE}/l?page=2"


def test_a_page_past_a_limit_has_no_next():
    assert next_page("<div>" * (MAX_DEPTH + 5) + a("?page=2", "Next"), f"{SITE}/l") is None


@pytest.mark.parametrize(
    ("href", "allowed"),
    [
        ("page-2.html", True),
        ("second.html", True),
        ("more/page-2.html", True),
        ("../page-2.html", False),
        ("%2e%2e/page-2.html", False),
        ("../saved-too/page-2.html", False),
        ("out/page-2.html", False),
        ("?page=2", False),
        (f"{SITE}/page-2.html", False),
    ],
)
def test_a_saved_page_leads_only_under_its_folder(tmp_path, href, allowed):
    folder = tmp_path / "saved"
    folder.mkdir()
    (folder / "out").symlink_to(tmp_path)
    found = next_page(page(a(href, "Next", 'rel="next"')), (folder / "index.html").as_uri())
    assert found == ((folder / href).as_uri() if allowed else None)


@pytest.mark.parametrize(
    ("here", "pager", "expected"),
    [
        ("/story", a("?page=2", "Next"), "/story?page=2"),
        ("/story/", box("<b>1</b>", a("/story/2/", 2)), "/story/2/"),
        ("/story/2/", box(a("/story/", 1), "<b>2</b>", a("/story/3/", 3)), "/story/3/"),
        ("/a-quiet-day-2", a("/a-quiet-day-3", "Next"), "/a-quiet-day-3"),
        ("/story.html", a("/story-2.html", "Next"), "/story-2.html"),
        ("/story/700", a("/story/701", "Next"), None),
        ("/?p=7", a("/?p=8", "Storm hits the coast", 'rel="next"'), None),
        ("/story", a("/other?page=2", "Next"), None),
        ("/story", a("/story/comment-page-2/", "Next"), None),
        ("/story", box(a("?page=2", "Next"), name="comments"), None),
    ],
)
def test_next_part_stays_in_the_document(here, pager, expected):
    assert next_part(Document.of(page(pager), SITE + here)) == (expected and SITE + expected)


@pytest.mark.parametrize(
    "xpath", ["//p[@id]", "//p[@id]/a", "//p[@id]/a/@href", "//b", "string(//p/a/@href)"]
)
def test_a_pin_may_select_the_link_or_what_is_near_it(xpath):
    parsed = Document.of(page('<p id="on">' + a("/x", "<b>Onward</b>") + "</p>"), SITE)
    assert pinned_page(parsed, xpath) == f"{SITE}/x"


@pytest.mark.parametrize("xpath", ["//table", "count(//a)", "//main/a"])
def test_a_pin_that_leads_nowhere_allowed_gives_none(xpath):
    assert pinned_page(Document.of(page(a("file:///x", "Next")), SITE), xpath) is None


@pytest.mark.parametrize(("current", "following"), [(1, 2), (2, 3), (3, None)])
def test_a_saved_page_whose_number_links_to_itself(tmp_path, current, following):
    urls = {number: (tmp_path / f"tides{number}.html").as_uri() for number in (1, 2, 3)}
    pager = box("Page", *(a(f"tides{number}.html", number) for number in urls))
    assert next_page(page(pager), urls[current]) == urls.get(following)
