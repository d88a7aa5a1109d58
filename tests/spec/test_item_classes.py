from dataclasses import dataclass, field, make_dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Annotated, TypedDict

import attrs
import pydantic
import pytest
import scrapy
from itemadapter import ItemAdapter
from typing_extensions import NotRequired, Required

from model_scraper.spec import Range, Spec, SpecError

LINK = {"type": "url", "hints": ["more"]}


@dataclass
class AsDataclass:
    name: str
    price: "Decimal"
    seen: date | None
    tags: list[str]
    link: str = field(metadata={**LINK, "serializer": str})


@attrs.define
class AsAttrs:
    name: str
    price: Decimal
    seen: date | None
    tags: list[str]
    link: str = attrs.field(metadata=LINK)


class AsPydantic(pydantic.BaseModel):
    name: str = pydantic.Field(alias="Name", description="As shown")
    price: Annotated[Decimal, "net"]
    seen: date | None
    tags: list[str]
    link: str = pydantic.Field(json_schema_extra=LINK)


class AsItem(scrapy.Item):
    name = scrapy.Field()
    price: Decimal = scrapy.Field()
    seen = scrapy.Field(type="date", optional=True)
    tags = scrapy.Field(list=True, output_processor=list)
    link = scrapy.Field(**LINK)


@dataclass
class Offer:
    shop: str
    cost: float = field(metadata={"type": "price"})


@dataclass
class Product:
    name: str
    offers: list[Offer]
    best: Offer | None
    unit: str = "piece"
    notes: list[str] = field(default_factory=list)
    worked_out: int = field(default=3, init=False)


@dataclass
class Tree:
    children: "list[Tree]"


@pytest.mark.parametrize("item_class", [AsDataclass, AsAttrs, AsPydantic, AsItem])
def test_each_kind_of_class_means_the_same(item_class):
    written = {"name": "string", "price": "price", "seen": "date?", "tags": "string[]", "link": LINK}
    spec = Spec.load(item_class)
    assert spec.attributes == Spec.load({"attributes": written}).attributes
    assert Spec.load(item_class) is spec

    record = {
        "name": "Mug",
        "price": Decimal("4.50"),
        "seen": None,
        "tags": ["a"],
        "link": "https://a.example/",
    }
    item = spec.build(record)
    assert type(item) is item_class
    assert ItemAdapter(item).asdict() == record


def test_nested_classes_and_defaults():
    spec = Spec.load(Product)
    assert [(a.name, a.optional) for a in spec.attributes] == [
        ("name", False), ("offers", False), ("best", True), ("unit", True), ("notes", True),
    ]  # fmt: skip
    offers = [{"shop": "Bo", "cost": Decimal("1.1")}]
    built = spec.build({"name": "Mug", "offers": offers, "best": None, "unit": None, "notes": []})
    assert built == Product("Mug", [Offer("Bo", 1.1)], None)


def test_with_no_class_a_record_stays_a_dict():
    record = {"a": 1}
    assert Spec.load("a:int").build(record) is record


def test_typed_dict():
    class Row(TypedDict):
        town: str
        people: int | None

    spec = Spec.load(Row)
    assert spec == Spec.load("town,people:int?")
    assert spec.build({"town": "Brno", "people": None}) == {"town": "Brno", "people": None}


def test_a_typed_dict_says_which_keys_it_needs():
    class Partly(TypedDict):
        town: str
        people: "NotRequired[Annotated[int, 'all ages']]"

    class Loosely(TypedDict, total=False):
        town: Required[str]
        people: int

    for item_class in (Partly, Loosely):
        spec = Spec.load(item_class)
        assert spec == Spec.load("town,people:int?")
        assert spec.build({"town": "Brno", "people": None}) == {"town": "Brno"}


def test_defaults_and_aliases_are_the_classes_own():
    @pydantic.dataclasses.dataclass(config=pydantic.ConfigDict(strict=True))
    class Checked:
        town: str = pydantic.Field(alias="title")
        people: int = pydantic.Field(default=7)

    @attrs.define
    class Aliased:
        town: str = attrs.field(alias="title")
        people: int = attrs.field(default=7, alias="count")

    for item_class in (Checked, Aliased):
        spec = Spec.load(item_class)
        assert spec == Spec.load("town,people:int?")
        assert spec.build({"town": "Brno", "people": None}) == item_class(title="Brno")


def test_datetimes_and_maps():
    fields = [("ends", datetime), ("specs", dict[str, str]), ("more", dict | None)]
    assert Spec.load(make_dataclass("Lot", fields)) == Spec.load("ends:datetime,specs:map,more:map?")


def test_pydantic_constraints_become_conditions():
    class Review(pydantic.BaseModel):
        stars: int = pydantic.Field(ge=1, le=5)
        code: str = pydantic.Field(pattern="^R", max_length=8)
        page: pydantic.HttpUrl

    stars, code, page = Spec.load(Review).attributes
    assert stars.conditions.value == Range(1, 3, 5)
    assert (code.conditions.regexes[0].source, code.conditions.length) == ("^R", Range(max=8))
    assert page.type == "url"


@pytest.mark.parametrize(
    ("item_class", "message"),
    [
        (int, "int: not an item class"),
        (Tree, "Tree: children: Tree cannot be nested in itself"),
        (make_dataclass("A", [("at", bytes)]), "A: at: unsupported type <class 'bytes'>"),
        (make_dataclass("A", [("x", dict[str, int])]), "A: x: unsupported type dict[str, int]"),
        (make_dataclass("A", [("x", int | str)]), "A: x: unsupported type int | str"),
        (make_dataclass("A", [("x", list[list[int]])]), "A: x: unsupported type list[list[int]]"),
        (make_dataclass("A", [("x", "Missing")]), "name 'Missing' is not defined"),
        (make_dataclass("A", [("x", int | None)]), "Make at least one required"),
        (make_dataclass("A", [("x", str, field(metadata={"hint": "a"}))]), 'Did you mean "hints"?'),
        (make_dataclass("A", [("x", str, field(metadata={"type": "link"}))]), 'Did you mean "url"?'),
    ],
)
def test_a_class_that_cannot_be_a_spec(item_class, message):
    with pytest.raises(SpecError) as refusal:
        Spec.load(item_class)
    assert message in str(refusal.value)
