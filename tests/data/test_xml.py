from datetime import date, datetime, timezone
from decimal import Decimal

import pytest
from scrapy.http import HtmlResponse, Response

from model_scraper import analyze, extract
from tests.support.site import Site

URL = "https://news.example/feed"
RSS = """<?xml version="1.0" encoding="{encoding}"?><?xml-stylesheet href="a.xsl"?>
<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:media="http://search.yahoo.com/mrss/"
 xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:slash="urn:slash" xmlns:itunes="urn:itunes">
<channel><title>News</title><link>https://news.example/</link><description>All of it</description>
<pubDate>Mon, 04 Mar 2024 09:00:00 +0000</pubDate>
<image><url>https://news.example/logo.png</url><title>News</title><link>https://news.example/</link></image>
{items}</channel></rss>"""
ITEMS = [
    """<item><itunes:title>Short</itunes:title><title>Café &amp; crêpes</title>
    <link> https://news.example/1 </link>
    <dc:creator><![CDATA[Ann Lee]]></dc:creator><pubDate>Fri, 01 Mar 2024 12:00:00 +0000</pubDate>
    <category>Food</category><category domain="x">Paris, France</category><guid isPermaLink="false">007</guid>
    <comments>https://news.example/1#c5</comments><slash:comments>12</slash:comments>
    <description><![CDATA[<p>Thin &amp; <b>hot</b>&#8230;</p>]]></description>
    <content:encoded>&lt;p&gt;All of it.&lt;/p&gt;</content:encoded>
    <enclosure url="https://news.example/1.mp3" length="99" type="audio/mpeg"/>
    <media:content url="https://news.example/1.jpg" medium="image"/></item>""",
    "<item><title>Salt & pepper&nbsp;mills</title><link>/2?a=1&b=2</link><guid>b</guid><description/></item>",
]
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://blog.example/posts/"><title>Blog</title>
<link href="https://blog.example/"/><updated>2024-03-09T00:00:00Z</updated><author><name>Staff</name></author>
<entry><title type="html">A &lt;em&gt;b&lt;/em&gt;</title><link rel="edit" href="/edit/1"/><link href="one"/>
<link rel="enclosure" type="image/png" href="1.png"/><id>tag:blog,1</id>
<updated>2024-03-05T00:00:00Z</updated>
<published>2024-03-01T00:00:00Z</published><author><name>Ann</name><uri>https://ann.example/</uri></author>
<category term="x" scheme="https://s.example/"/><category term="y"/>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>One.</p><p>T<b>w</b>o.</p></div></content></entry>
<entry><title>C</title><link rel="alternate" type="text/html" href="two"/><id>tag:blog,2</id>
<updated>2024-03-06T00:00:00Z</updated><published>2024-03-02T00:00:00Z</published>
<author><name>Bo</name></author><content>Three.</content></entry></feed>"""


def rss(items=ITEMS, encoding="utf-8"):
    return RSS.format(items="".join(items), encoding=encoding)


def values(page, spec):
    return [tuple(record.values()) for record in extract(page, spec, URL)]


def test_rss():
    assert values(rss(), "title,url:url,author:string?,date:date?,tags:string[]?,summary:string?,id") == [
        ("Café & crêpes", "https://news.example/1", "Ann Lee", date(2024, 3, 1), ["Food", "Paris, France"],
         "Thin & hot…", "007"),
        ("Salt & pepper mills", "https://news.example/2?a=1&b=2", None, None, [], None, "b"),
    ]  # fmt: skip
    spec = "title,published:datetime?,image:image?,audio_url:url?,comments:int?,content:string?"
    assert values(rss(), spec) == [
        ("Café & crêpes", datetime(2024, 3, 1, 12, tzinfo=timezone.utc), "https://news.example/1.jpg",
         "https://news.example/1.mp3", 12, "All of it."),
        ("Salt & pepper mills", None, None, None, None, None),
    ]  # fmt: skip


def test_the_channel_is_never_a_record():
    assert values(rss(ITEMS[:1]), "title,link:url") == [("Café & crêpes", "https://news.example/1")]
    assert values(rss([]), "title,link:url") == []


def test_a_picture_in_the_description():
    item = "<item><title>A</title><description>&lt;img alt='' src='/a.jpg'&gt; Text</description></item>"
    assert values(rss([item]), "title,image:image,description") == [
        ("A", "https://news.example/a.jpg", "Text")
    ]


def test_atom():
    assert values(ATOM, "title,url:url,date:date,author,tags:string[]?,text,image:image?") == [
        ("A b", "https://blog.example/posts/one", date(2024, 3, 1), "Ann", ["x", "y"], "One. Two.",
         "https://blog.example/posts/1.png"),
        ("C", "https://blog.example/posts/two", date(2024, 3, 2), "Bo", [], "Three.", None),
    ]  # fmt: skip


SHAPES = {
    "elements": "<shop><name>Lux</name><lamp><name>Oak</name><price>1.299</price></lamp>"
    "<lamp><price currency='EUR'>12</price><name>Tin</name></lamp></shop>",
    "attributes": "<?xml version='1.0'?><data><row name='Oak' price='1.299'/>"
    "<row name='Tin' price='12'/></data>",
    "soap": "<s:Envelope xmlns:s='urn:s' xmlns:m='urn:m'><s:Header/><s:Body><m:Result>"
    "<m:Lamp><m:Name>Oak</m:Name><m:Price>1.299</m:Price></m:Lamp>"
    "<m:Lamp><m:Name>Tin</m:Name><m:Price>12</m:Price></m:Lamp></m:Result></s:Body></s:Envelope>",
    "named fields": "<result><doc><str name='name'>Oak</str><float name='price'>1.299</float></doc>"
    "<doc><str name='name'>Tin</str><float name='price'>12</float></doc></result>",
    "names of HTML": "<answer><meta><title>Lux</title></meta><article><name>Oak</name><price>1.299</price>"
    "<body>Warm</body></article><article><name>Tin</name><price>12</price></article></answer>",
    "own text": "<lamps><lamp price='1.299'>Oak</lamp><lamp price='12'>Tin</lamp></lamps>",
    "undeclared prefix": "<rss><channel><item><title>Oak</title><g:price>1.299</g:price></item>"
    "<item><title>Tin\x0b</title><g:price>12</g:price></item></channel></rss>",
    "rss 1": "<rdf:RDF xmlns:rdf='urn:rdf' xmlns='urn:rss'><channel><title>Lux</title></channel>"
    "<item><title>Oak</title><price>1.299</price></item><item><title>Tin</title><price>12</price></item></rdf:RDF>",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gives_the_same_records(shape):
    assert values(SHAPES[shape], "name,price:price") == [("Oak", Decimal("1.299")), ("Tin", 12)]


def test_a_sitemap():
    urls = "".join(
        f"<url><loc>https://a.example/{n}</loc><lastmod>2024-03-0{n}</lastmod></url>" for n in (1, 2)
    )
    assert values(f"<urlset xmlns='urn:map'>{urls}</urlset>", "url:url,date:date") == [
        (f"https://a.example/{n}", date(2024, 3, n)) for n in (1, 2)
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "iso-8859-1", "utf-16"])
def test_any_encoding_and_any_content_type(encoding):
    body = rss(encoding=encoding.removesuffix("-sig")).encode(encoding)
    for page in (
        body,
        Response(URL, body=body),
        HtmlResponse(URL, body=body, headers={"Content-Type": "text/html"}),
    ):
        assert values(page, "title,link:url")[0] == ("Café & crêpes", "https://news.example/1")


@pytest.mark.parametrize(
    "opening",
    ["<?xml version='1.0'?><html xmlns='http://www.w3.org/1999/xhtml'><body>{}</body></html>",
     "<shop-app>{}</shop-app>", "<?xml version='1.0'?><!DOCTYPE html>{}", "<section>{}</section>"],
)  # fmt: skip
def test_xhtml_and_fragments_stay_html(opening):
    items = "".join(f"<li><a href='/{n}'>Lamp {n}</a> <s>$9.00</s> <b>${n}.00</b></li>" for n in (1, 2, 3))
    assert values(opening.format(f"<ul>{items}</ul>"), "name,price:price") == [
        (f"Lamp {n}", n) for n in (1, 2, 3)
    ]


def test_no_entity_is_expanded_or_fetched(tmp_path):
    (tmp_path / "own.txt").write_text("from a file")
    with Site({"*": "from the network"}) as site:
        page = f"""<?xml version="1.0"?><!DOCTYPE list SYSTEM "{site.url("/dtd")}" [
            <!ENTITY % outer SYSTEM "{site.url("/parameter")}"> %outer;
            <!ENTITY inner "expanded"> <!ENTITY twice "&inner;&inner;">
            <!ENTITY file SYSTEM "{(tmp_path / "own.txt").as_uri()}">
            <!ENTITY web SYSTEM "{site.url("/web")}">
            ]><list><row code="&twice;"><name>&file; &web; &inner;</name></row></list>"""
        assert values(page, "name,code") == [("&file; &web; &inner;", "&twice;")]
        assert not site.visits


def test_a_feed_that_is_cut_off_is_refused():
    analysis = analyze(rss()[:-60], "title:string")
    assert (analysis.records, analysis.cause) == ([], "malformed") and "cut off" in analysis.reason


def test_a_prefix_without_a_name_inside_a_text_is_harmless():
    feed = "<rows><row><name>Oak <x:>shelf</x:></name></row><row><name>Elm desk</name></row></rows>"
    assert extract(feed, "name:string") == [{"name": "Oak shelf"}, {"name": "Elm desk"}]
