"""Which of a page's text is the story."""

import pytest
from parsel import Selector
from scrapy.http import HtmlResponse

from model_scraper.articles import ARTICLE_KEYS, extract_article
from tests.articles.pages import (
    COOKIES,
    DECLARED,
    TITLE,
    URL,
    linked_data,
    links,
    listing,
    page,
    paragraphs,
    sentences,
    story,
    story_text,
)

ASIDE = "<p>Readers also liked our guide to the valley's walks, which we update every spring and autumn.</p>"
# A page that declares itself an article is read by a shorter way, which must come to the same.
either_way = pytest.mark.parametrize("head", ["", DECLARED], ids=["undeclared", "declared"])


def text_of(html):
    return extract_article(html, URL)["text"]


def test_every_form_of_a_page_gives_the_same_article():
    html = story()
    article = extract_article(html, URL)
    assert tuple(article) == ARTICLE_KEYS
    assert article["text"] == story_text(5)
    assert extract_article(html.encode(), URL) == article
    assert extract_article(html.encode("utf-16"), URL) == article
    assert extract_article(html.replace("</p>", "</p>\r\n").replace(", and", ",\r\n  and"), URL) == article
    assert extract_article(Selector(html), URL) == article
    assert extract_article(HtmlResponse(URL, body=html.encode())) == article


@either_way
@pytest.mark.parametrize(
    "clutter",
    [
        f'<div class="related-posts">{ASIDE}</div>',
        f'<div id="newsletterBox">{ASIDE}</div>',
        f"<aside>{ASIDE}</aside>",
        f'<div role="complementary">{ASIDE}</div>',
        f"<div hidden>{ASIDE}</div>",
        f'<div style="display: none">{ASIDE}</div>',
        f'<div class="d-none">{ASIDE}</div>',
        f'<div data-ms-hidden="">{ASIDE}</div>',
        "<div>Advertisement</div>",
        '<p>Read more: <a href="/bridge">The bridge is to close for repairs</a></p>',
        f"<h3>Related stories</h3>{links(4)}",
        '<p><span class="photo-credit">Picture by the harbour board</span></p>',
        "<script>var story = 'A sentence, in a script, which nobody reads.'</script>",
    ],
)
def test_clutter_inside_the_story_is_left_out(clutter, head):
    assert text_of(story(paragraphs(4) + clutter + paragraphs(4, 4), head)) == story_text(8)


@either_way
@pytest.mark.parametrize(
    "wrapper",
    [
        '<div class="part"><div class="words">{}</div></div>',
        "<section>{}</section>",
        '<div class="row"><div class="cell"><div class="widget">{}</div></div></div>',
    ],
)
def test_a_story_spread_over_sibling_blocks_comes_out_whole(wrapper, head):
    parts = [wrapper.format(paragraphs(count, start)) for start, count in ((0, 1), (1, 7), (8, 2))]
    content = f'<div class="ad">{ASIDE}</div>'.join(parts)
    assert text_of(story(content, head, after=f"<div>{links(8)}{ASIDE}</div>")) == story_text(10)


def test_a_lead_beside_the_body_belongs_to_it():
    assert text_of(story(f"{paragraphs(1)}<div>{paragraphs(6, 1)}</div>")) == story_text(7)


def test_paragraphs_made_of_line_breaks_in_a_layout_table():
    cell = "<br>\n<br>".join(sentences(4))
    article = extract_article(
        page(f"<table><tr><td>{links(9)}</td><td><h1>{TITLE}</h1>{cell}</td></tr></table>")
    )
    assert article["html"] == paragraphs(4)


@either_way
@pytest.mark.parametrize("notice", ['<div class="cookie-banner">{}</div>', "<div>{}</div>"])
def test_a_long_cookie_notice_never_wins_over_a_short_story(notice, head):
    assert text_of(story(paragraphs(2), head, before=notice.format(COOKIES))) == story_text(2)
    assert text_of(story(paragraphs(2), head, after=notice.format(COOKIES))) == story_text(2)


def test_a_story_about_cookies_is_a_story():
    title = "Why every site asks about cookies"
    text = (
        "Cookies are small files, and the law says that a site needs consent before it stores most of them."
    )
    html = page(
        f'<article class="tag-cookies"><h1>{title}</h1><p>{text}</p>{paragraphs(3)}</article>', title=title
    )
    assert text_of(html) == f"{text}\n\n{story_text(3)}"


@either_way
@pytest.mark.parametrize("name", ["comments", "c1x"])
def test_long_comments_never_win_over_a_short_story(name, head):
    comments = "".join(
        f'<div><div><a href="/user/{n}">reader{n}</a></div><div>{paragraphs(4, 10 + 4 * n)}</div></div>'
        for n in range(6)
    )
    assert text_of(story(paragraphs(3), head, after=f'<div class="{name}">{comments}</div>')) == story_text(3)


@either_way
def test_the_next_story_on_an_endless_page_is_not_joined(head):
    first = f'<article><h1>{TITLE}</h1><div class="text">{paragraphs(5)}</div></article>'
    second = f'<article><h1>The mill is sold</h1><div class="text">{paragraphs(9, 5)}</div></article>'
    assert text_of(page(f"<div>{first}{second}</div>", head)) == story_text(5)


def test_a_wrapper_named_like_clutter_keeps_its_story():
    html = page(
        f'<div class="sidebar-layout"><h1>{TITLE}</h1><div class="has-ads">{paragraphs(4)}</div></div>'
    )
    assert text_of(html) == story_text(4)


def test_a_section_named_after_its_heading_is_no_clutter():
    section = f'<section id="share-the-cost"><h2 id="next">Share the cost</h2>{paragraphs(1, 5)}</section>'
    assert (
        text_of(story(paragraphs(5) + section)) == f"{story_text(5)}\n\nShare the cost\n\n{story_text(1, 5)}"
    )


def test_a_story_under_a_hidden_ancestor_is_not_read():
    html = page(f'<div data-ms-hidden=""><article><h1>{TITLE}</h1>{paragraphs(9)}</article></div>', DECLARED)
    assert extract_article(html, URL) is None


@pytest.mark.parametrize(
    ("title", "lines"),
    [
        (
            "渡轮时隔四十年恢复运营",
            [
                "港务局表示，渡轮将为通勤者节省半小时。",
                "一位退休的领航员回忆起最后一班船。",
                "镇议会预计东岸的游客将会增加。",
            ],
        ),
        (
            "渡し船が四十年ぶりに復活",
            [
                "港湾局によると、通勤時間は三十分短くなる。",
                "元船長は最後の便を覚えていると話した。",
                "町議会は観光客の増加を見込んでいる。",
            ],
        ),
        (
            "เรือข้ามฟากกลับมาให้บริการอีกครั้ง",
            [
                "การท่าเรือกล่าวว่าเรือข้ามฟากจะช่วยประหยัดเวลาได้ครึ่งชั่วโมง",
                "คนขับเรือที่เกษียณแล้วยังจำเรือเที่ยวสุดท้ายได้ดี",
                "สภาเมืองคาดว่านักท่องเที่ยวฝั่งตะวันออกจะเพิ่มขึ้น",
            ],
        ),
    ],
    ids=["zh", "ja", "th"],
)
def test_scripts_written_without_spaces(title, lines):
    html = story("".join(f"<p>{line}</p>" for line in lines), title=title)
    article = extract_article(html, URL)
    assert (article["title"], article["text"]) == (title, "\n\n".join(lines))


def test_a_page_that_shows_nothing_gives_its_embedded_text():
    html = page('<div id="app"></div>', linked_data(headline=TITLE, articleBody="\n".join(sentences(4))))
    article = extract_article(html, URL)
    assert (article["title"], article["text"], article["html"]) == (TITLE, story_text(4), paragraphs(4))


def test_a_page_without_a_body_tag():
    assert text_of(
        f"<!DOCTYPE html><title>Ferry</title><article><h1>{TITLE}</h1>{paragraphs(4)}</article>"
    ) == story_text(4)


def test_a_recipe_may_use_cookies():
    line = "For these cookies we use brown butter, which gives them a nutty taste."
    assert line in text_of(story(f"{paragraphs(2)}<p>{line}</p>{paragraphs(2, 2)}"))


def test_comments_are_known_by_their_heading():
    entries = "".join(f"<div><b>reader{n}</b>{paragraphs(2, 10 + 2 * n)}</div>" for n in range(12))
    html = page(
        f"<div><h1>{TITLE}</h1><div>{paragraphs(3)}</div><div><h2>12 responses</h2>{entries}</div></div>"
    )
    assert text_of(html) == story_text(3)


def test_a_section_called_comments_is_part_of_the_story():
    section = f"<section><h2>Comments</h2>{paragraphs(3, 6)}</section>"
    assert text_of(story(paragraphs(6) + section)).endswith(story_text(3, 6))


@pytest.mark.parametrize("rest", [COOKIES, listing().partition("</h1>")[2]], ids=["notice", "teasers"])
def test_a_news_flash_is_an_article_however_much_follows(rest):
    flash = f"<article><h1>Bridge shut</h1>{paragraphs(2)}</article>"
    assert text_of(page(f"{flash}<div>{rest}</div>")) == story_text(2)


def test_an_exponent_does_not_run_into_its_number():
    html = story(
        paragraphs(3) + "<p>It holds 10<sup>6</sup> litres, and leaks 10<sup>-3</sup> of them a day.</p>"
    )
    assert "10⁶ litres, and leaks 10⁻³ of" in extract_article(html, URL)["text"]


@pytest.mark.parametrize("tag", ["nav", "button"])
def test_a_menu_left_open_does_not_swallow_the_story(tag):
    html = page(f"<header><{tag}><div>Menu</div><main><h1>{TITLE}</h1>{paragraphs(5)}</main>")
    assert text_of(html) == story_text(5)


@pytest.mark.parametrize(
    "names",
    [
        'class="cmp-text builder-widget"',
        'class="print:block [&>figcaption]:mt-2"',
        'id="block-d23a75d2"',
        'id="how-the-menu-of-the-ferry-was-chosen"',
    ],
)
def test_a_name_that_only_seems_to_be_clutters(names):
    part = f"<div {names}>{paragraphs(2, 4)}</div>"
    assert text_of(story(paragraphs(4) + part + paragraphs(4, 6))) == story_text(10)


def test_a_subheading_like_the_title_is_not_the_headline():
    content = f"{paragraphs(2)}<h2>The ferry returns</h2>{paragraphs(6, 2)}"
    html = page(f"<div><h1>{TITLE}</h1>{content}</div>", title="The ferry returns")
    assert text_of(html) == f"{story_text(2)}\n\nThe ferry returns\n\n{story_text(6, 2)}"
