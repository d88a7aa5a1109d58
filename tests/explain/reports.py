"""Opening a report in Chromium, and reading what it shows."""

from model_scraper import Spec, analyze
from model_scraper.document import Document
from model_scraper.explain.assets import Assets
from model_scraper.explain.document import html_report
from model_scraper.explain.explanation import explain
from model_scraper.wording import shown

_MARKED = """within => [...CSS.highlights].flatMap(([name, ranges]) => {
    const colour = getComputedStyle(document.body, `::highlight(${name})`).backgroundColor;
    const inside = [...ranges].filter(range => range.startContainer.parentElement.closest(within));
    return inside.map(range => [String(range), colour]);
})"""
_TABLE = """() => {
    const headers = document.querySelectorAll("#records thead button");
    const pairs = row => [...row.querySelectorAll("td")].flatMap(
        (cell, at) => cell.title && !cell.matches(".aside") ? [[headers[at].textContent, cell.title]] : []);
    return [...document.querySelectorAll("#records tbody tr:not(.left-out)")].map(pairs);
}"""


def opened(tab, file):
    tab.goto(file.as_uri())
    return tab.frames[1]


def report_of(tab, folder, html, spec, url):
    """Open the page's report, and return the frame with its copy."""
    page, loaded = Document.of(html, url), Spec.load(spec).for_url(url)
    explanation = explain(page, loaded, analyze(page, loaded))
    (folder / "report.html").write_text(html_report(explanation, Assets(page)), "utf-8")
    return opened(tab, folder / "report.html")


def marked(frame, within="body"):
    """The texts that are coloured on the page, each with its colour."""
    return dict(frame.evaluate(_MARKED, within))


def table_of(tab):
    """The table's records, without their empty cells."""
    return [dict(pairs) for pairs in tab.evaluate(_TABLE)]


def as_shown(records, spec, url):
    """Records as ``table_of`` has them: flat, and in words."""
    attributes = Spec.load(spec).for_url(url).attributes
    return [{name: "; ".join(texts) for name, texts in _texts([r], attributes) if texts} for r in records]


def _texts(records, attributes, prefix=""):
    for attribute in attributes:
        values = [value for record in records if (value := record.get(attribute.name)) not in (None, [])]
        if attribute.attributes:
            inner = [one for value in values for one in (value if attribute.count else [value])]
            yield from _texts(inner, attribute.attributes, f"{prefix}{attribute.name}.")
        else:
            yield prefix + attribute.name, [*map(shown, values)]
