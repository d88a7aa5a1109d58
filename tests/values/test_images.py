import pytest
from lxml import html

from model_scraper.values.images import image_source


@pytest.mark.parametrize(
    ("markup", "source"),
    [
        ('<img src=" a.jpg ">', "a.jpg"),
        ('<img src="/thumb?id=3">', "/thumb?id=3"),
        ('<img src="wait.jpg" data-src="a.jpg">', "a.jpg"),
        ('<img src="data:image/gif;base64,R0" data-lazy-src="a.jpg">', "a.jpg"),
        (
            '<img src="a.jpg" data-original-title="1/2" data-hover-src="b.jpg" data-zoom-image="c.jpg">',
            "a.jpg",
        ),
        ('<img src="a.jpg" srcset="b.jpg 2x">', "a.jpg"),
        (
            '<img src="/i/blank.gif" data-srcset="s.jpg 320w,/w_9,h_9/l.jpg 960w, m.jpg 640w">',
            "/w_9,h_9/l.jpg",
        ),
        ('<img srcset="s.jpg, l.jpg 1.5x">', "l.jpg"),
        ('<img srcset="s.jpg .5x, l.jpg 0.9x">', "l.jpg"),
        ('<picture><source srcset="a.webp"><img src="a.jpg"></picture>', "a.jpg"),
        ('<picture><source srcset="a.webp"><img src="placeholder.png"></picture>', "a.webp"),
        ("<div style=\"color: red; background: #fff url('a (1).jpg')\"></div>", "a (1).jpg"),
        ('<a data-bg="/a.jpg"></a>', "/a.jpg"),
        ('<img src="/p/blank-notebook.jpg">', "/p/blank-notebook.jpg"),
        ('<img src="/p/google-pixel.jpg">', "/p/google-pixel.jpg"),
        ('<img src="/i/spacer.gif?v=2">', None),
        ('<img src="/i/no-image.png">', None),
        ('<img src="/count" width="1" height="1">', None),
        ('<img src="{{ image }}">', None),
        ('<script src="a.js"></script>', None),
        ('<div data-src="/more?page=2"></div>', None),
        ('<div data-src="/a.jpg"></div>', "/a.jpg"),
        ("<img>", None),
    ],
)
def test_the_real_picture(markup, source):
    assert image_source(html.fragment_fromstring(markup)) == source
