"""From a saved page and the XPath rules that label it (a line of labels/SET.jsonl) to its records.

A case:
    url       the page's real address (links are resolved against it)
    lang      its language code
    source    {"repo": "owner/name", "commit": 40 hex digits, "path": "..."}, on GitHub
    encoding  default utf-8
    groups    [{"record": XPATH, "fields": {NAME: RULE}, "tolerated": false}]
              A tolerated group holds real records outside the main list (a carousel, a side bar):
              returning them or not is equally right.
    unscored  attributes that this page cannot settle (relative dates, say)
    page      the name of its file in the pages' folder
    traits    short words for what makes the page hard
    spec      the spec; an article, which has no groups, may have none
    aliases   for each attribute, other names that a user might have given it
    absent    name -> type of attributes that a user might also ask for, and that no record shows
    further   name -> type of attributes that have rules, but that only altered specs ask for
    example   a known record, for sets that go by example

A RULE is an XPath relative to the record, or {"xpath", "regex" (group 1), "decimal": "." or ",",
"format": strptime format, "order": "DMY"}, or a list of rules whose values are all acceptable.
"""

import re
from datetime import datetime
from decimal import Decimal
from urllib.parse import urljoin

from lxml import html

SCRIPT = re.compile(r"(<script\b(?![^>]*json)[^>]*>).*?(</script\s*>)", re.S | re.I)
MAILBOX = re.compile(
    r"\b[\w.+-]{1,40}@(?![1-4]x\b)[a-z0-9-]{2,40}(?:\.[a-z]{2,10}){1,2}(?<!png)(?<!jpg)(?<!svg)\b"
)
INLINE_FILE = re.compile(r"(;base64,)[A-Za-z0-9+/=]{400,}")


def without_programs(text):
    return INLINE_FILE.sub(r"\1", SCRIPT.sub(r"\1\2", text)).lstrip("\ufeff")


def page_from(data, case):
    """The training copy of a source file's bytes: no scripts, inline files or e-mail addresses."""
    return MAILBOX.sub(
        "someone@example.com", without_programs(data.decode(case.get("encoding", "utf-8"), "replace"))
    )


def text_of(node):
    if not isinstance(node, html.HtmlElement):
        return " ".join(str(node).split())
    return " ".join("".join(node.xpath(".//text()[not(parent::script or parent::style)]")).split())


def convert(text, kind, rule, case, base):
    if "regex" in rule:
        found = re.search(rule["regex"], text)
        text = found.group(1).strip() if found else ""
    if not text:
        return None
    if kind in ("url", "image"):
        return urljoin(base, text)
    if kind in ("int", "float", "price"):
        found = re.search(r"-?\d[\d\s.,'’]*", text.replace("−", "-"))
        if not found:
            return None
        mark = rule.get("decimal", ".")
        digits = re.sub(rf"[^\d\-{re.escape(mark)}]", "", found.group()).replace(mark, ".").rstrip(".")
        return format(Decimal(digits).normalize(), "f")
    if kind == "date":
        if "format" in rule:
            return datetime.strptime(text, rule["format"]).date().isoformat()
        if re.match(r"\d{4}-\d\d-\d\d", text):
            return text[:10]
        import dateparser

        settings = {"REQUIRE_PARTS": ["day", "month", "year"], "PARSERS": ["absolute-time"]}
        if "order" in rule:
            settings["DATE_ORDER"] = rule["order"]
        parsed = dateparser.parse(text, languages=[case["lang"]], settings=settings)
        if parsed is None:
            raise SystemExit(f"cannot read the date {text!r}: give a regex or format, or leave it unscored")
        return parsed.date().isoformat()
    return text


def accepted(record, rules, attribute, case, base):
    values = []
    for rule in rules if isinstance(rules, list) else [rules]:
        rule = {"xpath": rule} if isinstance(rule, str) else rule
        nodes = record.xpath(rule["xpath"])
        nodes = nodes if isinstance(nodes, list) else [nodes]
        found = [
            v for n in nodes if (v := convert(text_of(n), attribute["type"], rule, case, base)) is not None
        ]
        if found:
            value = found if attribute.get("list") else found[0]
            if value not in values:
                values.append(value)
    return values


def attributes_of(case):
    further = {name: {"type": kind, "optional": True} for name, kind in case.get("further", {}).items()}
    return case["spec"]["attributes"] | further


def labelled(case, page):
    """The answer that the rules give on the page."""
    tree = html.document_fromstring(page.encode(), parser=html.HTMLParser(encoding="utf-8", huge_tree=True))
    base = urljoin(case["url"], (tree.xpath("//base/@href") or [""])[0])
    attributes = attributes_of(case)
    unscored = case.get("unscored", [])
    required = {n for n, a in attributes.items() if not a.get("optional") and n not in unscored}
    expected = {"records": [], "tolerated": []}
    for group in case["groups"]:
        for record in tree.xpath(group["record"]):
            row = {
                n: v
                for n, r in group["fields"].items()
                if (v := accepted(record, r, attributes[n], case, base))
            }
            if required <= row.keys():
                expected["tolerated" if group.get("tolerated") else "records"].append(row)
            elif row:  # incomplete on the page itself: either answer is fair
                expected["tolerated"].append(row)
    return expected
