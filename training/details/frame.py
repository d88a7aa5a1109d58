"""What stands around the subject of a generated page, and the ways in which it sets out labelled values."""

import json
import re
from html import escape
from pathlib import Path

from tests.generator.dice import Dice
from tests.generator.markup import Markup
from tests.generator.voice import Voice
from training.details.pages import Page

_LINES = Path(__file__).with_name("phrases.txt").read_text(encoding="utf-8").splitlines()[1:]
_PHRASES = {key: phrases.split(" | ") for key, phrases in (line.split(": ", 1) for line in _LINES)}
_PAIRS = [
    ("<dl>{}</dl>", "<dt>{}</dt><dd>{}</dd>"),
    ("<table>{}</table>", "<tr><th>{}</th><td>{}</td></tr>"),
    ("<table>{}</table>", "<tr><td>{}</td><td>{}</td></tr>"),
    ("<table>{}</table>", "<tr><td><b>{}:</b></td><td>{}</td></tr>"),
    ("<ul>{}</ul>", "<li>{}: {}</li>"),
    ("<div>{}</div>", "<p>{}: {}</p>"),
    ("<p>{}</p>", "<b>{}:</b> {}<br>"),
    ("<div>{}</div>", "<div><span>{}</span> <span>{}</span></div>"),
    ("<div>{}</div>", "<div><div class='label'>{}</div><div class='value'>{}</div></div>"),
    ("<div>{}</div>", "<h4>{}</h4><p>{}</p>"),
]
_WINDOW_TITLES = ["{0} | {1}", "{0} - {1}", "{0}", "{1}: {0}", "{1}", "Page", ""]
_WINDOW_TITLES += ["Buy {0} online at the best price | {1}", "{0} overview - {1}"]


class Site:
    def __init__(self, seed):
        self.dice = dice = Dice(seed)
        self.voice, self.tag = Voice(dice), Markup(dice)
        self.name = self.voice.say("last") + dice.choice([" Direct", "s", " & Co", " Online", " Market"])
        self.host = "https://www." + (re.sub("[^a-z]", "", self.name.lower()) or "fernway") + ".example"
        self.is_bare = dice.chance(0.4)  # as small as a page in a test
        self.needs_window_title, self.inner_heading = False, ""

    def say(self, key):
        """One of the key's phrases, in the site's language if there are any."""
        return self.dice.choice(_PHRASES.get(f"{key}, {self.voice.language}") or _PHRASES[f"{key}, en"])

    def prose(self, sentences):
        return " ".join(self.voice.say("sentence") for _ in range(sentences))

    def pairs(self, pairs):
        outer, pair = self.dice.choice(_PAIRS)
        return (
            outer.format("".join(pair.format(escape(label), value) for label, value in pairs))
            if pairs
            else ""
        )

    def filler(self):
        """Texts that put a distance between the title and what follows."""
        voice, count = self.voice, 0 if self.is_bare else self.dice.choice([0, 0, 2, 6, 20])
        return "".join(f"<h3>{voice.say('topic')}</h3><p>{self.prose(1)}</p>" for _ in range(count))

    def heading(self, title):
        """Mostly an h1. Where it is none, the page's h1 may be that of a text inside it."""
        name = self.dice.choice(["h1"] * 9 + ["h2", "h2", "div"])
        self.needs_window_title = name != "h1"
        self.inner_heading = "" if name == "h1" else self.dice.choice(["", "<h1>{}</h1>", "<h2>{}</h2>"])
        self.inner_heading = self.inner_heading.format(self.voice.say("topic").capitalize())
        return self.tag(name, ".title", escape(title), also="item-name" * (name == "div"))

    def page(self, name, title, body, url, head="", top=""):
        dice, tag, voice = self.dice, self.tag, self.voice
        links = "".join(
            f'<li><a href="/s/{n}">{word}</a></li>' for n, word in enumerate(voice.words["menu"][:6])
        )
        logo = tag(dice.choice(["div", "div", "div", "h1"]), "logo", f'<a href="/">{escape(self.name)}</a>')
        header = tag(dice.choice(["header", "div"]), "header", logo, f"<nav><ul>{links}</ul></nav>", top)
        contact = (
            f"<p>{voice.label('phone')}: 020 7946 0{dice.randint(100, 999)}</p><p>© 2025 {self.name}</p>"
        )
        footer = tag(dice.choice(["footer", "div"]), "footer", contact, f"<p>{voice.say('pitch')}</p>")
        window = dice.choice(_WINDOW_TITLES)
        window = "{0} - {1}" if self.needs_window_title and "{0}" not in window else window
        body += (
            self.inner_heading and f"<section>{self.inner_heading}<p>{self.voice.say('pitch')}</p></section>"
        )
        window = escape(window.format(title, self.name))
        if not self.is_bare and dice.chance(0.6):
            head += meta("og:title", title) + meta("og:site_name", self.name) * dice.chance(0.7)
        if not self.is_bare and dice.chance(0.5):
            head += f'<meta name="description" content="{escape(self.name)}: {escape(voice.say("pitch"))}">'
            head += meta("article:published_time", "2024-02-03T10:00:00Z") * dice.chance(0.3)
        if not (self.is_bare and dice.chance(0.6)):
            body = header + tag(dice.choice(["main", "div"]), "", body) + footer
        html = f"<title>{window}</title>{head}<body>{body}"
        return Page(name, "drill", f"<html lang='{voice.tag}'>{html}", url, {}, {}, title=[title])


def meta(name, content):
    return f'<meta property="{name}" content="{escape(str(content))}">'


def script(data, kind="application/ld+json"):
    return f'<script type="{kind}">{json.dumps(data, default=str)}</script>'
