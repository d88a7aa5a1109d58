"""Small pages of our own, around a story whose every paragraph is different."""

import json

TITLE = "The river ferry returns after forty years"
URL = "https://gazette.example/news/ferry"
_SUBJECTS = (
    "The harbour board",
    "A retired pilot",
    "The town council",
    "One shopkeeper",
    "The school's head",
)
_CLAIMS = (
    "said that the crossing would save commuters half an hour, and that fares would stay low for a year",
    "recalled the last boat, which was sold for scrap when the bridge opened, and called its loss a mistake",
    "expects more visitors on the east bank, where three cafés have closed since the market moved away",
    "warned that winter fog could stop the service, as it often did when the old vessel ran",
)


def sentences(count, start=0):
    return [
        f"{_SUBJECTS[n % 5]} {_CLAIMS[n % 4]}."
        f" That was point {n + 1} of the meeting, which ran late into the night."
        for n in range(start, start + count)
    ]


def paragraphs(count, start=0):
    return "".join(f"<p>{text}</p>" for text in sentences(count, start))


def story_text(count, start=0):
    return "\n\n".join(sentences(count, start))


def links(count, label="Another story from the valley, number"):
    return "<ul>" + "".join(f'<li><a href="/other/{n}">{label} {n}</a></li>' for n in range(count)) + "</ul>"


def page(body, head="", title=TITLE, lang="en"):
    return (
        f'<!DOCTYPE html><html lang="{lang}"><head><meta charset="utf-8">'
        f"<title>{title} | Valley Gazette</title>{head}"
        f'</head><body><div><a href="/">Valley Gazette</a>{links(6, "Section")}</div>{body}'
        "<footer><p>Valley Gazette, 1 Mill Lane. All rights reserved.</p></footer></body></html>"
    )


def story(content=None, head="", before="", after="", title=TITLE):
    text = paragraphs(5) if content is None else content
    return page(f"{before}<div><h1>{title}</h1><div>{text}</div></div>{after}", head, title)


def listing(count=12):
    teasers = "".join(
        f'<div><h2><a href="/news/{n}">A headline about the valley, number {n}</a></h2><p>{text}</p></div>'
        for n, text in enumerate(sentences(count))
    )
    return page(f"<h1>News</h1><div>{teasers}</div>", title="News")


def meta(name, content):
    return f'<meta property="{name}" content="{content}">'


def linked_data(**fields):
    return f'<script type="application/ld+json">{json.dumps({"@type": "NewsArticle", **fields})}</script>'


DECLARED = meta("og:type", "article")
COOKIES = (
    "<p>We use cookies and similar tools to run this site, to measure its audience, and to show offers.</p>"
    + "<p>We and our partners store cookies on your device; you may withdraw your consent at any time.</p>"
    * 12
)
