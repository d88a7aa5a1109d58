"""Whatever a page holds, extraction ends, leaves the page alone, and writes nothing that runs or loads."""

import json
import re
import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from markdown_it import MarkdownIt

from model_scraper.articles import analyze_article
from model_scraper.articles.analysis import whole_page
from model_scraper.articles.markup import ATTRIBUTES, TAGS
from model_scraper.articles.saved import SavedArticle
from model_scraper.articles.style import Style
from model_scraper.document import Document
from tests.articles.pages import DECLARED, URL, paragraphs, story, story_text

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)

NAMES = [*sorted(TAGS - {"h3", "h4", "h5", "h6"}), "div", "aside", "article", "svg", "x-y"]
NASTY = [
    "<script>run()</script>",
    "&lt;script&gt;run()&lt;/script&gt;",
    "&lt;img src=x onerror=run()&gt;",
    '<img src="https://a.example/x) <script>" alt="](x) <script>" onerror="run()">',
    '<img src="data:text/html,<script>run()</script>">',
    '<a href="javascript:run()">',
    '<a href="https://a.example/) [x](javascript:run()">',
    '<a href="http://[broken">',
    '<iframe src="https://a.example/"></iframe>',
    '<td colspan="9&quot; onclick=&quot;run()">',
    '<p style="background:url(https://a.example/)">',
    '<div class="comments" hidden>',
    "[x](javascript:run())",
    "</style></title><!--",
    *("```", "`", "|", "\n", "\n\n", "\\", "\0", "\ud800", '"'),
]
pieces = st.one_of(
    st.sampled_from([f"<{end}{name}>" for name in NAMES for end in ("", "/")]),
    st.sampled_from(NASTY),
    st.sampled_from([paragraphs(1), DECLARED]),
    st.text(max_size=6),
)
soup = st.lists(pieces, max_size=40).map("".join)
values = st.recursive(
    st.none() | st.integers() | soup,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "@id", "@type"]), inner)
    ),
    max_leaves=4,
)


def assert_inert(html, also=()):
    root = Document.of(f"<body>{html}").tree
    for element in root.iterfind("body//*"):
        assert element.tag in TAGS or element.tag in also
        assert set(element.attrib) <= {*ATTRIBUTES.get(element.tag, ()), *also}
    for address in root.xpath("//@href | //@src"):
        assert re.match("https?:|mailto:|data:image/", address, re.IGNORECASE)


@quick
@given(soup, soup, st.sampled_from([URL, "http://[", "https://gazette.example"]))
def test_any_page_gives_inert_html_or_a_reason(inside, around, url):
    page = Document.of(around + story(paragraphs(3) + inside), url)
    before = etree.tostring(page.tree)
    analysis = analyze_article(page)
    assert analysis.reason
    assert_inert(whole_page(page)["html"])
    if analysis.article:
        assert analysis.article["text"].strip()
        assert_inert(analysis.article["html"])
    assert etree.tostring(page.tree) == before


@quick
@given(
    st.dictionaries(
        st.sampled_from(["headline", "author", "publisher", "datePublished", "inLanguage"]), values
    )
)
def test_odd_linked_data_costs_no_text(fields):
    data = json.dumps({"@type": "Article", **fields}).replace("<", "\\u003c")
    article = analyze_article(story(head=f'<script type="application/ld+json">{data}</script>'), URL).article
    assert article["text"] == story_text(5)
    json.dumps(article, default=str, ensure_ascii=False).encode()


@quick
@given(st.fixed_dictionaries(dict.fromkeys(["title", "html", "author", "lang", "url"], soup)), soup)
def test_any_item_gives_an_inert_document_with_a_safe_name(item, notice):
    document = SavedArticle.of(item, notice)
    html = document.html(Style(), {}).encode().decode()
    head, _, rest = html.partition('<article dir="auto">')
    assert [e.tag for e in Document.of(head).tree.find("head")] == ["meta"] * 4 + ["title", "style"]
    assert_inert(rest, also=["class"])
    assert "<img" not in rest
    rendered = MarkdownIt("commonmark").enable("table").render(document.markdown())
    assert_inert(rendered, also=["hr", "class", "style"])
    name = document.file_name(Style())
    assert len(name.encode()) < 128
    assert not re.search(r'^[-.]|[\s/\\:*?"<>|%#\0]', name)


@quick
@given(soup)
def test_text_and_html_hold_the_same_words(inside):
    article = whole_page(Document.of(story(paragraphs(1) + inside), URL))
    tree = Document.of(f"<body>{article['html']}").tree
    etree.strip_elements(tree, "figcaption", with_tail=False)
    shown = "".join(tree.itertext())
    assert letters(shown) == letters(article["text"])


def letters(text):
    """What is left without spacing and the signs of a power."""
    return re.sub(r"\W", "", unicodedata.normalize("NFKD", text))


def test_markup_nested_to_the_limit():
    html = story(paragraphs(3) + "<blockquote>" * 450 + "<b>" * 450 + "The deepest words.")
    assert "The deepest words." in SavedArticle.of(analyze_article(html, URL).article).markdown()
