"""What trafilatura adds, and that it stays a guest."""

import json
import subprocess
import sys

from lxml import etree

from model_scraper.articles import extract_article
from model_scraper.document import Document
from tests.articles.pages import TITLE, URL, page, paragraphs, sentences, story

CODE = "<pre>sail(\n    east)</pre>"
# No two parts are set alike, so only trafilatura sees that they are one story.
SCATTERED = page(
    f'<main><h1>{TITLE}</h1><div class="a"><div class="intro">{paragraphs(4)}</div></div>'
    f'<div class="b"><section class="fares"><h2>Fares</h2>{paragraphs(3, 4)}{CODE}</section></div>'
    f'<div class="c"><section class="fog"><h2>Fog</h2>{paragraphs(3, 7)}</section></div></main>'
)
SCRIPT = """
import json, sys, warnings
from model_scraper import extract_article

sockets = []
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and sockets.append(event))
extract_article(sys.argv[1])
facts = {"imported for a plain story": "trafilatura" in sys.modules}
filters = list(warnings.filters)
extract_article(sys.argv[2])
facts |= {"imported": "trafilatura" in sys.modules, "same filters": filters == warnings.filters}
print(json.dumps(facts | {"sockets": sockets}))
"""


def test_a_scattered_story_comes_out_whole_in_our_own_markup():
    document = Document.of(SCATTERED, URL)
    before = etree.tostring(document.tree)
    article = extract_article(document)
    assert all(sentence in article["text"] for sentence in sentences(10))
    assert article["html"] == (
        f"{paragraphs(4)}<h2>Fares</h2>{paragraphs(3, 4)}{CODE}<h2>Fog</h2>{paragraphs(3, 7)}"
    )
    assert etree.tostring(document.tree) == before


def test_it_is_imported_on_need_and_leaves_the_process_alone():
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT, story(), SCATTERED], capture_output=True, text=True, check=True
    )
    assert json.loads(done.stdout) == {
        "imported for a plain story": False,
        "imported": True,
        "same filters": True,
        "sockets": [],
    }
    assert not done.stderr
