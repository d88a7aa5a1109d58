"""Features of a whole page and what was read on it: is it about one such record?"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from urllib.parse import urlsplit

from model_scraper.detail.choice import Chosen
from model_scraper.detail.regions import CARD
from model_scraper.detail.stock import asks_for_stock
from model_scraper.detail.survey import Survey
from model_scraper.detail.titles import LIKE_A_PRICE
from model_scraper.document.declared import main_things, subject_data
from model_scraper.document.flags import HEADING, LINK
from model_scraper.document.furniture import parts_named
from model_scraper.document.metadata import types_of
from model_scraper.document.nodes import Node
from model_scraper.features.attributes import spec_features
from model_scraper.features.scales import band, scaled
from model_scraper.scoring import Candidates, Features
from model_scraper.shortcuts import mean
from model_scraper.spec.plan import AttributePlan

_TYPES = {
    "an article": re.compile("Article|Posting$(?<!JobPosting)|^article"),
    "a list": re.compile("ItemList|CollectionPage|SearchResults|product.group"),
    "a product": re.compile("^Product|^product(?!.group)|Vehicle|^Car$"),
    "another record": re.compile(
        "Recipe|JobPosting|Event|Book|Movie|Course|Application|Residence|Restaurant"
    ),
}
_SEARCH = re.compile(
    r"[?&](?:q|s|query|search|page|sort)\w*=|/(?:search|category|tag|collections)\b(?!.*/prod)"
)
_ASKED_KINDS = ("code", "brand", "person", "date", "long_text", "place", "organisation", "count")
_MOST_TEXTS = 5_000


def subject_offer(survey: Survey, chosen: Mapping[AttributePlan, Chosen]) -> Candidates:
    """One question, whose first entry says that the page is about one such record."""
    plans = tuple(chosen)
    question = spec_features(plans) | {
        "asks for a price": any(plan.plays("price") for plan in plans),
        "asks for a title": any(plan.plays("title") for plan in plans),
    }
    question["asks for stock"] = any(map(asks_for_stock, plans))
    question |= {f"asks for {kind}": max(plan.means(kind) for plan in plans) for kind in _ASKED_KINDS}
    rows = Counter((text.path, _holder(text).classes) for text in survey.document.root.leaves[:_MOST_TEXTS])
    return Candidates.of_one(question, [_of_page(survey)], [_of_values(survey, chosen, rows)])


def _of_page(survey: Survey) -> Features:
    document, regions = survey.document, survey.regions
    leaves = document.root.leaves[:_MOST_TEXTS]
    size = max(1, sum(leaf.size for leaf in leaves))
    title = survey.title
    after = leaves[title.node.first : title.node.first + 80] if title else leaves[:80]
    things = main_things(document)
    features: Features = dict.fromkeys(_kinds(survey), 1.0)
    return features | {
        "has a title": sum(survey.titles.values()) / 1.5,
        "title is h1": bool(title and any(n.tag == "h1" for n in title.node.lineage())),
        f"title words={band(title.text.count(' ') if title else 0)}": 1.0,
        "title is the site's name": survey.title_key in survey.site_keys,
        "data is named like it": max((d.likeness for d in subject_data(document, "JSON-LD")[:1]), default=0),
        "things": scaled(len(things)),
        "texts": scaled(len(leaves)) / 1.5,
        "in cards": sum(leaf.size for leaf in leaves if regions.kind_of(leaf) == CARD) / size,
        "cards after the title": mean(regions.kind_of(leaf) == CARD for leaf in after),
        "links after the title": mean(bool(leaf.flags & LINK) for leaf in after),
        "linked headings": scaled(sum(leaf.flags & (LINK | HEADING) == LINK | HEADING for leaf in leaves)),
        "linked texts alike": scaled(
            max(Counter(t.path for t in after if t.flags & LINK and t.size > 15).values(), default=0)
        ),
        "amounts alike": scaled(
            max(
                Counter((t.path, t.classes) for t in leaves if LIKE_A_PRICE.search(t.text[:20])).values(),
                default=0,
            )
        ),
        "pager": any(
            "pager" in parts_named(" ".join(node.classes)) for node in document.nodes if node.classes
        ),
        "prose": scaled(document.prose / 100),
        "rows": scaled(sum(node.tag == "tr" for node in survey.nodes)),
        "buttons that buy": scaled(len(survey.buttons)),
        "a button near": max((regions.nearness(cell.node) for cell in survey.buttons), default=0.0),
    }


def _kinds(survey: Survey) -> Iterator[str]:
    """What the page's data and its URL say that it is."""
    document = survey.document
    types = [kind for thing in document.metadata.things for kind in types_of(thing)]
    types += (kind.rpartition("/")[2] for node in survey.nodes if (kind := node.get("itemtype")))
    for name, pattern in _TYPES.items():
        if any(map(pattern.search, types)):
            yield f"data says {name}"
        if pattern.search(document.metadata.kind):
            yield f"Open Graph says {name}"
    if document.url.startswith("http") and _SEARCH.search(document.url):
        yield "URL of a list"
    if document.address and not urlsplit(document.address)._replace(scheme="", netloc="").geturl().strip("/"):
        yield "home page"


def _of_values(
    survey: Survey, chosen: Mapping[AttributePlan, Chosen], rows: Counter[tuple[int, tuple[str, ...]]]
) -> Features:
    others = {plan: one for plan, one in chosen.items() if not plan.plays("title")}
    given = {plan: one for plan, one in others.items() if one.candidate}
    facts = [one.candidate.fact for plan, one in given.items() if one.candidate and not plan.many]
    shown = [fact.cell.node for fact in facts if not fact.datum]
    required = [one.probability * bool(one.candidate) for plan, one in chosen.items() if plan.required]
    prices = [one.probability for plan, one in given.items() if plan.plays("price")]
    return {
        "only a title is asked": not others,
        "values": scaled(len(given)) * 2,
        "share with a value": len(given) / max(1, len(others)),
        "sure values": sum(one.probability for one in given.values()) / max(1, len(others)),
        "least of the required": min(required, default=1.0),
        "mean of the required": mean(required),
        "price": max(prices, default=0.0),
        "no price": any(plan.plays("price") for plan in others) and not prices,
        "nothing but a title": bool(others) and not given,
        "most that a value recurs": max((scaled(rows[n.path, _holder(n).classes]) for n in shown), default=0),
        "from data": mean(bool(fact.datum and fact.datum.source != "meta") for fact in facts),
        "near the title": mean(map(survey.regions.nearness, shown)),
        "values recur": mean(scaled(rows[node.path, _holder(node).classes]) for node in shown),
        "values in a card": mean("card" in survey.regions.zones_of(node) for node in shown),
    }


def _holder(text: Node) -> Node:
    return text if text.is_element or text.parent is None else text.parent
