"""A blog of 45 posts, built by Pelican in its default theme.

/, /index2.html …                           10 posts a page; the first of page 1 is shown whole, set apart
/category/travel.html, /tag/winter.html, /author/….html         paged likewise
/archives.html                              every title and date; /posts/2024/ has a year's
/categories.html, /tags.html, /authors.html, /pages/about.html
/feeds/all.atom.xml, /feeds/all.rss.xml     every post
/SLUG.html                                  one post; its `text` begins with its `summary`
"""

import subprocess
import sys
from contextlib import contextmanager
from datetime import date, timedelta
from random import Random

from tests.acceptance.software import invented
from tests.acceptance.software.running import Software
from tests.support import processes
from tests.support.site import Reply, Site

SETTINGS = """
SITENAME = "Field Notes"
SITEURL = {url!r}
TIMEZONE = "UTC"
LOCALE = "C"
DEFAULT_PAGINATION = 10
FEED_ALL_RSS = "feeds/all.rss.xml"
YEAR_ARCHIVE_SAVE_AS = "posts/{{date:%Y}}/index.html"
MENUITEMS = [(name.title(), f"/{{name}}.html") for name in ("archives", "categories", "tags")]
"""
TAGS = ["winter", "budget", "how-to", "family", "photos", "long read", "weekend"]
SENTENCES = [
    "We set out early, before the streets had filled, and took the long way round.",
    "Nobody had warned us about the stairs, of which there were 214.",
    "It took three attempts, and the third was the only one worth writing down.",
    "A neighbour lent us the tools and stayed to see that we used them properly.",
    "By the afternoon the rain had stopped, and the whole place smelled of cut grass.",
    "Next time we will bring less, stay longer and ask more questions.",
    "The best advice came from a woman at the café, who had done it all her life.",
]


def posts():
    random = Random(5)
    titles = invented.phrases(
        random,
        45,
        "Baking bread, A slow week, Ten small gardens, What we learnt, Mending a bicycle, Crêpes & coffee",
        "in, near",
        invented.CITIES,
    )
    authors, day = invented.people(random, 4), date(2025, 6, 20)
    for number, title in enumerate(titles):
        day -= timedelta(random.randint(3, 30))
        summary = f"{title} was not the plan. {random.choice(SENTENCES)}"
        paragraphs = [" ".join(random.sample(SENTENCES, 4)) for _ in range(3)]
        yield {
            "title": title,
            "slug": f"{title.split()[0].lower().replace('ê', 'e')}-{100 - number}",
            "date": day,
            "author": random.choice(authors),
            "category": random.choice(["Travel", "Travel", "Food", "Workshop"]),
            "tags": sorted(random.sample(TAGS, random.randint(0, 3))),
            "summary": summary,
            "text": "\n\n".join([summary, *paragraphs]),
        }


def _write(content, records):
    (content / "pages").mkdir(parents=True)
    (content / "pages/about.md").write_text(f"Title: About\n\n{' '.join(SENTENCES)}", encoding="utf-8")
    for post in records:
        fields = post | {"tags": ", ".join(post["tags"])}
        head = "".join(f"{name}: {value}\n" for name, value in fields.items() if value and name != "text")
        (content / f"{post['slug']}.md").write_text(f"{head}\n{post['text']}", encoding="utf-8")


def _routes(output):
    routes = {}
    for file in filter(lambda path: path.is_file(), output.rglob("*")):
        path = f"/{file.relative_to(output).as_posix()}"
        routes[path] = routes[path.removesuffix("index.html")] = Reply(file.read_bytes())
    return routes


@contextmanager
def start(folder):
    records = list(posts())
    _write(folder / "content", records)
    with Site() as site:
        (folder / "pelicanconf.py").write_text(SETTINGS.format(url=site.url("")), encoding="utf-8")
        command = [sys.executable, "-m", "pelican", "content", "--quiet", "--fatal", "errors"]
        subprocess.run(command, cwd=folder, env=processes.environment(), check=True)
        site.routes.update(_routes(folder / "output"))
        yield Software(site, [post | {"url": site.url(f"/{post['slug']}.html")} for post in records])
