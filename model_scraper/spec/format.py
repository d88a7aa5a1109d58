"""The keys of a spec and the shape of each, as pydantic models. The JSON Schema is made from these."""

from __future__ import annotations

import re
from typing import Annotated, Any, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    WithJsonSchema,
    model_validator,
)
from pydantic.alias_generators import to_camel

from model_scraper.spec.errors import SpecError, nearest, place_of, quoted, unknown
from model_scraper.spec.model import RenderMode
from model_scraper.values import types

TYPES = tuple(name for name in types.TYPES if name != "record")

# What other languages call our types, where spelling would not suggest it.
_OTHER_NAMES = {other: name for name in TYPES for other in types.value_type(name).other_names}
_EXPECTED = {
    "bool_type": "true or false",
    "dict_type": "an object ({{…}})",
    "float_type": "a number",
    "greater_than_equal": "{ge:g} or more",
    "int_type": "a whole number",
    "list_type": "a list ([…])",
    "model_type": "an object ({{…}})",
    "string_too_short": "a string that is not empty",
    "string_type": "a string in quotes",
    "too_short": "at least one entry",
}


class Keys(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", alias_generator=to_camel, defer_build=True)

    @classmethod
    def names(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @classmethod
    def _tip(cls, key: str, value: Any) -> str:
        """Where a key that is right elsewhere belongs."""
        if key in ("css", "xpath", "at", "cuts", "absent", "within", "record", "next", "render", "learnt"):
            return (
                ' Selectors and other keys for one site go under "sites".'
                if cls in (SpecKeys, AttributeKeys)
                else ""
            )
        if cls is not SpecKeys:
            return ""
        if value in TYPES:
            return ' Attributes go inside "attributes".'
        is_a_value = isinstance(value, str | int | float) and not nearest(key, cls.names(), cutoff=0.8)
        return ' A sample record goes inside "example".' if is_a_value else ""

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        names = cls.names()
        for key in data:
            if key not in names:
                raise SpecError(unknown("key", key, names) + cls._tip(key, data[key]), key)
        return {key: value for key, value in data.items() if value is not None}


def _one_of(what: str, allowed: tuple[str, ...], other_names: dict[str, str]) -> BeforeValidator:
    def check(word: Any) -> Any:
        word = word.strip().lower() if isinstance(word, str) and word.strip().lower() in allowed else word
        if word not in allowed:
            raise SpecError(unknown(what, str(word), allowed, other_names.get(str(word).lower())))
        return word

    return BeforeValidator(check)


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def spelled_out(attribute: Any) -> Any:
    """`"int[]?"` is short for `{"type": "int", "list": true, "optional": true}`."""
    if not isinstance(attribute, str):
        return attribute
    kind = attribute.strip().removesuffix("?").removesuffix("[]")
    return {"type": kind, "list": "[]" in attribute, "optional": "?" in attribute}


def _correction(value: Any) -> Any:
    if isinstance(value, str) and spelled_out(value)["type"] not in TYPES:
        selector = quoted(_selector(value))
        raise SpecError(f"{unknown('type', value, TYPES)} A selector is written {selector}.")
    return spelled_out(value)


def _flag_or_object(value: Any) -> Any:
    if not isinstance(value, bool | dict):
        raise SpecError(f"expected true, false or an object ({{…}}), got {quoted(value)}.")
    return value


def _count(value: Any) -> Any:
    return ({} if value else None) if isinstance(_flag_or_object(value), bool) else value


def _pagination(value: Any) -> Any:
    return {"maxPages": None if value else 1} if isinstance(_flag_or_object(value), bool) else value


def _selector(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return {"xpath" if re.match(r"\s*(\(|\.{0,2}/)", value) else "css": value}


def _webpage(value: Any) -> Any:
    return {"url": value} if isinstance(value, str) else value


def _about(description: str, **more: Any) -> Any:
    return Field(None, description=description, **more)


Text = Annotated[str, Field(min_length=1)]
Texts = Annotated[list[Text], BeforeValidator(_listed, json_schema_input_type=list[str] | str)]
Size = Annotated[float, Field(ge=0)]
Bound = Annotated[Any, BeforeValidator(lambda value: value, json_schema_input_type=float | str)]
TypeKey = Annotated[
    str, _one_of("type", TYPES, _OTHER_NAMES), WithJsonSchema({"enum": list(TYPES), "type": "string"})
]
Shorthand = Annotated[str, Field(pattern=rf"^({'|'.join(TYPES)})(\[\])?\??$")]


class SizeKeys(Keys):
    min: Size | None = _about("The least allowed.")
    mid: Size | None = _about("The most typical. Default: halfway between the limits.")
    max: Size | None = _about("The most allowed.")


class CountKeys(SizeKeys):
    min: float | None = _about("The fewest allowed. At 0 or below, a record may have none.")


class ValueKeys(Keys):
    min: Bound = _about("The least allowed: a number or an ISO date.")
    mid: Bound = _about("The most typical. Default: halfway between the limits.")
    max: Bound = _about("The most allowed: a number or an ISO date.")


class ConditionKeys(Keys):
    regexes: Texts | None = _about(
        "The value must match one of these. A group named value takes just that part."
    )
    value: ValueKeys | None = _about("The range of a number or a date.")
    length: SizeKeys | None = _about("The range of the text's length, in characters.")


class SelectorKeys(Keys):
    css: Text | None = _about("A CSS selector. For an attribute or next, ::text and ::attr(name) work too.")
    xpath: Text | None = _about("An XPath 1.0 expression.")


class _SharedAttributeKeys(ConditionKeys):
    type: TypeKey | None = _about("The type of the value. Default: string.")
    count: Annotated[CountKeys | None, BeforeValidator(_count, json_schema_input_type=bool | CountKeys)] = (
        _about(
            "Whether a record has several values, and how many. A min of 0 makes it optional.", alias="list"
        )
    )
    optional: bool | None = _about("Keep records that have no value for it. It is then null.")
    label_detection: bool | None = _about(
        "Treat text that is the same in every record as a label, not a value. Default: true."
    )
    dont_extract: bool | None = _about("Use it to find the records, but do not output it.")
    hints: Texts | None = _about("Words that may be near the value: in a class, a table header or a label.")
    prefer: ConditionKeys | None = _about("Conditions that make a column more likely, but reject no value.")
    greater_than: Text | None = _about("Another numeric attribute, which this one must be greater than.")


class AttributeKeys(_SharedAttributeKeys):
    attributes: dict[str, AnyAttribute] | None = _about("The attributes of a nested record.", min_length=1)


class PinKeys(SelectorKeys):
    at: list[Any] | None = _about("Instead of css or xpath: a selector that explain prints.", min_length=1)
    source: Text | None = _about("With at: the HTML attribute to read, or (link) or (image).")
    every: bool | None = _about("With at: read every element that is found, not only the first.")
    cuts: list[list[Any]] | None = _about("The part of the selected text to take, as explain prints it.")
    absent: bool | None = _about("This site has no such value, so it is always null.")


class CorrectionKeys(PinKeys, _SharedAttributeKeys):
    attributes: dict[str, AnyCorrection] | None = _about("Corrections to a nested record's attributes.")


AnyAttribute = Annotated[
    AttributeKeys, BeforeValidator(spelled_out, json_schema_input_type=Shorthand | AttributeKeys)
]
AnyCorrection = Annotated[
    CorrectionKeys, BeforeValidator(_correction, json_schema_input_type=Shorthand | CorrectionKeys)
]
AnySelector = Annotated[SelectorKeys, BeforeValidator(_selector, json_schema_input_type=str | SelectorKeys)]


Layouts = list[dict[str, Any]]


class LearntKeys(Keys):
    layouts: Layouts = Field(description="The selectors of the records and their values.", min_length=1)
    nested: dict[str, Layouts] | None = _about("The same for each nested list.")
    embedded: bool | None = _about("The records are in the page's JSON.")
    markup: str | None = _about(
        "The tags and classes of the list. If a page has others, it is also analysed afresh."
    )
    renamed: dict[str, Text] | None = _about("For each renamed attribute, its former name.")


class SiteKeys(Keys):
    within: AnySelector | None = _about("Selects the list's container.")
    record: AnySelector | None = _about("Selects each record.")
    next: AnySelector | None = _about("Selects the link to the next page.")
    attributes: dict[str, AnyCorrection] | None = _about(
        "For each attribute, its selector or other keys on this site."
    )
    example: dict[str, Any] | None = _about("One known record of this site.")
    locale: Text | None = _about("How this site writes numbers and dates.")
    render: (
        Annotated[RenderMode, _one_of("mode", get_args(RenderMode), {"true": "always", "false": "never"})]
        | None
    ) = _about("When to run this site's JavaScript in a browser.")
    learnt: LearntKeys | None = _about(
        "Selectors saved by the HTML report of explain. Do not edit them by hand."
    )


class WebpageKeys(Keys):
    url: Text = Field(description="A URL, or the path of a saved page, relative to the spec file.")
    output: Text | None = _about("The file that gets this start URL's records.")


class PaginationKeys(Keys):
    max_pages: Annotated[int, Field(ge=1)] | None = _about("The most pages to read for each start URL.")


class DetailKeys(Keys):
    link: Text | None = _about("The attribute to follow. Default: the only one of type url.")
    attributes: dict[str, AnyAttribute] | None = _about("What to read on that page.", min_length=1)
    article: bool | None = _about("Add the article on that page.")


AnyWebpage = Annotated[WebpageKeys, BeforeValidator(_webpage, json_schema_input_type=str | WebpageKeys)]


class SpecKeys(Keys):
    """A description of a record, the same for every site that lists such records."""

    attributes: dict[str, AnyAttribute] | None = _about(
        "The record's attributes by name, in output order.", min_length=1
    )
    example: dict[str, Any] | None = _about(
        "One record that is on the page. It is enough for a spec by itself.", min_length=1
    )
    webpages: list[AnyWebpage] | None = _about("The start URLs.")
    pagination: Annotated[
        PaginationKeys | None, BeforeValidator(_pagination, json_schema_input_type=bool | PaginationKeys)
    ] = _about("Whether to follow pagination, and how far. Default: true.")
    detail: DetailKeys | None = _about("What to add from the page behind each record's link.")
    key: Texts | None = _about("The attributes that identify a record from one run to the next.")
    ignore_changes: Texts | None = _about("The attributes whose changes do not count, such as a rank.")
    sites: dict[str, SiteKeys] | None = _about("Corrections by host name, for that site and its subdomains.")
    locale: Text | None = _about(
        "How to read 1.299 and 03/04/2026 when the page does not say, such as de-DE."
    )
    schema_url: str | None = _about("For editors; ignored.", alias="$schema")


def checked(data: Any) -> SpecKeys:
    """The data as models, or its first mistake as a SpecError."""
    try:
        return SpecKeys.model_validate(data)
    except ValidationError as errors:
        first = errors.errors()[0]
    context = first.get("ctx", {})
    if isinstance(ours := context.get("error"), SpecError):
        raise SpecError(ours.problem, place_of([*first["loc"], ours.place]))
    if first["type"] == "missing":
        problem = "this key is required."
    elif expected := _EXPECTED.get(first["type"]):
        problem = f"expected {expected.format_map(context)}, got {quoted(first['input'])}."
    else:
        problem = f"{first['msg']}."
    raise SpecError(problem, place_of(first["loc"]))


def json_schema() -> dict[str, Any]:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **SpecKeys.model_json_schema(),
        "title": "model-scraper spec",
        "anyOf": [{"required": ["attributes"]}, {"required": ["example"]}],
    }
