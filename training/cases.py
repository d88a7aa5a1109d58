"""The pages that the model learns from: labelled ones, altered copies of them, and generated ones."""

import gzip
import hashlib
import random
import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from urllib.parse import urlsplit

from lxml import html as lxml_html

from model_scraper.document import Document
from model_scraper.records.sets.ranking import Search
from tests.generator import generate
from training.answers import attributes_of, labelled
from training.drills.columns import DRILLS as column_drills
from training.drills.lists import DRILLS as list_drills
from training.fetch import LABELS, labels_in
from training.judging import canonical
from training.sheaves import FOLDS

GENERATED = 300  # from the seeds below this; the tests use others
EACH_DRILL = 26
_NAMES = re.compile(r"""(\s(?:class|id)\s*=\s*)("[^"]*"|'[^']*')""", re.IGNORECASE)
_SECOND_LEVELS = frozenset(("co", "com", "org", "gov", "ac", "edu", "net", "go", "or", "ne", "gob"))


@dataclass(eq=False)
class Case:
    name: str
    kind: str  # "labelled", "hashed", "shortened", "emptied", "article", "generated" or "drill"
    html: str
    url: str
    spec: dict
    records: list  # for each attribute that a record has, the set of its acceptable values
    tolerated: list = field(default_factory=list)
    label: dict = field(default_factory=dict)
    embedded: bool = False

    @cached_property
    def site(self):
        """The host's name without its endings, so that a firm's sites in several countries are one."""
        if self.kind in ("generated", "drill"):
            return self.name
        *parts, _ = (urlsplit(self.url).hostname or "").split(".")
        parts = parts[:-1] if len(parts) > 1 and parts[-1] in _SECOND_LEVELS else parts
        return "".join(parts[-1:])

    @property
    def fold(self):
        return hashlib.sha256(self.site.encode()).digest()[0] % FOLDS

    @cached_property
    def search(self):
        document = Document.of(self.html, self.url).with_locale(self.spec.get("locale"))
        document = (self.embedded and document.embedded) or document
        return Search(document, document.nodes)

    def dice(self, purpose, seed):
        return random.Random(f"{seed} {self.name} {self.kind} {purpose}")


def all_cases(pages, seed, labels=LABELS):
    cases = []
    for label in labels_in(labels):
        if (path := pages / label["page"]).exists():
            cases.append(case_of(label, gzip.decompress(path.read_bytes()).decode()))
    copies = [altered(case, case.dice("altered", seed)) for case in cases if case.kind == "labelled"]
    return [*cases, *filter(None, copies), *map(generated, range(GENERATED)), *drills(seed)]


def case_of(label, html, kind=""):
    name = f"{label['set']}/{label['name']}"
    if not label["groups"]:
        return Case(name, "article", html, label["url"], label.get("spec", {}), [], label=label)
    answer, attributes = labelled(label, html), attributes_of(label)
    rows = (
        [
            {key: {canonical(v, attributes[key]["type"]) for v in values} for key, values in row.items()}
            for row in answer[part]
        ]
        for part in ("records", "tolerated")
    )
    label = label | {"shown": answer["records"]}
    return Case(name, kind or "labelled", html, label["url"], label["spec"], *rows, label)


def altered(case, dice):
    """A copy after a redesign, with a last page's few records, or with a search's none."""
    kind = dice.choices(("hashed", "shortened", "emptied"), (3, 4, 3))[0]
    if kind == "hashed":
        return replace(
            case,
            kind=kind,
            html=_NAMES.sub(lambda m: m[1] + re.sub(r"""[^\s"']+""", _hashed, m[2]), case.html),
        )
    tree = lxml_html.document_fromstring(
        case.html.encode(), lxml_html.HTMLParser(encoding="utf-8", huge_tree=True)
    )
    groups = [(group, tree.xpath(group["record"])) for group in case.label["groups"]]
    rules = str([group["fields"] for group, _ in groups])
    nodes = [node for _, found in groups for node in found]
    if "following" in rules or not all(
        isinstance(node, lxml_html.HtmlElement) and node.tag not in ("td", "th") for node in nodes
    ):
        return None  # its records are no elements of their own
    kept = nodes[: dice.choice((1, 1, 1, 2, 2, 3))] if kind == "shortened" else []
    for node in nodes:
        if node not in kept and node.getparent() is not None:
            node.drop_tree()
    copy = case_of(case.label, lxml_html.tostring(tree, encoding="unicode"), kind)
    return (
        copy if len(copy.records) == len(kept) and all(row in case.records for row in copy.records) else None
    )


def _hashed(name):
    return "c" + hashlib.sha256(name[0].encode()).hexdigest()[:6]


def generated(seed):
    made = generate(seed)
    return _made_case(f"generated/{seed}", "generated", made, embedded=made.shape in ("json-ld", "state"))


def drills(seed):
    for make in (*column_drills, *list_drills):
        for number in range(EACH_DRILL):
            name = f"{make.__name__}/{number}"
            drill = make(random.Random(f"{seed} {name}"))
            label = {"aliases": drill.aliases, "absent": drill.absent}
            yield _made_case(
                name, "drill", drill, label | ({"example": drill.example} if drill.example else {})
            )


def _made_case(name, kind, made, label=(), embedded=False):
    attributes = {name: keys for name, keys in made.spec["attributes"].items() if "attributes" not in keys}
    shown = [
        {name: [row[name]] for name in attributes if row[name] not in (None, [])} for row in made.records
    ]
    rows = [
        {name: {canonical(value, attributes[name]["type"])} for name, [value] in row.items()} for row in shown
    ]
    spec = made.spec | {"attributes": attributes}
    return Case(name, kind, made.html, made.url, spec, rows, [], {"shown": shown, **dict(label)}, embedded)
