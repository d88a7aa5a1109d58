"""Real pages: labelled ones, altered copies, lists, and a record of each list laid out as a page."""

import gzip
import re
from copy import deepcopy
from dataclasses import replace
from html import escape

from lxml import html as lxml_html

from model_scraper.document import Document
from model_scraper.document.declared import subject_data
from model_scraper.values.booleans import read_bool
from model_scraper.values.numbers import find_numbers
from training.answers import accepted, attributes_of, labelled, text_of
from training.details.attributes import ALIASES, OF_OTHER_KINDS, OF_PRODUCTS, keys_of
from training.details.pages import Page
from training.fetch import LABELS, labels_in

RECIPE = ("title", "author", "servings", "total_minutes", "prep_minutes", "rating_count")
_DATA = re.compile(
    r"<script\b[^>]*json.*?</script\s*>|\s(?:itemprop|property)=(?:\"[^\"]*\"|'[^']*')", re.I | re.S
)
_NAMES = re.compile(r"""(\s(?:class|id)\s*=\s*)("[^"]*"|'[^']*')""", re.IGNORECASE)
# What a page's JSON-LD says, by the ends of its paths, labels the page for nothing.
_DECLARED = {
    "aggregateRating.ratingValue": "rating", "brand": "brand", "image": "image", "cookTime": "cook_minutes",
    "nutrition.calories": "calories", "recipeCuisine": "cuisine", "recipeIngredient": "ingredients",
    "recipeInstructions": "instructions", "datePublished": "date",
    "offers.price": "price", "aggregateRating.reviewCount": "review_count",
}  # fmt: skip


def html_of(label, folder):
    path = folder / label["page"]
    return gzip.decompress(path.read_bytes()).decode() if path.exists() else None


def labelled_pages(folder):
    for label in labels_in(LABELS / "details"):
        if html := html_of(label, folder):
            page = _page_of(label, html)
            dice = page.case.dice("absent", 0)
            _add_declared(page)
            absent = OF_OTHER_KINDS if "-product" in page.name else OF_PRODUCTS
            for name in dice.sample(absent, 2 if page.kind == "details" else 4):
                page.add(name, [])
            if page.kind != "details":
                page.add("price", [] if page.kind == "stories" or dice.random() < 0.3 else [None])
            yield page


def _page_of(label, html):
    page = Page(f"{label['set']}/{label['name']}", label["set"], html, label["url"], {}, {})
    if "spec" in label:
        answer = labelled(label, html)
        record = (answer["records"] + answer["tolerated"])[0]
        page.attributes = {name: dict(keys) for name, keys in label["spec"]["attributes"].items()}
        page.values = {name: record.get(name, []) for name in page.attributes}
        page.labelled, page.absent = tuple(page.attributes), tuple(label.get("absent", ()))
        for name, kind in label.get("absent", {}).items():
            page.attributes[name], page.values[name] = {"type": kind, "optional": True}, []
        page.aliases = {name: ALIASES.get(name, []) for name in page.absent} | label.get("aliases", {})
    for name, values in label.get("values", {}).items():
        page.add(name, values, inexact=name == "currency")  # a "$" may not say which
    if "spec" not in label:
        page.labelled = tuple(page.attributes)
        page.inexact = frozenset(page.attributes) if page.kind == "stories" else frozenset()
        for keys in list(page.attributes.values())[1:]:
            keys["optional"] = True
    first = next(iter(page.attributes))
    page.title = page.values[first] if first in ("name", "title", "headliner") else []
    return page


def _add_declared(page):
    for datum in subject_data(Document.of(page.html, page.url), "JSON-LD"):
        name = _DECLARED.get(".".join(datum.path).removeprefix("hasVariant."))
        is_asked = name and datum.texts and (page.kind != "stories" or name == "image")
        if is_asked and (values := _typed(datum.texts, keys_of(name))):
            page.add(name, values, inexact=True)


def _typed(texts, keys):
    if keys.get("list"):
        return [list(texts)] if len(texts) > 1 else []
    if keys["type"] in ("int", "float", "price"):
        numbers = find_numbers(texts[0])
        return [number.digits for number in numbers[:1] if re.fullmatch(r"[1-9]\d*(?:\.\d+)?", number.digits)]
    return list(texts) if read_bool(texts[0]) is None else []


def altered(page, kind):
    """A copy without its data, or after a redesign. A value that it no longer offers is not asked for."""
    html = _DATA.sub("", page.html)
    if kind == "hashed":
        html = _NAMES.sub(lambda m: m[1] + re.sub(r"""[^\s"']+""", _hashed, m[2]), html)
    return replace(page, name=f"{page.name} {kind}", html=html, altered=True)


def _hashed(name):
    return f"c{int.from_bytes(name[0].encode(errors='replace'), 'big') % 16_777_213:x}"


def list_labels(folder):
    return [label for label in labels_in(LABELS) if label["groups"] and (folder / label["page"]).exists()]


def list_page(label, html):
    """A list is not about one of its records."""
    attributes = label["spec"]["attributes"]
    name, values = f"{label['set']}/{label['name']}", {name: [] for name in attributes}
    return Page(name, "list", html, label["url"], attributes, values, labelled=tuple(attributes))


def laid_out(label, html, dice):
    """One of a list's records under its own heading, with its table's header if it is a row."""
    tree = _parsed(html)
    group, attributes = label["groups"][0], attributes_of(label)
    found = [node for node in tree.xpath(group["record"]) if isinstance(node, lxml_html.HtmlElement)]
    if not found or found[0].tag in ("td", "th") or "following" in str(group["fields"]):
        return None
    record = dice.choice(found[:30])
    asked = {
        n: a for n, a in attributes.items() if n not in label.get("unscored", ()) and n in group["fields"]
    }
    asked = {n: dict(a) for n, a in asked.items() if n not in ("url", "link") and a["type"] != "bool"}
    values = {n: accepted(record, group["fields"][n], a, label, label["url"]) for n, a in asked.items()}
    first = next((name for name, keys in asked.items() if keys["type"] == "string" and values[name]), None)
    if first is None or len(text_of(record)) > 3000 or isinstance(values[first][0], list):
        return None
    for name, kind in label.get("absent", {}).items():
        asked[name], values[name] = {"type": kind, "optional": True}, []
    title = values[first][0]
    body = _as_pairs(record, dice) if record.tag == "tr" else lxml_html.tostring(record, encoding="unicode")
    page = f"<html lang='{label['lang']}'><title>{escape(title)}</title><main><h1>{escape(title)}</h1>{body}"
    ordered = {first: asked[first]} | asked
    name = f"{label['set']}/{label['name']} laid out"
    return Page(
        name, "laid out", page, label["url"], ordered, values, label.get("aliases", {}), [title], altered=True
    )


def grafted(label, html, drill):
    """A generated page's subject in a real site's frame, in the place of its list."""
    tree, own = _parsed(_DATA.sub("", html)), _parsed(drill.html)
    records = [
        node for node in tree.xpath(label["groups"][0]["record"]) if isinstance(node, lxml_html.HtmlElement)
    ]
    if len(records) < 2 or (subject := own.find(".//article")) is None:
        return None
    holder = next(above for above in records[0].iterancestors() if above in records[-1].iterancestors())
    holder = next(iter(holder.xpath("ancestor-or-self::table[1]")), holder)
    holder.clear()
    holder.tag = holder.tag if holder.tag in ("html", "body") else "div"
    for old in tree.xpath("//h1 | //title | //link[@rel='canonical'] | //base"):
        old.drop_tree()
    holder.extend([subject, *own.xpath("//title | //script")])
    tree.set("lang", own.get("lang"))
    html = lxml_html.tostring(tree, encoding="unicode")
    page = replace(
        drill, name=f"{label['set']}/{label['name']} grafted", kind="grafted", html=html, url=label["url"]
    )
    page.url, page.altered = drill.url, True  # the fold stays that of the frame's site
    return page


def _parsed(html):
    return lxml_html.document_fromstring(
        html.encode(), lxml_html.HTMLParser(encoding="utf-8", huge_tree=True)
    )


def _as_pairs(row, dice):
    table = next(row.iterancestors("table"), row)
    heads = (tr for tr in table.iter("tr") if tr is not row and tr.find("th") is not None)
    header = next((tr for tr in heads if len(tr) == len(row)), None)
    cells = [_inner(cell) for cell in row if isinstance(cell.tag, str)]
    if header is None:
        return "".join(f"<p>{cell}</p>" for cell in cells)
    outer, pair = dice.choice(
        [
            ("<dl>{}</dl>", "<dt>{}</dt><dd>{}</dd>"),
            ("<table>{}</table>", "<tr><th>{}</th><td>{}</td></tr>"),
            ("<table>{}</table>", "<tr><td>{}</td><td>{}</td></tr>"),
            ("<ul>{}</ul>", "<li><b>{}:</b> {}</li>"),
            ("<div>{}</div>", "<div><div>{}</div><div>{}</div></div>"),
        ]
    )
    labels = [escape(text_of(cell)) for cell in header if isinstance(cell.tag, str)]
    return outer.format("".join(pair.format(*both) for both in zip(labels, cells, strict=False)))


def _inner(cell):
    copy = deepcopy(cell)
    copy.tag, copy.tail = "span", None
    return lxml_html.tostring(copy, encoding="unicode")
