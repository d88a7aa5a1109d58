"""The HTML report: one file, which runs none of the page's scripts and loads nothing."""

from __future__ import annotations

import base64
import hashlib
import json
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined

from model_scraper.document.flags import EMBEDDED
from model_scraper.explain.assets import Assets
from model_scraper.explain.explanation import Explanation
from model_scraper.explain.facsimile import Facsimile, Places
from model_scraper.explain.report_data import report_data
from model_scraper.redaction import keys_in, with_keys_hidden, without_password
from model_scraper.wording import amount, brief, percent, shown

_HUES = (212, 135, 2, 38, 280, 180, 325, 75, 245, 20, 160, 300)
_SCRIPTS = ("rows.js", "spec.js", "page.js", "picking.js", "drawing.js", "editor.js", "report.js")


def html_report(explanation: Explanation, assets: Assets) -> str:
    places = Places()
    data = json.dumps(report_data(explanation, places), ensure_ascii=False, separators=(",", ":"))
    script = "\n".join(map(_file, _SCRIPTS))
    return _rendered(
        "report.html.j2",
        explanation,
        data=data.replace("<", "\\u003c"),
        page=_page(explanation, places, assets),
        style=_file("report.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _page(explanation: Explanation, places: Places, assets: Assets) -> str:
    if explanation.search is None:
        return ""
    root = explanation.search.document.root
    is_json = bool(root.flags & EMBEDDED)
    html, body = explanation.page.tree, explanation.page.tree.find("body")
    return _rendered(
        "page.html.j2",
        explanation,
        is_json=is_json,
        outer=[
            {name: element.get(name) for name in ("class", "id", "dir", "lang")}
            if element is not None
            else {}
            for element in (html, body)
        ],
        sheets=[base64.b64encode(css.encode()).decode() for css in assets.style_sheets() if not is_json],
        markup=Facsimile(root, places, assets).markup(),
    )


def _rendered(template: str, explanation: Explanation, **values: Any) -> str:
    """The passwords and keys in the start pages' URLs are hidden everywhere, and before a text is cut."""
    urls = (explanation.page.url, *(page.url for page in explanation.spec.webpages))
    keys = dict.fromkeys(key for url in urls for key in keys_in(url))

    def hidden(text: str) -> str:
        return with_keys_hidden(without_password(text), keys)

    def hidden_brief(value: Any, *width: int) -> str:
        return brief(hidden(shown(value)), *width)

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"amount": amount, "brief": hidden_brief, "percent": percent}
    return hidden(
        environment.from_string(_file(template)).render(explanation=explanation, hues=_HUES, **values)
    )


def _file(name: str) -> str:
    return files("model_scraper.explain").joinpath(f"templates/{name}").read_text(encoding="utf-8")
